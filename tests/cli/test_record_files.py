"""Test how record files are read after a person has edited them."""

import pytest
from typer.testing import CliRunner

from bot.cli.commands import app
from tests.support.host import documented

RECORD = documented("records.md", "The record", "json")


def replay(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "game.json"
    path.write_bytes(text.encode(encoding))
    return CliRunner().invoke(app, ["replay", str(path)]).output


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (RECORD.replace('"3-rounds"', "3-rounds"), "bad JSON at line 4, column 14"),
        (f"```json\n{RECORD}```", "bad JSON at line 1, column 1"),
        ("\r\n", "the file is empty"),
        (RECORD.replace('"starter": 0', '"starter": "0"'), "rounds[0].starter"),
    ],
    ids=["no quotes", "pasted from a chat", "empty", "wrong type"],
)
def test_a_fault_is_told_where_an_editor_can_find_it(tmp_path, text, cause):
    assert cause in replay(tmp_path, text)


@pytest.mark.parametrize(
    ("name", "encoding", "columns"),
    [("さくら", "cp932", 6), ("Jose\u0301", "utf-8", 4), ("Céline", "cp1252", 6)],
)
def test_names_are_spelt_right_and_line_up(tmp_path, name, encoding, columns):
    output = replay(tmp_path, RECORD.replace("Ann", name), encoding)
    assert f"1. {name}  down" in output
    assert f"9. {'Bo'.ljust(columns)}  end" in output


@pytest.mark.parametrize(
    ("value", "huge", "cause"),
    [
        ('"3-rounds"', f'"{"x" * 500_000}"', "$.length"),
        ('"3-rounds"', f'"{"a b " * 100_000}"', "$.length"),
        ('"easy-peasy/1"', f'"{"x" * 500_000}"', "the format is"),
        ('"starter": 0', f'"starter": {"9" * 4000}', "starter"),
        ("G7 G1", "x" * 500_000, "is not a card"),
        ("G7 G1", "G7 " * 100_000, "has a surplus G7"),
        ("flip1", "x" * 500_000, "is not a move"),
    ],
    ids=["word", "words", "format", "number", "card", "deck", "move"],
)
def test_a_huge_value_gets_a_short_message(tmp_path, value, huge, cause):
    message = replay(tmp_path, RECORD.replace(value, huge, 1)).partition("game.json: ")[2]
    assert (cause in message, len(message) < 200) == (True, True)
