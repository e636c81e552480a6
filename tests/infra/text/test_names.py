import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.infra.text.catalogue import language
from bot.infra.text.names import Label, safe_names

FAMILY, FLAG = "👨‍👩‍👧‍👦", "🇯🇵"
HARD = Label("computer-hard")


def shown(*names):
    return safe_names(language(), names, 10)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("Christopher", "Christoph…"),
        ("a_b*", r"a\_b\*"),
        ("@here", "\\@\u200bhere"),
        (":joy:", r"\:joy\:"),
        ("\u202eAnn\n", "Ann"),
        ("محمد", "\u2068محمد\u2069"),
        ("\u2069דן 7", "\u2068דן 7\u2069"),
        *((blank, "No name") for blank in ("\u200b", "\u3164", "\u2800 \u2800", "\u0301\ufe0f")),
        (f"{FAMILY}Ann", f"{FAMILY}Ann"),
        (FLAG * 5, FLAG * 5),
        (FLAG * 11, f"{FLAG * 4}…"),
        ("𠮷" * 11, f"{'𠮷' * 9}…"),
        ("Z" + "\u0301" * 20, "Z" + "\u0301" * 3),
        ("You", "👤You"),
        ("Ann 🤖", "👤Ann 🤖"),
        ("ｙｏｕ.", "👤ｙｏｕ."),
        ("Hard bot 2", "👤Hard bot 2"),
        ("あなた", "👤あなた"),
    ],
)
def test_a_name_is_inert_isolated_visible_and_none_of_ours(name, wanted):
    assert shown(name) == [wanted]


@pytest.mark.parametrize(
    ("names", "wanted"),
    [
        (["Alexandria Smith", "Alexandria Jones"], ["Alexan…ith", "Alexan…nes"]),
        (["Ann", "ann\u200b", "Ann 1"], ["Ann 2", "ann 3", "Ann 1"]),
        (["\u3164", "\u2800"], ["No name 1", "No name 2"]),
        ([HARD, HARD, "Hard bot"], ["Hard bot 1", "Hard bot 2", "👤Hard bot"]),
    ],
)
def test_names_that_look_alike_are_told_apart(names, wanted):
    assert shown(*names) == wanted


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.text(" aA1…ש\u200d\u3164\u0301\u202e👩", max_size=14), max_size=6))
def test_any_names_come_out_visible_and_distinct(names):
    seen = [regex.sub(r"[\s\p{DI}]", "", each).casefold() for each in shown(*names)]
    assert all(regex.search(r"\P{M}", each) for each in seen)
    assert len(set(seen)) == len(names)
