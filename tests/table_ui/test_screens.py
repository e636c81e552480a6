"""Every screen at its largest, in each language; and that none depends on a hidden card."""

from datetime import date
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from simcord.components import walk_components

from bot.ai.coach import Review, judge
from bot.ai.levels import Level
from bot.deals.model import APART, Attempt, AttemptOutcome
from bot.deals.series import Score, scores_of
from bot.deals.series import standings as series_standings
from bot.discord_io.faces import FACES, Faces
from bot.discord_io.parts import Notification, Screen, box, text, walk
from bot.engine.cards import full_deck, in_order
from bot.engine.moves import Arrow, Side
from bot.engine.record import positions
from bot.engine.scoring import Length, score_round
from bot.engine.state import Phase, Stack
from bot.features.challenges import screens as challenges
from bot.features.challenges.model import Challenge
from bot.features.daily import screens as daily
from bot.features.daily.model import DailyAttempt, DayPlace, DayRanking, Morning, Week
from bot.features.games.model import OTHERS_PER_PAGE, OWN_PER_PAGE, OwnGame, OwnTable, Page
from bot.features.games.screens import games
from bot.features.history import compare_screens as comparing
from bot.features.history import review_screens as review
from bot.features.history import screens as history
from bot.features.history.archive import FinishedGame
from bot.features.history.store import PastGame
from bot.features.leagues import posts as league_posts
from bot.features.leagues import rules as league_rules
from bot.features.leagues import screens as leagues
from bot.features.leagues.model import League, LeagueGame
from bot.features.settings.screens import community_settings, own_preferences, server_settings
from bot.features.sign_ups.model import Entrant, Entry, Stage
from bot.features.sign_ups.screens import management
from bot.features.stats import screens as statistics
from bot.features.stats.model import Achievements, ApartTally, Ranked, Stats
from bot.features.stats.service import MONTHS_OFFERED
from bot.features.tournaments import screens as tournament
from bot.features.tournaments.grouping import grouped
from bot.features.tournaments.model import Match, Tournament, Trouble
from bot.features.tutorial import lessons as tutorial
from bot.features.tutorial import rules_pages as rules
from bot.features.tutorial.screens import lesson
from bot.infra.text.catalogue import language, languages
from bot.infra.text.symbols import face_down_text
from bot.render.table import draw_table
from bot.table_ui.screens import lobby, menus, sheets
from bot.table_ui.screens.board import board
from bot.table_ui.screens.options import table_options
from bot.table_ui.screens.panel import panel
from bot.table_ui.screens.standings import standings
from bot.tables.model.invitation import Invitation, InvitationKind
from bot.tables.model.options import Options, Preferences, ServerSettings
from bot.tables.model.results import Tally
from bot.tables.model.state import TableState
from bot.tables.model.stop import Stop, StopReason
from bot.tables.model.table import (
    Ending,
    MoveSource,
    Penalty,
    Person,
    Player,
    Presence,
    Proposal,
    Scene,
    Status,
    Table,
    Terms,
    Turn,
)
from tests.loopback.message_rules import check_content, check_texts
from tests.support.games import A_CHANNEL, conformance_record, random_positions, redealt

SNOWFLAKE = 10**18
WORDS = ("content", "label", "placeholder")
LONG_NAMES = ("*" * 32, "𠮷" * 32, "🍀" * 32, "か\u3099" * 16, "🇯🇵" * 16, "👨‍👩‍👧‍👦" * 4)
"""These have the most characters, bytes or marks that a name of 32 code points can."""

each_language = pytest.mark.parametrize("say", languages().values(), ids=languages())
each_name = pytest.mark.parametrize("name", LONG_NAMES, ids=range(len(LONG_NAMES)))


def state_of(game, has_read=True, name=None):
    players = tuple(
        Player(SNOWFLAKE + seat, name or LONG_NAMES[seat % 2], is_host=not seat, used_hints=True)
        for seat in range(game.players)
    )
    players = tuple(replace(each, rounds_read=len(game.results) * has_read) for each in players)
    status = Status.FINISHED if game.is_over else Status.PLAYING
    table = Table("0" * 12, A_CHANNEL, Options(), players, 0, status, turn=Turn(deadline=2e9))
    ending = Ending.PLAYED_OUT if game.is_over else None
    return TableState(replace(table, terms=Terms.CASUAL, ending=ending), game)


def check_limits(screen):
    """In both styles. Returns the controls on offer."""
    faces = Faces(now=lambda: 0)
    faces.learn({face.name: 9 * SNOWFLAKE for face in FACES})
    if dressed := faces.dress(screen):
        check_style(dressed)
        shown = (each.get(key, "") for each in walk(dressed.items) for key in WORDS)
        assert "\u2060" not in "".join(shown)
    else:
        assert not 0 < str(screen.items).count("\\u2060") < 40
    return check_style(screen)


def check_style(screen):
    parts = list(walk_components(screen.items))
    options = [option for part in parts for option in part.get("options", ())]
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    labels = [each["label"] for each in (*parts, *options) if "label" in each]
    words = "".join([*(part.get("content", "") for part in parts), *labels])
    assert len(parts) <= 40
    assert len(set(ids)) == len(ids)
    assert all(len(each) <= 100 for each in (*ids, *(option["value"] for option in options)))
    assert all(0 < len(label) <= 80 for label in labels)
    assert all("label" in option for option in options)
    assert all(len(part.get("options", ())) <= 25 for part in parts)
    assert all(0 < len(part["components"]) <= 4 for part in parts if part["type"] == 1)
    assert len(words.encode("utf-16-le")) // 2 <= 4000
    check_texts([part["content"] for part in parts if "content" in part])
    assert all(len(part["components"]) <= 3 for part in parts if part["type"] == 9)
    if isinstance(screen, Notification):
        check_content(screen.sentence)
    return [*ids, *(option["value"] for option in options)]


def check_panel(say, game):
    scene = state_of(game).scene(SNOWFLAKE + game.round.turn)
    controls = check_limits(panel(say, scene, say("refusal-stale") + say("panel-paused")))
    offered = [control.rpartition(":")[2] for control in controls if control.startswith("move:")]
    assert sorted(offered) == sorted(map(str, game.legal_moves))


def with_hand(size, bonus):
    """Five players, the first holding `size` cards that all fit, one of which ends the round."""
    game = next(random_positions(0, players=5))
    left, right, *cards = in_order(full_deck(5))
    rows = tuple((Stack(cards.pop(), None), Stack(None, None)) for _ in range(5))
    round_ = replace(
        game.round,
        hands=(tuple(cards[:size]), *((cards.pop(),) for _ in range(4))),
        rows=rows,
        left=(left,),
        right=(right,),
        turn=0,
        arrow=Arrow.UP,
        phase=Phase.BONUS if bonus else Phase.TURN,
        bonus_side=Side.LEFT if bonus else None,
    )
    return replace(game, rounds=(round_,))


@each_language
@pytest.mark.parametrize("bonus", [False, True])
def test_the_choice_of_the_win_never_overflows_a_panel(say, bonus):
    for size in range(1, 50):
        state = state_of(with_hand(size, bonus))
        stayer, *others = state.table.players
        gone = (replace(each, presence=Presence.LEFT) for each in others)
        players = (stayer, *gone)
        table = replace(state.table, players=players, terms=Terms.CASUAL)
        screen = panel(say, replace(state, table=table).scene(SNOWFLAKE), say("refusal-stale"))
        assert f"take-win:{table.id}" in check_limits(screen) or size in (8, 9, 10)


@each_language
@pytest.mark.parametrize("bonus", [False, True])
def test_every_legal_move_is_offered_within_the_limits_at_every_hand_size(say, bonus):
    for size in range(1, 50):
        check_panel(say, game := with_hand(size, bonus))
        scene = state_of(game).scene(SNOWFLAKE)
        verdict = judge(scene.view, game.legal_moves[0], for_the_win=True)
        check_limits(review.puzzle(say, scene, verdict, verdict))


@each_language
@pytest.mark.parametrize("proposal", [None, Proposal.TURN_A_DAY, Proposal.CALL_OFF])
@pytest.mark.parametrize("reason", StopReason)
def test_a_stopped_game_can_be_resumed_from_its_board_panel_and_menu(say, reason, proposal):
    state = state_of(with_hand(49, bonus=False))
    table = replace(state.table, stop=Stop(reason, 2e9), proposal=proposal)
    state = replace(state, table=table)
    for screen in (
        board(say, state.scene(), b"png"),
        panel(say, state.scene(SNOWFLAKE), say("refusal-stopped")),
        menus.more(say, state.scene(SNOWFLAKE), may_end=False),
    ):
        assert f"resume:{table.id}" in check_limits(screen)


@each_language
def test_the_game_that_reaches_a_hand_of_49(say):
    games = list(positions(conformance_record("49-card hand")))[1:]
    assert max(len(hand) for game in games for hand in game.round.hands) == 49
    for game in games[-40:]:
        check_panel(say, game)
    last = games[-1]
    scored = replace(last, results=(*last.results, score_round(last.round)))
    scene = state_of(scored).scene()
    check_limits(board(say, replace(scene, view=replace(scene.view, log=()))))
    check_limits(sheets.private_sheet(say, scene, len(scored.results)))
    long = replace(scene.view, log=scene.view.log * 20, results=last.results)
    check_limits(menus.round_log(say, replace(scene, view=long), long))


@each_language
def test_the_screens_of_a_long_game_of_six(say):
    games = list(random_positions(1, players=6, length=Length.FIVE_ROUNDS))
    for game in games[::3]:
        check_panel(say, game)
        check_limits(panel(say, state_of(game, has_read=False).scene(SNOWFLAKE)))
        state = state_of(game)
        away = replace(state.table.players[0], presence=Presence.AWAY)
        state = replace(state, table=replace(state.table, players=(away, *state.table.players[1:])))
        check_limits(panel(say, state.scene(away.user_id)))
        check_limits(board(say, state.scene(), b"png"))
    scene = state_of(games[-1]).scene()
    finished = FinishedGame(
        scene.table, games[-1], 2e9, [MoveSource.PERSON] * games[-1].move_number
    )
    for ending, penalty in product(
        set(Ending) - {Ending.CALLED_OFF, Ending.LAPSED, Ending.VOID}, Penalty
    ):
        players = tuple(
            replace(p, penalty=penalty, rating_change=-123) for p in scene.table.players
        )
        table = replace(scene.table, ending=ending, players=players)
        check_limits(standings(say, table, scene.view, b"png"))
    recent = [
        PastGame(f"{number:012}", 2e9, 6, 6, 999, "league", A_CHANNEL) for number in range(25)
    ]
    check_limits(history.games(say, finished, history.Listing(1, LONG_NAMES[0], recent, "UTC"), 1))
    for index in (0, 1, 50, 9999):
        check_limits(history.position(say, finished, finished.position(index), b"png"))


@each_language
@each_name
def test_the_other_screens(say, name):
    state = state_of(with_hand(49, bonus=False))
    table, view = state.table, state.scene(SNOWFLAKE).view
    tallies = dict.fromkeys((None, *Level), Tally(*[99999] * 7))
    learner = Person(1, name)
    for screen in (
        lobby.lobby(say, table),
        table_options(say, table, SNOWFLAKE, ServerSettings(call_role=1)),
        menus.more(say, state.scene(SNOWFLAKE), may_end=True),
        server_settings(say, ServerSettings(channels=tuple(range(25)))),
        own_preferences(
            say, Preferences(), {SNOWFLAKE + n: ("", *LONG_NAMES)[n % 3] for n in range(30)}
        ),
        review.summary(
            say, table.id, Review([judge(view, view.legal_moves[0], for_the_win=True)]), b"png"
        ),
        statistics.stats(
            say,
            name,
            Stats(tallies, (1000,)),
            Achievements(
                1, 2, 3, 4, 5, 6, dict.fromkeys(APART, ApartTally(9999, 9999, 99.9)), (5, 6)
            ),
            b"png",
        ),
        statistics.leaderboard(say, "all", [Ranked(1, name, 1234, 99999, 4, 99, True)] * 10),
        *(rules.rules_page(say, page, None) for page in rules.PAGES),
        *(lesson(say, tutorial.scene_at(n, learner), n) for n in range(len(tutorial.LESSONS) + 1)),
    ):
        check_limits(screen)


@each_language
@each_name
@pytest.mark.parametrize("stage", Stage)
def test_a_full_tournament(say, name, stage):
    entrants = tuple(
        Entrant(SNOWFLAKE + n, name, Entry.OUT if n % 2 else Entry.IN) for n in range(64)
    )
    if stage in (Stage.SIGN_UP, Stage.CANCELLED):
        entrants = tuple(replace(each, entry=Entry.IN) for each in entrants)
    matches = tuple(
        Match(game, tuple(table), f"{n:012}", True, None, SNOWFLAKE, [*Trouble][n % 4])
        for game in range(1, 10)
        for n, table in enumerate(grouped(range(64), []))
    )
    scored = [replace(m, scores=(Score(11.5, True, 1),) * len(m.entrants)) for m in matches[:-13]]
    whole = Tournament("0" * 12, 1, 2, name * 2, 10, Options(), 2e9, 0, stage, entrants)
    whole = replace(whole, matches=(*scored, *matches[-13:]))
    check_limits(tournament.overview(say, whole))
    check_limits(management(say, whole, *tournament.games_to_close(say, whole, 0)))
    check_limits(tournament.last_post(say, whole))


@each_language
@each_name
def test_a_full_league(say, name):
    entrants = tuple(Entrant(9 * 10**18 + n, name) for n in range(64))
    scores = (Score(66.7, True, 100, 99.9),) * 64
    closed = [
        LeagueGame(n, (*range(64),), "", scores=scores, was_missed=n > 7) for n in range(1, 11)
    ]
    terms = "0" * 12, 1, 2, (name * 2)[:40], 10, Options(), 2e9, 0, Stage.FINISHED, entrants
    over = League(*terms, tuple(closed), repeats=True, next_id="1" * 12)
    last = LeagueGame(10, (*range(64),), "", is_open=True)
    running = replace(over, stage=Stage.RUNNING, matches=(*closed[:9], last))
    attempts = [Attempt("0" * 12, each.user_id, name, True, 100) for each in entrants]
    for screen in (
        leagues.overview(say, running, 1, entrants[-1].user_id),
        leagues.overview(say, replace(over, stage=Stage.SIGN_UP, matches=())),
        leagues.result(say, over, closed[0], attempts, entrants[0].user_id),
    ):
        check_limits(screen)
    for post in (
        league_posts.next_game(say, running),
        league_posts.reminder(say, running),
        league_posts.podium(say, over, league_rules.following(over, 2e9)),
    ):
        assert post.sentence.count("<@") == 64
        check_limits(post)


@each_language
@each_name
def test_a_full_challenge(say, name):
    invitation = Invitation(InvitationKind.OPEN_CHALLENGE, 1, None)
    challenge = Challenge("0" * 12, 1, 2, 2, b"", invitation, name, "", 3, "en", 0, 2e9, False)
    attempts = [Attempt(f"{n:012}", 9 * 10**18 + n, name, True, 100, 99.9) for n in range(64)]
    listed, pair = comparing.chosen(attempts, attempts[-1].user_id, 30)
    shown = comparing.Comparison(attempts, 100, listed, pair, {})
    for screen in (
        challenges.message(say, challenge, attempts),
        challenges.message(say, replace(challenge, is_closed=True), attempts),
        challenges.reminder(say, challenge, [each.user_id for each in attempts]),
        result := challenges.result(say, challenge, attempts),
        comparing.compare(say, challenges.name(say, challenge), shown, 1, str),
    ):
        check_limits(screen)
    assert result.sentence.count("<@") == 64


@each_language
@each_name
def test_a_table_of_six_whose_names_are_all_the_longest(say, name):
    games = list(random_positions(1, players=6))
    for game in games[::40] + games[-2:]:
        state = state_of(game, name=name)
        check_limits(panel(say, state.scene(SNOWFLAKE + game.round.turn)))
        check_limits(board(say, state.scene()))
        check_limits(menus.round_log(say, state.scene(), state.scene().view))
    check_limits(standings(say, state.table, state.scene().view, None))
    check_limits(lobby.lobby(say, state.table))


@pytest.mark.parametrize("joint", ["\n", ", ", "、", " "])
def test_a_text_with_too_many_marks_is_split_and_loses_nothing(joint):
    entries = [f"🥇**{number}**" for number in range(300)]
    screen = Screen(box(0, joint.join(entries)))
    check_limits(screen)
    blocks = [each["content"] for each in screen.items[0]["components"]]
    assert [e for block in blocks for e in block.strip(joint).split(joint)] == entries
    assert screen.room == 39 - len(blocks)


def test_an_unknown_card_is_a_mark_since_it_is_sent_as_an_emoji():
    assert len(Screen(box(0, " ".join([face_down_text(None)] * 200))).items[0]["components"]) == 2


@each_language
@each_name
def test_a_full_page_of_games(say, name):
    state = state_of(next(random_positions(0, players=6)), name=name)
    states = [
        replace(state, table=replace(state.table, id=f"{n:012}")) for n in range(OWN_PER_PAGE)
    ]
    own = [
        OwnGame(OwnTable(each.table.id, False, n < 3, 2e9, False), each.scene(SNOWFLAKE), SNOWFLAKE)
        for n, each in enumerate(states)
    ]
    in_lobby = Scene(replace(state.table, status=Status.LOBBY), None, None, may_join=True)
    others = [in_lobby, *[state.scene()] * (OTHERS_PER_PAGE - 1)]
    check_limits(games(say, Page(1, 250, 25, own, others)))


@each_language
@each_name
def test_the_screens_of_a_community(say, name):
    places = [DayPlace(n, name, 999, 99.9 + n, 999, n + 1) for n in range(500)]
    ranking, attempt = (
        DayRanking(date.max, 1, places, places[:3]),
        DailyAttempt(date.max, "0", 9, 9),
    )
    lines = series_standings(
        {n: scores_of([AttemptOutcome(1, 99.9)] * 7, 1) for n in range(500)}, 5
    )
    names = dict.fromkeys(range(11), name)
    week = Week(date(2026, 1, 5), lines, lines[:11], names, lines[10], is_final=True)
    months = [f"{2000 + number}-01" for number in range(MONTHS_OFFERED)]
    for screen in (
        daily.result(say, daily.Summary(attempt, ranking, week, attempt, "", 2e9, False), 499),
        daily.morning(say, Morning(ranking, week, replace(week, is_final=False))),
        Screen(text(*daily.week_lines(say, week))),
        community_settings(say, ServerSettings(news_channel=1, call_role=2), "!", now=0),
        Screen(*statistics.period_controls(say, "all", date(2026, 1, 1), months, is_manager=True)),
    ):
        check_limits(screen)


def everything_sent(game, seat):
    say, scene = language(), state_of(game).scene(None if seat is None else SNOWFLAKE + seat)
    screens = [panel(say, scene), menus.round_log(say, scene, scene.view)]
    if seat is None:
        screens.append(board(say, scene, draw_table(scene.view)))
    else:
        screens.append(panel(say, state_of(game, has_read=False).scene(SNOWFLAKE + seat)))
    return [(screen.items, screen.uploads) for screen in screens]


@settings(derandomize=True, max_examples=8, deadline=None, database=None)
@given(st.integers(0, 2**32), st.integers(2, 6), st.booleans())
def test_dealing_the_hidden_cards_anew_changes_nothing_that_is_sent(seed, players, peek):
    random = Random(seed)
    for game in list(random_positions(seed, players, peek=peek))[::4]:
        for seat in {None, game.round.turn, random.randrange(players)}:
            assert everything_sent(redealt(game, seat, random), seat) == everything_sent(game, seat)


def test_a_score_sheet_explains_each_fate():
    verdicts = set()
    for name in ("ender ties", "ender zeroed", "ender doubled"):
        *_, game = positions(conformance_record(name))
        scene = state_of(game).scene()
        for number, result in enumerate(game.results, 1):
            lines = list(sheets.sheet_lines(language(), scene, number, in_full=False))
            own = result.seats[result.ender].base
            lowest = min(s.base for n, s in enumerate(result.seats) if n != result.ender)
            verdict = "the lowest" if own < lowest else "too." if own == lowest else "had only"
            assert lines[0].endswith(": 0 points" if own < lowest else f": doubled to {2 * own}")
            assert verdict in lines[1]
            for seat, score in enumerate(result.scores):
                assert f" +{score} → " in lines[2 + seat]
            assert len(lines) == 3 + len(result.scores)
            verdicts.add(verdict)
    assert len(verdicts) == 3
