"""What boards and panels say of a hold, and of an offer to pause or call off the game."""

from collections.abc import Iterator

from bot.discord_io.parts import Button, button
from bot.infra.text.catalogue import Language
from bot.table_ui import controls
from bot.table_ui.screens import phrases
from bot.tables.model.hold import Hold
from bot.tables.model.table import Offer, Table
from bot.tables.rules import holds, offers
from bot.tables.rules.clock import DAY

OFFER_CONTROLS = {Offer.PAUSE: controls.PAUSE, Offer.CALL_OFF: controls.AGREE_OFF}


def hold_sentence(say: Language, table: Table, hold: Hold) -> str:
    """Say why the game stands still, and what gets it going."""
    if not table.has_company:
        return say("hold-solo")
    return on_hold(say, hold, _way_on(say, table, hold))


def on_hold(say: Language, hold: Hold, way_on: str) -> str:
    return f"{say('hold-title')} {say(f'hold-{hold.reason}')} {way_on}".strip()


def resume(table: Table, seat: int | None) -> str | None:
    """Return the Resume control, if one is due, for a seat's panel or with None for the board."""
    if not (table.hold and table.hold.needs_resume and table.has_company):
        return None
    is_wanted = seat is None or (table.players[seat].is_present and not table.players[seat].is_back)
    return controls.RESUME(table.id) if is_wanted else None


def offer_line(say: Language, table: Table, seat: int) -> str | None:
    if table.offer is None or not table.players[seat].is_present:
        return None
    if table.players[seat].agrees:
        return say(f"offer-made-{table.offer}")
    names = (phrases.player_name(say, table, n) for n, p in enumerate(table.players) if p.agrees)
    return say(f"offer-{table.offer}", names=say("list-comma").join(names))


def agreement(say: Language, table: Table, seat: int) -> Button | None:
    if table.offer is None or table.offer not in offers.open_to(table, seat):
        return None
    return button(say(f"agree-to-{table.offer}"), OFFER_CONTROLS[table.offer](table.id))


def offer_controls(table: Table, seat: int | None) -> Iterator[str]:
    return (OFFER_CONTROLS[each](table.id) for each in offers.open_to(table, seat))


def _way_on(say: Language, table: Table, hold: Hold) -> str:
    if not hold.needs_resume:
        return ""
    time = str(round(hold.runs_out_at or 0))
    if table.claimant is not None and not table.players[table.claimant].is_back:
        name = phrases.player_name(say, table, table.claimant)
        return say("hold-resume-or-win", name=name, time=time)
    if hold.patience is None:
        key = "hold-resume" if len(table.present) > 1 else "hold-resume-alone"
        return say(key, time=time, days=round(holds.time_to_come_back(table) / DAY))
    seats = (n for n, each in enumerate(table.players) if each.is_present and not each.is_back)
    names = say("list-comma").join(phrases.player_name(say, table, seat) for seat in seats)
    return say("hold-awaited-until" if hold.return_by else "hold-awaited", names=names, time=time)
