"""A challenge's public message and its result."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.deals.model import Attempt, has_winner, ranking
from bot.deals.screens import names_of, ranking_lines, sharpest_line
from bot.discord_io.parts import Notification, Screen, button, notice, offer, small
from bot.discord_io.text_limits import fullest_ping
from bot.features.challenges import controls
from bot.features.challenges.model import MOST_PLAYERS, ORIGIN, Challenge
from bot.infra.text.catalogue import Language
from bot.table_ui import slots
from bot.table_ui.controls import BLOCK
from bot.table_ui.screens.pings import mentions
from bot.tables.model.invitation import InvitationStatus

PLACES_SHOWN = 10


def name(say: Language, challenge: Challenge) -> str:
    names = names_of(say, challenge.people)
    if challenge.is_duel:
        return say("challenge-duel", host=names[0], rival=names[1])
    return say("challenge-open", host=names[0])


def message(
    say: Language, challenge: Challenge, attempts: Sequence[Attempt], *, pings: bool = False
) -> Notification:
    """Build the public message, which says who has played and, until the end, nothing of how."""
    title, invitee_id = f"### ⚔️ {name(say, challenge)}", challenge.people[-1].user_id
    if challenge.invitation.is_cancelled:
        is_withdrawn = challenge.invitation.status is InvitationStatus.WITHDRAWN
        block = BLOCK(challenge.id) if is_withdrawn and challenge.is_duel else None
        lines = title, why_cancelled(say, challenge)
        return Notification(_joined(*lines), [], *offer(say, block))
    if challenge.is_closed:
        content = fullest_ping(lambda most: (title, _outcome(say, attempts, most)), PLACES_SHOWN)
        compare = button(say("button-compare"), controls.PLAY(challenge.id), ButtonStyle.primary)
        return Notification(content, [], *offer(say, compare))
    called = [invitee_id] if invitee_id and challenge.pings_invitee else []
    kind = "duel" if challenge.is_duel else "open"
    names = names_of(say, attempts)
    content = fullest_ping(
        lambda most: (
            title,
            " ".join(filter(None, (mentions(called), say(f"challenge-how-{kind}")))),
            say("challenge-until", time=str(round(challenge.closes_at))),
            *_who_has_played(say, attempts, names[:most]),
            small(say("challenge-terms")),
            None if challenge.has_bot else small(say("challenge-by-clicks")),
        ),
        MOST_PLAYERS,
    )
    withdraw = controls.WITHDRAW(challenge.id)
    end = button(say("button-take-down"), withdraw) if attempts else withdraw
    buttons = offer(say, controls.PLAY(challenge.id), _decline(challenge), end)
    return Notification(content, called if pings else [], *buttons)


def reminder(say: Language, challenge: Challenge, user_ids: Sequence[int]) -> Notification:
    time = str(round(challenge.closes_at))
    content = _joined(
        say("challenge-reminder", name=name(say, challenge), time=time), mentions(user_ids)
    )
    return Notification(
        content, user_ids, *offer(say, controls.PLAY(challenge.id), _decline(challenge))
    )


def not_yet(say: Language, challenge: Challenge) -> Screen:
    kind = "duel" if challenge.is_duel else "open"
    return notice(say(f"compare-waits-{kind}", time=str(round(challenge.closes_at))))


def why_cancelled(say: Language, challenge: Challenge) -> str:
    invitee = names_of(say, challenge.people)[-1]
    return say(f"challenge-{challenge.invitation.status}", name=invitee)


def _decline(challenge: Challenge) -> str | None:
    is_open = challenge.is_duel and challenge.invitation.is_open
    return controls.DECLINE(challenge.id) if is_open else None


def result(say: Language, challenge: Challenge, attempts: Sequence[Attempt]) -> Notification | None:
    """Build the post that tells how the challenge ended. A withdrawal needs none."""
    ids, status = [each.user_id for each in attempts if each.user_id], challenge.invitation.status
    if status is InvitationStatus.WITHDRAWN:
        return None
    if challenge.invitation.is_cancelled:
        told = challenge.people[:1] if status is InvitationStatus.DECLINED else challenge.people
        ids = list(dict.fromkeys([*(each.user_id for each in told if each.user_id), *ids]))
        lines = [f"**{name(say, challenge)}**", why_cancelled(say, challenge), mentions(ids)]
        return Notification(_joined(*lines), ids)
    title, places = f"### 🏆 {name(say, challenge)}", list(ranking_lines(say, attempts))
    sharp = sharpest_line(say, names_of(say, attempts), [each.given_away for each in attempts])
    outcome = None if has_winner(attempts) else _outcome(say, attempts)
    content = fullest_ping(
        lambda most: (title, *places[:most], outcome, sharp, mentions(ids)), PLACES_SHOWN
    )
    compare = controls.COMPARE(challenge.id) if attempts else None
    return Notification(content, ids, *offer(say, compare, controls.REMATCH(challenge.id)))


def _who_has_played(
    say: Language, attempts: Sequence[Attempt], names: Sequence[str]
) -> Iterator[str]:
    """List who has played and who is playing.

    Show someone who gave up as having played, or others would learn that any score beats them.
    """
    for key, is_over in (("challenge-played", True), ("challenge-playing", False)):
        if these := [
            n for n, each in zip(names, attempts, strict=False) if each.is_over is is_over
        ]:
            yield say(key, names=say("list-comma").join(these))
    if len(names) < len(attempts):
        yield f"+{len(attempts) - len(names)}"


def _outcome(say: Language, attempts: Sequence[Attempt], most: int = PLACES_SHOWN) -> str:
    if not has_winner(attempts):
        return say("challenge-one-played" if len(attempts) == 1 else "challenge-nobody-finished")
    names = names_of(say, attempts)
    best = [f"**{names[n]}**" for place, n in ranking(attempts) if place == 1]
    shown = best[:most] + ["…"] * (len(best) > most)
    return say("winners", names=say("list-comma").join(shown), count=len(best))


def _joined(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))


slots.RESULT_BUTTONS.add(
    50, lambda table, seat: controls.COMPARE(table.origin_id) if table.origin == ORIGIN else None
)
