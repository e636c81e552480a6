import hashlib

import pytest
from typer.testing import CliRunner

from bot.ai.arena import Contender, play_bout, playing_at
from bot.ai.levels import Level
from bot.cli.commands import app
from bot.engine.record import decode_record, encode_record, record_of, replay


def contender(level):
    return Contender(playing_at(level))


def arena(*arguments):
    return CliRunner().invoke(app, ["arena", *map(str, arguments)])


def test_the_table_agrees_with_the_records_and_seats_rotate(tmp_path):
    folder = tmp_path / "new" / "games"
    result = arena("normal", "easy", "easy", "--games", 9, "--seed", 4, "--records", folder)
    assert result.exit_code == 0
    records = [decode_record(path.read_text()) for path in sorted(folder.iterdir())]
    assert [record.players.index("normal 1") for record in records] == [0, 2, 1] * 3
    wins = dict.fromkeys(records[0].players, 0)
    for record in records:
        for seat in (winners := replay(record).winners):
            wins[record.players[seat]] += 1 / len(winners)
    assert sum(wins.values()) == pytest.approx(9)
    for line, (name, won) in zip(result.stdout.splitlines()[2:], wins.items(), strict=True):
        assert line.split()[:3] == [*name.split(), f"{won / 9:.1%}"]
        assert line.endswith(" ms")
    assert "Playing" in result.stderr


def test_a_seed_gives_the_same_games():
    contenders = [contender(Level.NORMAL), contender(Level.EASY)]
    assert play_bout(contenders, 3, 0) == play_bout(contenders, 3, 0)
    assert play_bout(contenders, 4, 0) != play_bout(contenders, 3, 0)


def test_a_seed_gives_the_same_game_on_any_machine():
    """When the players change on purpose, so do this digest and the table in the docs."""
    record = record_of(play_bout(list(map(contender, Level)), 1, 0), list(Level))
    assert hashlib.sha256(encode_record(record)).hexdigest()[:16] == "71d49840bd2598e9"


def test_a_shared_win_is_split():
    contenders = [contender(Level.EASY) for _ in range(3)]
    play_bout(contenders, 0, 391)
    assert sorted(each.wins for each in contenders) == [0, 0.5, 0.5]


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_intervals_are_wilsons(wins, games, interval):
    assert Contender(None, games=games, wins=wins).interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["easy"], "2 to 6 levels"),
        (["easy"] * 7, "2 to 6 levels"),
        (["easy", "brutal"], "brutal"),
        (["easy", "easy", "--games", 0], "--games"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    result = arena(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_records_that_cannot_be_written_stop_the_match(tmp_path):
    (tmp_path / "taken").touch()
    result = arena("easy", "easy", "--records", tmp_path / "taken")
    assert result.exit_code == 1
    assert "taken" in result.stderr
