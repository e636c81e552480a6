"""Whether a message named a card that its reader may not know.

Who knows what is worked out here from the whole game, not taken from the bot's own views.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.cards import full_deck
from bot.engine.game import Game
from bot.engine.moves import Play
from bot.engine.secrecy import view_of
from bot.engine.state import Round, row_cards
from bot.infra.text.catalogue import Language, language
from bot.infra.text.symbols import card_text
from bot.table_ui.screens.phrases import round_text
from bot.tables.model.table import Table
from tests.loopback import Message, User

CARDS = {spelling: card for card in full_deck(6) for spelling in (card_text(card), f":{card}>")}
ANY_CARD = re.compile("|".join(map(re.escape, sorted(CARDS, key=len, reverse=True))))
PAST_MOVE = re.compile(
    r"↳.*|^(?:-# )?(?:\*\*(?!Left|左)|⏱️|🤖|Round \d+:|ラウンド\d+：).*", re.MULTILINE
)
"""On a board it follows ↳. On a panel its line begins with a name, or with a stand-in's mark."""
OWN_DRAW = re.compile(
    r"\*\*You\*\* drew.*|\*\*あなた\*\*：.*を引く|so I drew.*|自動で.*を引きました"
)


class Sighting(NamedTuple):
    """One version of one message."""

    reader: User | None
    text: str
    moves_made: int

    @classmethod
    def of(cls, message: Message, moves_made: int) -> "Sighting":
        keys = (each.key for each in message.controls)
        return cls(message.owner, "\n".join((message.text, *keys)), moves_made)


def hidden_cards_shown(
    sightings: list[Sighting], table: Table, positions: list[Game]
) -> Iterator[str]:
    for reader, text, moves_made in sightings:
        say = language(reader.locale if reader else table.options.language)
        seat = table.seat_of(reader and reader.id)
        if ANY_CARD.search(text) and not _is_fair(text, say, seat, positions[: moves_made + 1]):
            who = reader.name if reader else "everyone"
            yield f"a hidden card was shown to {who} after move {moves_made}: {text!r}"


def _is_fair(text: str, say: Language, seat: int | None, so_far: list[Game]) -> bool:
    """A message may be late, so any position so far will do, if it is of the round named."""
    held = {card for game in so_far if seat is not None for card in game.round.hands[seat]}
    moved = {card for round_ in so_far[-1].rounds for card in _moved(round_)}
    drawn, text = _cards("\n".join(OWN_DRAW.findall(text))), OWN_DRAW.sub("", text)
    if not drawn <= (held | moved if held else set()):
        return False
    for number, round_ in enumerate(so_far[-1].rounds[: len(so_far[-1].results)], 1):
        sheet, footer, rest = text.partition(say("sheet-footer", round=number))
        if footer:
            laid_open = {*sum(round_.hands, ()), *row_cards(sum(round_.rows, ()))}
            return _cards(sheet) <= laid_open | moved and (
                not _cards(rest) or _is_fair(rest, say, seat, so_far)
            )
    past, present = _cards("\n".join(PAST_MOVE.findall(text))), _cards(PAST_MOVE.sub("", text))
    is_in_sight = not present or any(
        present <= _in_sight(game, seat) and round_text(say, view_of(game, None)) in text
        for game in reversed(so_far)
    )
    return is_in_sight and past <= moved


def _cards(text: str) -> set:
    return {CARDS[spelling] for spelling in ANY_CARD.findall(text)}


def _in_sight(game: Game, seat: int | None) -> set:
    round_ = game.round
    cards = {round_.left[-1], round_.right[-1], *(() if seat is None else round_.hands[seat])}
    if not game.in_round:
        cards.update(row_cards(sum(round_.rows, ())))  # A round's end shows every row.
    turned_down = {step.hidden for step in round_.log}
    for owner, row in enumerate(round_.rows):
        for stack in row:
            cards.add(stack.up)
            if (stack.down_seen and stack.down in turned_down) or (game.peek and owner == seat):
                cards.add(stack.down)
    return cards


def _moved(round_: Round) -> Iterator:
    for step in round_.log:
        yield from (step.move.card,) if isinstance(step.move, Play) else (step.shown, step.hidden)
