import pkgutil
import re
from enum import EnumType
from importlib import import_module, resources
from pathlib import Path

import pytest
import regex
from fluent.syntax import ast, parse

import bot
import cogs
from bot.ai.reasons import Why
from bot.engine.legality import Reason
from bot.features.tutorial.lessons import LESSONS
from bot.infra.text.catalogue import language, languages

COMMAND_NAME = regex.compile(r"[-_\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}")


def variables_by_key(code):
    source = (resources.files("bot.infra.text") / f"{code}.ftl").read_text("utf-8")
    entries = parse(source).body
    assert [entry.content for entry in entries if isinstance(entry, ast.Junk)] == []
    messages = [entry for entry in entries if isinstance(entry, ast.Message)]
    found = {
        m.id.name: set(re.findall(r"\$(\w+)", source[m.span.start : m.span.end])) for m in messages
    }
    assert len(found) == len(messages)
    return found


REFUSALS = {
    kind
    for module in pkgutil.walk_packages(bot.__path__, "bot.")
    if module.name != "bot.__main__"
    for name, kind in vars(import_module(module.name)).items()
    if name.endswith("Refusal") and isinstance(kind, EnumType)
}
ENGLISH = variables_by_key("en")


@pytest.mark.parametrize("code", languages())
def test_every_catalogue_has_the_same_keys_and_variables(code):
    assert variables_by_key(code) == ENGLISH
    for key, variables in ENGLISH.items():
        assert language(code)(key, **dict.fromkeys(variables, 2))


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("kind", ["command", "option"])
def test_names_and_descriptions_pass_discords_rules(code, kind):
    say = language(code)
    keys = [key for key in ENGLISH if key.startswith(f"{kind}-") and not key.endswith("-about")]
    names = [say(key) for key in keys]
    assert len(set(names)) == len(names) > 5
    for key, name in zip(keys, names, strict=True):
        assert COMMAND_NAME.fullmatch(name)
        assert name == name.lower()
        assert len(say(f"{key}-about")) <= 100


def test_every_code_and_every_key_in_the_source_has_words():
    assert {"Refusal", "DealRefusal", "TournamentRefusal"} <= {e.__name__ for e in REFUSALS}
    wanted = {f"refusal-{each}" for kind in REFUSALS for each in kind} | {
        f"illegal-{each}" for each in Reason
    }
    wanted |= {f"why-{each}" for each in Why}
    wanted |= {f"tutorial-{lesson.subject}" for lesson in LESSONS}
    for package in (bot, cogs):
        for path in Path(package.__file__).parent.rglob("*.py"):
            wanted |= set(re.findall(r"""say\(\s*["']([\w-]+)["']""", path.read_text("utf-8")))
    assert wanted - ENGLISH.keys() == set()


def test_other_languages_fall_back_to_english():
    assert [language(each).code for each in ("ja", "en-GB", "zh-TW", "")] == [
        "ja",
        "en",
        "en",
        "en",
    ]
