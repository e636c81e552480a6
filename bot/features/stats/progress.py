"""A person's progress: the points that they give away a game, and where they lose most."""

from collections.abc import Sequence
from statistics import fmean

from bot.ai.coach import MISTAKE, Slip
from bot.discord_io.parts import BLURPLE, Screen, box, button, offer, picture, small, text
from bot.features.history.exports import PRACTISE
from bot.features.stats.model import Judged
from bot.infra.text.catalogue import Language

RECENT_GAMES = 10
GAMES_FOR_A_HABIT = 30
"""The costliest kind of move is that of this many latest games, so that it can change."""


def with_progress(
    say: Language, screen: Screen, games: Sequence[Judged], waiting: int, chart: bytes | None
) -> Screen:
    """Add the progress to a person's own statistics. `waiting` games have yet to be judged."""
    pending = text(small(say("progress-pending", games=waiting))) if waiting else None
    if not games:
        return Screen(*screen.parts, pending)
    figures = [each.given_away for each in games]
    lines = [
        say("progress-title", games=len(games)),
        say("progress-figures", latest=figures[-1], mean=round(fmean(figures), 1)),
    ]
    if len(games) > RECENT_GAMES:
        recent = round(fmean(figures[-RECENT_GAMES:]), 1)
        lines.append(say("progress-recent", games=RECENT_GAMES, mean=recent))
    latest, practise = games[-GAMES_FOR_A_HABIT:], None
    losses = [fmean(each) for each in zip(*(game.by_slip for game in latest), strict=True)]
    index = losses.index(max(losses))
    slip = list(Slip)[index]
    if found := [each for each in latest if each.by_slip[index] >= MISTAKE]:
        lines.append(say("progress-slip", slip=say(f"slip-{slip}"), points=round(losses[index], 1)))
        practise = button(say("progress-practise"), PRACTISE(found[-1].table_id, slip))
    return Screen(
        *screen.parts,
        box(BLURPLE, *lines),
        picture("progress.png", chart, say("alt-progress", count=len(games))),
        text(small(say("progress-key"))),
        pending,
        *offer(say, practise),
    )
