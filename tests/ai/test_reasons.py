"""Each fact that the coach states, held against what the engine makes of the two moves."""

from itertools import permutations
from random import Random

from msgspec.structs import replace

from bot.ai.reasons import Why, reason_for
from bot.engine.cards import Card, points
from bot.engine.chance import RandomChance
from bot.engine.game import apply
from bot.engine.legality import legal_plays
from bot.engine.moves import Draw, Play, Side, parse_move
from bot.engine.state import Phase, row_cards
from bot.engine.turns import advance
from tests.ai.positions import on_turn, staged
from tests.support.games import random_positions, redealt


def after(game, move):
    return apply(game, move, RandomChance(Random(0))).round


def plays_of(round_, cards, matching=False):
    """Of the seat on turn, had it these cards alone."""
    hands, rows = (tuple(cards),) * len(round_.hands), ((),) * len(round_.hands)
    plays = legal_plays(replace(round_, hands=hands, rows=rows))
    return {
        play.card
        for play in plays
        if not matching or play.card.colour is round_.pile(play.side)[-1].colour
    }


def doubled_in_sixty(game, play):
    deals = (redealt(game, game.round.turn, Random(seed)) for seed in range(60))
    ends = (apply(each, play, RandomChance(Random(0))).results[len(game.results)] for each in deals)
    return sum(not each.zeroed for each in ends)


def earns_bonus(round_, card):
    plays = (play for play in legal_plays(round_) if play.card == card)
    return any(advance(round_, play, None).phase is Phase.BONUS for play in plays)


def longest_turn(round_, move):
    """The most cards that the engine lets this turn play, with no draw."""
    now = advance(round_, move, None)
    rest = () if now.log[-1].ends_turn else legal_plays(now)
    return isinstance(move, Play) + max((longest_turn(now, play) for play in rest), default=0)


def unseen(game):
    """The deck, the others' hands, and the face-down cards that the seat on turn does not know."""
    round_ = game.round
    return [
        *round_.deck,
        *(card for seat, hand in enumerate(round_.hands) if seat != round_.turn for card in hand),
        *(
            stack.down
            for seat, row in enumerate(round_.rows)
            for stack in row
            if stack.down and not (stack.down_seen or (game.peek and seat == round_.turn))
        ),
    ]


def tops(round_):
    return round_.left[-1], round_.right[-1]


def colours(cards):
    return [card.colour for card in cards]


def on_either_pile(round_, turned=False):
    return replace(round_, bonus_side=None, arrow=round_.arrow.turned if turned else round_.arrow)


def holds(reason, game, better, other):
    seat, was, card = game.round.turn, game.round, reason.card
    ours, theirs = after(game, better), after(game, other)
    next_row = [each.up for each in was.rows[(seat + 1) % game.players] if each.up]
    values = [Card(was.left[-1].colour, value) for value in range(1, 11)]
    figures = reason.figure, reason.against
    match reason.why:
        case Why.GOES_OUT:
            return doubled_in_sixty(game, better) <= 40
        case Why.TAKES_DOUBLE:
            return doubled_in_sixty(game, better) >= 20
        case Why.PLAYS_ON:
            return theirs.phase is Phase.OVER and ours.phase is not Phase.OVER
        case Why.AVOIDS_DOUBLE:
            return doubled_in_sixty(game, other) >= 20
        case Why.STARTS_CHAIN:
            return ours.phase is Phase.BONUS and card in [p.card for p in legal_plays(ours)]
        case Why.EARNS_FLIP:
            return ours.phase is Phase.BONUS and any(each.down for each in ours.rows[seat])
        case Why.TURNS_UP:
            return ours.log[-1].shown is not None
        case Why.SETS_UP_MATCH:
            return earns_bonus(ours, card)
        case Why.FITS_THIS_WAY:
            only_ours = set(legal_plays(ours)) - set(legal_plays(theirs))
            return any(
                (play.card, tops(ours)[play.side is Side.RIGHT].value) == (card, reason.figure)
                for play in only_ours
            )
        case Why.MORE_FIT:
            fit, fewer = (len(plays_of(each, was.playable(seat))) for each in (ours, theirs))
            return reason.figure == fit > fewer
        case Why.LOWERS_HAND:
            return points(was.hands[seat]) - points(ours.hands[seat]) == reason.figure
        case Why.LOWERS_ROW:
            before, now = (points(row_cards(each.rows[seat])) for each in (was, ours))
            return before - now == reason.figure
        case Why.BLOCKS_ROW:
            return not plays_of(ours, next_row) and card in plays_of(theirs, next_row)
        case Why.DENIES_BONUS:
            return not plays_of(ours, next_row, True) and earns_bonus(theirs, card)
        case Why.NARROWS:
            return reason.figure == len(plays_of(ours, values)) < len(plays_of(theirs, values))
        case Why.KEEPS_PAIR:
            return other.card == card and colours(ours.playable(seat)).count(card.colour) > 1
        case Why.KEEPS_LOW:
            return other.card == card and card.value < better.card.value
        case Why.HOLDS_BACK:
            return other.card == card and card in ours.playable(seat)
        case Why.LONGER_CHAIN:
            return figures == (longest_turn(was, better), longest_turn(was, other)) > figures[::-1]
        case Why.FITS_HIGHER:
            fit, lower = (plays_of(each, was.playable(seat)) for each in (ours, theirs))
            return card in fit and all(each.value < card.value for each in lower)
        case Why.SPARES_DRAW:
            return better.card == card and len(theirs.hands[seat]) > len(was.hands[seat])
        case Why.KEEPS_FACE_UP:
            is_hidden = theirs.log[-1].hidden == card and not ours.log[-1].hidden
            return is_hidden and card in ours.playable(seat)
        case Why.ONE_MORE:
            return was.phase is Phase.BONUS and tops(theirs) == tops(was) != tops(ours)
        case Why.UNCOVERS:
            bare, fewer = (
                sum(bool(stack.down and not stack.up) for stack in each.rows[seat])
                for each in (ours, theirs)
            )
            return bare > fewer
        case Why.NEARS_OUT:
            to_go, more = (
                min(len(each.hands[seat]), len(row_cards(each.rows[seat])))
                for each in (ours, theirs)
            )
            return reason.figure == to_go < more
        case Why.KEEPS_EASIER:
            easy, hard = (sum(was.arrow.allows(c, v) for v in values) for c in (card, better.card))
            return other.card == card and easy > hard
        case Why.LEAVES_COLOUR:
            is_left = card in tops(ours) and card not in tops(theirs)
            return is_left and card.colour in colours(ours.playable(seat))
        case Why.COVERS_THEIRS:
            shown = [s.up for n, row in enumerate(was.rows) if n != seat for s in row]
            gone = set(colours(tops(theirs))) - set(colours(tops(ours)))
            return card in shown and card.colour in gone
        case Why.FEWER_BONUSES:
            counts = (len(plays_of(on_either_pile(e), unseen(game), True)) for e in (ours, theirs))
            return figures == tuple(counts) < figures[::-1]
        case Why.SCARCER_COLOURS:
            counts = (
                sum(each.colour in colours(tops(end)) for each in unseen(game))
                for end in (ours, theirs)
            )
            return figures == tuple(counts) < figures[::-1]
        case Why.LEAVES_ROOM | Why.READY_FOR_TURN:
            turned = reason.why is Why.READY_FOR_TURN
            fit, other_fit = (
                plays_of(on_either_pile(each, turned), [card]) for each in (ours, theirs)
            )
            return card in ours.playable(seat) and bool(fit) and not other_fit
        case Why.COVERS_OPEN:
            covered, spared = (was.pile(move.side)[-1] for move in (better, other))
            more, fewer = (sum(was.arrow.allows(v, top) for v in values) for top in (card, spared))
            return covered == card and more > fewer
        case Why.REVEALS:
            is_new = ours.log[-1].shown in unseen(game)
            return is_new and theirs.log[-1].shown == card and card not in unseen(game)
        case Why.HIDES_LOWER:
            return theirs.log[-1].hidden == card and ours.log[-1].hidden.value < card.value
    return reason.why is Why.ON_BALANCE


def test_every_reason_is_true_of_its_position():
    met = set()
    for seed, players in enumerate((2, 3, 5, 4, 6)):
        for game in list(random_positions(seed, players, peek=seed == 1))[:-1]:
            pairs = list(permutations(game.legal_moves, 2))
            for better, other in Random(seed).sample(pairs, min(len(pairs), 8)):
                reason = reason_for(on_turn(game), better, other)
                assert holds(reason, game, better, other), (reason, better, other)
                met.add(reason.why)
    assert met == set(Why) - {Why.ONLY_MOVE}


def test_a_draw_that_would_find_no_card_is_not_said_to_add_to_the_hand():
    view = staged(["R9 Y2", "Y5"], ["-/G9 -/B10", "-/B1 -/Y1"], "B8 G10")
    dry = replace(view, deck_size=0, left=view.left[-1:])
    play = parse_move("R9>L")
    assert reason_for(view, play, Draw()).why is Why.SPARES_DRAW
    assert reason_for(dry, play, Draw()).why is not Why.SPARES_DRAW
