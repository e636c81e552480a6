"""What boards and panels say of a stopped game, and of a proposal."""

from collections.abc import Iterable, Iterator

from bot.discord_io.parts import Button, button
from bot.infra.text.catalogue import Language
from bot.table_ui import controls
from bot.table_ui.screens import phrases
from bot.tables.model.stop import Stop
from bot.tables.model.table import Proposal, Table
from bot.tables.rules import proposals

PROPOSE = {
    Proposal.PAUSE: controls.PAUSE,
    Proposal.CALL_OFF: controls.AGREE_OFF,
    Proposal.TURN_A_DAY: controls.TURN_A_DAY,
}


def stop_sentence(say: Language, table: Table, stop: Stop) -> str:
    """Say why the game has stopped, what gets it going, and what happens otherwise."""
    if not table.has_company:
        return say("stop-solo")
    seats = [n for n, each in enumerate(table.players) if each.is_present and not each.resumed_at]
    awaited = say("stop-awaited", names=_names(say, table, seats))
    sentence = f"{why_stopped(say, stop)} {way_on(say, table, stop)}"
    return f"{sentence}\n{awaited}" if len(seats) < len(table.present) else sentence


def why_stopped(say: Language, stop: Stop) -> str:
    return f"{say('stop-title')} {say(f'stop-{stop.reason}')}"


def way_on(say: Language, table: Table, stop: Stop) -> str:
    time = str(round(stop.closes_at))
    if table.last_stayer is not None:
        return say("stop-or-win", name=_names(say, table, [table.last_stayer]), time=time)
    if not table.has_company:
        return say("stop-or-close", time=time)
    key = "stop-resume-soon" if table.options.pace.is_in_seconds else "stop-resume"
    return f"{say(key)} {say('stop-or-close', time=time)}"


def ways_back(table: Table, seat: int | None) -> list[str]:
    """List the controls that get a stopped game going, for a seat or with None for everyone."""
    if not (table.stop and table.has_company):
        return []
    player = None if seat is None else table.players[seat]
    may_resume = player is None or (player.is_present and not player.resumed_at)
    open_ones = proposals.possible(table) if seat is None else proposals.open_to(table, seat)
    # Once a turn a day has been proposed, a panel has the button that agrees to it instead.
    is_proposed = seat is not None and table.proposal is Proposal.TURN_A_DAY
    may_slow = Proposal.TURN_A_DAY in open_ones and not is_proposed
    return [controls.RESUME(table.id)] * may_resume + [controls.TURN_A_DAY(table.id)] * may_slow


def proposal_line(say: Language, table: Table, seat: int) -> str | None:
    if table.proposal is None or not table.players[seat].is_present:
        return None
    if table.players[seat].agrees:
        return say(f"proposal-made-{table.proposal}")
    seats = (n for n, each in enumerate(table.players) if each.agrees)
    return say(f"proposal-{table.proposal}", names=_names(say, table, seats))


def answers(say: Language, table: Table, seat: int | None) -> list[Button]:
    """Return the buttons that answer the proposal, for a seat or with None for all undecided."""
    if (proposal := table.proposal) is None or not table.is_running:
        return []
    number = len(table.proposers)
    drop = button(say("button-decline"), controls.DROP_PROPOSAL(table.id, number))
    if seat is None or seat in table.undecided:
        return [
            button(say(f"agree-to-{proposal}"), controls.ACCEPT_PROPOSAL(table.id, number)),
            drop,
        ]
    if table.players[seat].user_id in table.proposers[-1:]:
        drop = button(say("button-withdraw-offer"), controls.DROP_PROPOSAL(table.id, number))
    return [drop] * table.players[seat].is_present


def proposal_controls(table: Table, seat: int | None) -> Iterator[str]:
    open_ones = proposals.open_to(table, seat)
    return (PROPOSE[each](table.id) for each in open_ones if each is not Proposal.TURN_A_DAY)


def _names(say: Language, table: Table, seats: Iterable[int]) -> str:
    return say("list-comma").join(phrases.player_name(say, table, seat) for seat in seats)
