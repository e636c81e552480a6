"""Typed moves. The sentences here are model-written."""

from collections import defaultdict

import pytest
from msgspec.structs import replace

from bot.discord_io.parts import walk
from bot.engine.cards import parse_cards
from bot.engine.legality import legal_moves
from bot.engine.moves import Arrow, Flip, Play, Side
from bot.engine.secrecy import view_of
from bot.engine.state import Phase, Stack
from bot.infra.text.catalogue import languages
from bot.infra.text.symbols import SYMBOL, SYMBOLS
from bot.table_ui.screens.move_choices import (
    choice_name,
    move_choices,
    submitted,
    suggestion,
    wordings,
)
from bot.table_ui.screens.panel import panel
from bot.table_ui.screens.phrases import move_text
from bot.table_ui.typing.typed_moves import UnclearMoveError, nearest_moves, read_move, suggestions
from bot.tables.model.location import Location, Surface
from bot.tables.model.options import Options
from bot.tables.model.state import TableState
from bot.tables.model.table import Player, Status, Table, Terms, Turn
from tests.support.games import random_positions
from tests.table_ui.test_screens import check_limits, with_hand

each_language = pytest.mark.parametrize("say", languages().values(), ids=languages())


def scene_of(game, table_id="0" * 12):
    players = tuple(Player(seat + 1, "𠮷" * 32, is_host=not seat) for seat in range(game.players))
    players = tuple(replace(each, rounds_read=len(game.results)) for each in players)
    location = Location(Surface.SERVER, 1, 2)
    table = Table(
        table_id, location, Options(), players, 0, Status.PLAYING, turn=Turn(deadline=2e9)
    )
    return TableState(replace(table, terms=Terms.CASUAL), game).scene(game.round.turn + 1)


def made(text, view):
    """The legal move that the text makes at once, if any."""
    try:
        move = read_move(text, view, wordings(view))
    except UnclearMoveError:
        return None
    return str(move) if move in view.legal_moves else None


def notation(moves):
    return " ".join(map(str, moves))


def bonus_with(*stacks):
    return position("B10 G2", phase=Phase.BONUS, bonus_side=Side.LEFT, rows=(stacks,) * 2)


def position(hand="R7 B10 G2 Y4", **changes):
    """The arrow is up, the left pile shows R5 and the right B9; the row shows Y6 and G1."""
    game = next(random_positions(0, players=2))
    y6, g1, y1, y2 = parse_cards("Y6 G1 Y1 Y2")
    fields = {
        "hands": (parse_cards(hand), game.round.hands[1]),
        "rows": ((Stack(y6, y1), Stack(g1, y2)), game.round.rows[1]),
        "left": parse_cards("R5"),
        "right": parse_cards("B9"),
        "turn": 0,
        "arrow": Arrow.UP,
        "phase": Phase.TURN,
    }
    round_ = replace(game.round, **fields | changes)
    assert legal_moves(round_)
    return view_of(replace(game, rounds=(round_,)), 0)


BONUS = position(phase=Phase.BONUS, bonus_side=Side.LEFT)
LONE_STACK = position(
    phase=Phase.BONUS,
    bonus_side=Side.LEFT,
    rows=((Stack(None, None), Stack(*parse_cards("G5 Y2"))),) * 2,
)


@pytest.mark.parametrize(
    "text",
    [
        *("R7>L", "r7>l", "red 7 left", "r7 l", "r7l", "赤７ 左", "7", "７", "赤の7を左に"),
        *("❤️7", "❤️\u20607 left", "Ｒ７＞Ｌ", " play Red 7 on the left pile. ", "left 7", "左に赤7"),
        *(
            "♥️7 left",
            "❤️7️⃣ ⬅️",
            "red seven left",
            "red 7 – left",
            "赤７・左",
            "赤七左",
            "アカ７ヒダリ",
        ),
        *('"R7>L"', "“red 7”", "`R7>L`", "'7'", "「赤7 左」", "«7»", "R7→L", "R7->L", "7 red"),
        *("赤7を左の山に出す", "赤7を場に出す", "7 from my hand", "7 on the left stack"),
    ],
)
def test_ways_to_type_a_play(text):
    assert str(read_move(text, position())) == "R7>L"


@pytest.mark.parametrize(
    ("text", "view", "move"),
    [
        ("b10 r", position(), "B10>R"),
        ("10 r", position(), "B10>R"),
        ("青10を右の場に出す", position(), "B10>R"),
        ("Draw 2", position(), "draw"),
        ("2枚引く", position(), "draw"),
        ("山札からカードを引く", position(), "draw"),
        ("draw two", position(), "draw"),
        ("どろー", position(), "draw"),
        ("引きます", position(), "draw"),
        ("10 →", position(), "B10>R"),
        ("flip yellow 6", BONUS, "flip1"),
        ("緑1を裏返す", BONUS, "flip2"),
        ("flip 6", BONUS, "flip1"),
        ("flip1", BONUS, "flip1"),
        ("山2を裏返す", BONUS, "flip2"),
        ("組2を裏返す", BONUS, "flip2"),
        ("hide yellow 6", BONUS, "flip1"),
        ("turn yellow 6 over", BONUS, "flip1"),
        ("flip green 1", BONUS, "flip2"),
        ("end", BONUS, "end"),
        ("draw", position(), "draw"),
        ("turn stack 1", BONUS, "flip1"),
        ("flip", LONE_STACK, "flip2"),
        ("flip 2", LONE_STACK, "flip2"),
        ("↑", position(phase=Phase.POINT, arrow=None), "up"),
        ("ターン終了", BONUS, "end"),
        ("flip 2", BONUS, "flip2"),
        ("山１を裏返す", BONUS, "flip1"),
        ("end turn", BONUS, "end"),
        ("10", BONUS, "B10>L"),
        ("⬇️", position(phase=Phase.POINT, arrow=None), "down"),
        ("アップ", position(phase=Phase.POINT, arrow=None), "up"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_ways_to_type_other_moves(text, view, move):
    assert str(read_move(text, view)) == move


@pytest.mark.parametrize(
    ("text", "view", "options"),
    [
        ("10", position(), "B10>L B10>R"),
        ("flip", BONUS, "flip1 flip2"),
        *((text, BONUS, "flip1 flip2") for text in ("flip 1", "1を裏返す", "一を裏返す")),
        ("10 r", position("R10 B10"), "R10>L R10>R B10>R"),
        ("7 r", position(), "R7>L"),
        ("r 9", position("R9 B9"), "R9>L R9>R B9>R"),
        ("turn over", LONE_STACK, "flip2 end"),
    ],
    ids=[
        "pile",
        "stack",
        *(f"a stack's number or a card's, {each}" for each in ("en", "ja", "kanji")),
        "red or right",
        "red, or right where it does not fit",
        "r 9",
        "turn over",
    ],
)
def test_ambiguous_text_makes_no_move(text, view, options):
    with pytest.raises(UnclearMoveError) as caught:
        read_move(text, view)
    assert " ".join(map(str, caught.value.options)) == options


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *((text, "unreadable") for text in ("", "bro", "skip", "@everyone", "1 " * 50)),
        *((text, "unsure") for text in ("7 7", "draw left", "²½", "r " * 50, "red 77")),
        *((text, "unsure") for text in ("blue 10 right, end", "7 left right", "7 row")),
        *((text, "not-in-row") for text in ("flip 3", "flip red 7", "黄4を裏返す")),
        ("2", "fits-nowhere"),
        ("3", "no-such-card"),
    ],
)
def test_text_that_names_no_move(text, why):
    with pytest.raises(UnclearMoveError, match=why):
        read_move(text, position())


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("7 right", "R7>R"),
        ("7>R", "R7>R"),
        ("7 · right", "R7>R"),
        ("y1", "Y1>L"),
        ("end", "end"),
        ("山2を裏返す", "flip2"),
        ("flip yellow 6", "flip1"),
    ],
)
def test_an_illegal_move_is_passed_on_for_the_engine_to_explain(text, move):
    assert str(read_move(text, position())) == move


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("r", "R7>L B10>R"),
        ("red", "R7>L"),
        ("b1", "B10>L B10>R"),
        ("1", "B10>L B10>R"),
        ("blue 10 le", "B10>L"),
        ("dr", "draw"),
        ("B10>", "B10>L B10>R"),
        ("2枚", "draw"),
        ("あか", "R7>L"),
        ("", "R7>L B10>L Y6>L B10>R draw"),
        *(
            (text, "")
            for text in ("skip", "my turn", "don't draw", "draw?", "引かない", "7 7", "done")
        ),
    ],
)
def test_suggestions_follow_the_typing(text, moves):
    assert notation(suggestions(text, position(), wordings(position()))) == moves


def test_every_suggestion_reads_back_as_its_move():
    for game in random_positions(3, players=6):
        view = view_of(game, game.round.turn)
        known = list(wordings(view))
        for move in view.legal_moves:
            for say in languages().values():
                name = suggestion(say, move, view)
                assert read_move(name, view, known) == read_move(str(move), view) == move


def test_the_move_that_the_text_makes_is_suggested_first():
    view = position("B10 R3", arrow=Arrow.DOWN, left=parse_cards("R10"))
    assert notation(suggestions("left 1", view)) == "G1>L B10>L"


R7, R9, G5 = parse_cards("R7 R9 G5")
HIDDEN_SEVEN = bonus_with(Stack(None, R7, down_seen=True), Stack(G5, None))
ONE_TWO = position("R2 B1", left=parse_cards("G2"))


@pytest.mark.parametrize(
    ("text", "view", "nearest"),
    [
        ("show my cards", LONE_STACK, "flip2"),
        ("my turn", LONE_STACK, "flip2 end"),
        ("turn over", LONE_STACK, "flip2 end"),
        ("2枚", ONE_TWO, "draw"),
        ("2 cards", ONE_TWO, "draw"),
        ("hide R7", HIDDEN_SEVEN, "flip1"),
        ("赤7 裏にする", HIDDEN_SEVEN, "flip1"),
        ("turn up green 5", HIDDEN_SEVEN, "flip2"),
        ("B1>", position("B1 R7", left=parse_cards("G1")), "B1>L"),
        ("B10→", position(), "B10>L B10>R"),
        ("r 9", position("R9 B9"), "R9>L R9>R B9>R"),
        ("r 9", position("R9", right=parse_cards("B10")), "R9>L"),
        ("flip1", LONE_STACK, "flip2"),
        ("flip 1", LONE_STACK, "flip2"),
        ("山2", BONUS, "flip2"),
        ("red", position(), "R7>L"),
        ("right", position(), "B10>R"),
        ("the red one", position("R1", left=parse_cards("G1")), "R1>L"),
        ("7 right", position(), "R7>L"),
        ("7?", position(), "R7>L"),
        ("-7", position(), "R7>L"),
        ("blue 10 lefy", position(), "B10>L"),
        ("drwa", position(), "draw"),
        ("done", BONUS, "end"),
        ("skip", BONUS, ""),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_near_miss_makes_no_move_and_names_the_nearest(text, view, nearest):
    assert made(text, view) is None
    assert notation(nearest_moves(text, view, wordings(view))) == nearest


@pytest.mark.parametrize("text", ["flip1", "flip 1", "組1を裏返す"])
def test_an_empty_stack_is_passed_on_for_the_engine_to_refuse(text):
    assert read_move(text, LONE_STACK, wordings(LONE_STACK)) == Flip(0)


@pytest.mark.parametrize("text", ["赤9 裏にする", "red 9 turn down", "R9 Turn down", "裏にする"])
def test_a_buttons_wording_may_have_its_card_in_words(text):
    assert made(text, bonus_with(Stack(G5, R7), Stack(R9, None))) == "flip2"


def positions_on_turn(seed, **options):
    return [game for game in random_positions(seed, 2, **options) if not game.is_over]


def ways_to_copy(label, say):
    """As it stands, without what is invisible, and with each colour as a word."""
    in_words = label
    for colour, symbol in SYMBOLS.items():
        in_words = in_words.replace(symbol, say(f"typed-{colour.name.lower()}").split()[0])
    return label, label.replace("\u2060", ""), in_words.replace("\u2060", " ")


@each_language
def test_every_buttons_wording_makes_its_move_or_asks_for_the_pile(say):
    games = [*positions_on_turn(4, peek=True), *positions_on_turn(5), with_hand(30, bonus=False)]
    kinds = set()
    for scene in map(scene_of, games):
        view, known, moves_by_label = scene.view, wordings(scene.view), defaultdict(set)
        for nearest in ((), view.legal_moves):
            for part in walk(panel(say, scene, "!", nearest).items):
                if (control := part.get("custom_id") or part.get("value", "")).startswith("move:"):
                    moves_by_label[part["label"]].add(control.rpartition(":")[2])
        for label, moves in moves_by_label.items():
            for text in ways_to_copy(label, say):
                try:
                    read = [read_move(text, view, known)]
                except UnclearMoveError as error:
                    read = error.options
                assert set(map(str, read)) == moves, text
                assert len(read) == 1 or {type(each) for each in read} == {Play}
                kinds.add(type(read[0]))
    assert len(kinds) == 5


@each_language
def test_two_flip_buttons_differ_in_their_words_and_each_makes_its_own_flip(say):
    pairs = 0
    for game in (g for seed in range(6) for g in positions_on_turn(seed, peek=seed % 2 == 0)):
        view = view_of(game, game.round.turn)
        if Flip(0) in view.legal_moves and Flip(1) in view.legal_moves:
            labels = [SYMBOL.sub("", move_text(say, Flip(index), view)) for index in (0, 1)]
            assert [made(each, view) for each in labels] == ["flip1", "flip2"]
            pairs += 1
    assert pairs > 30


@each_language
@pytest.mark.parametrize("bonus", [False, True])
def test_the_nearest_moves_are_buttons_beside_the_note_whatever_the_hand(say, bonus):
    for size in range(1, 44):
        scene = scene_of(with_hand(size, bonus))
        legal = scene.view.legal_moves
        for nearest in (legal[:1], legal[-1:], legal[::3][:8]):
            screen = panel(say, scene, "NOTE", nearest)
            offered = [c.rpartition(":")[2] for c in check_limits(screen) if c.startswith("move:")]
            assert sorted(offered) == sorted(map(str, legal))
            note = next(n for n, e in enumerate(screen.items) if "NOTE" in e.get("content", ""))
            buttons = [each for each in walk(screen.items[note + 1 :]) if "style" in each]
            first = [each["custom_id"].rpartition(":")[2] for each in buttons[: len(nearest)]]
            assert first == list(map(str, nearest)), size
            assert screen.items[note + 1]["components"][0] == buttons[0]


@each_language
def test_a_choices_name_reads_back_as_its_game_position_and_move(say):
    for game in positions_on_turn(3)[::3]:
        view = view_of(game, game.round.turn)
        for move in view.legal_moves:
            for game_name in (None, "Game with a — b #abcd-1", "𠮷" * 80):
                name = choice_name(say, move, view, "0123456789ab", game_name)
                assert len(name.encode("utf-16-le")) <= 200
                words, table, number = submitted(name)
                assert (made(words, view), table, number) == (str(move), "0123", view.move_number)


@each_language
def test_a_huge_hand_leaves_room_among_the_choices_for_another_game(say):
    scenes = [scene_of(with_hand(size, False), str(size % 10) * 12) for size in (30, 1)]
    values = [value for _, value in move_choices(say, scenes, "")]
    assert len(values) == 25
    assert f"move:{'0' * 12}:0:draw" in values
    small = [each for each in values if each.startswith("move:1")]
    assert len(small) == len(scenes[1].view.legal_moves)
