import json
import tracemalloc
from random import Random

import pytest
from typer.testing import CliRunner

from bot.cli.commands import app
from bot.engine import record as records
from bot.engine.chance import RandomChance
from bot.engine.game import Game, apply, deal
from bot.engine.record import record_of
from tests.support.games import CONFORMANCE

FINISHED = next(case for case in CONFORMANCE if case["expected"] and case["expected"]["winners"])


def replay(tmp_path, data, *flags):
    path = tmp_path / "game.json"
    path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return CliRunner().invoke(app, ["replay", *flags, str(path)])


def with_first_round(**changes):
    record = FINISHED["record"]
    return {**record, "rounds": [{**record["rounds"][0], **changes}]}


@pytest.mark.parametrize("case", CONFORMANCE, ids=lambda case: case["name"][:40])
def test_conformance(tmp_path, case):
    result = replay(tmp_path, case["record"], "--json")
    if case["expected"] is None:
        assert (result.exit_code, list(json.loads(result.stdout))) == (1, ["error"])
    else:
        assert (result.exit_code, json.loads(result.stdout)) == (0, case["expected"])
    assert replay(tmp_path, case["record"]).exit_code == result.exit_code


def test_each_file_gets_its_line_even_after_a_bad_one(tmp_path):
    good = tmp_path / "good.json"
    good.write_text(json.dumps(FINISHED["record"]))
    result = CliRunner().invoke(app, ["replay", "--json", str(tmp_path / "none"), str(good)])
    first, second = map(json.loads, result.stdout.splitlines())
    assert "cannot read the file" in first["error"]
    assert (second, result.exit_code) == (FINISHED["expected"], 1)


def test_a_game_is_shown_move_by_move(tmp_path):
    output = replay(tmp_path, FINISHED["record"]).stdout
    shown = [line.split()[2] for line in output.splitlines() if line[4:6] == ". "]
    assert shown == " ".join(r["moves"] for r in FINISHED["record"]["rounds"]).split()
    assert f"Won by P{FINISHED['expected']['winners'][0] + 1}" in output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932"])
def test_records_open_as_people_save_them(tmp_path, encoding):
    record = FINISHED["record"]
    record = {
        **record,
        "players": ["さくら表", *record["players"][1:]],
        "rounds": [{**r, "moves": r["moves"].lower()} for r in record["rounds"]],
    }
    data = json.dumps(record, ensure_ascii=False, indent=1).replace("\n", "\r\n").encode(encoding)
    assert json.loads(replay(tmp_path, data, "--json").stdout) == FINISHED["expected"]
    assert "さくら表" in replay(tmp_path, data).stdout


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (b"", "not a game record"),
        (b"\xff\x00\x81", "not a game record"),
        (b'{"x":' + b"[" * 100_000, "not a game record"),
        (b" " * 1_000_001, "at most 1,000,000 bytes"),
        ({**FINISHED["record"], "format": "easy-peasy/2"}, "the format is 'easy-peasy/2'"),
        ({**FINISHED["record"], "players": ["Ann"]}, "2 to 6 players, not 1"),
        ({**FINISHED["record"], "length": "4-rounds"}, "length"),
        (with_first_round(moves="up jump"), "round 1, move 2: 'jump' is not a move"),
        (with_first_round(moves="up end"), "round 1, move 2: end is illegal: there is no bonus"),
        (with_first_round(deck="R1 R1"), "round 1: the deck lacks"),
        (with_first_round(starter=9), "round 1: the starter must be seat"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(tmp_path, data, error):
    result = replay(tmp_path, data, "--json")
    assert error in json.loads(result.stdout)["error"]
    assert result.exit_code == 1


def long_round(moves):
    """Build a record of two players who draw whenever they may."""
    chance = RandomChance(Random(1))
    game = deal(Game(2), chance)
    for _ in range(moves):
        game = apply(game, game.legal_moves[-1], chance)
    return game


def test_a_replays_memory_is_in_proportion_to_its_moves():
    record = record_of(long_round(2000), "AB")
    tracemalloc.start()
    records.replay(record)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2000 * 1000


def test_a_round_too_long_to_replay_is_refused(tmp_path):
    result = replay(tmp_path, with_first_round(moves="draw " * 20_001))
    assert "round 1: a round may have at most 20,000 moves" in result.stderr
