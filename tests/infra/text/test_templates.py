"""Messages come from a cache, and must read exactly as Fluent puts them."""

import re
from importlib import resources

import pytest
from fluent.runtime import FluentBundle, FluentResource

from bot.infra.text.catalogue import Language, languages


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("value", ["{Bo} 100%", 0, 1, 999, 1000, -3, 2.5])
def test_every_message_reads_as_fluent_puts_it(code, value):
    source = resources.files("bot.infra.text").joinpath(f"{code}.ftl").read_text("utf-8")
    bundle = FluentBundle([code], use_isolating=False)
    bundle.add_resource(FluentResource(source))
    variables = dict.fromkeys(re.findall(r"\$([\w-]+)", source), value)
    say = languages()[code]
    for key in re.findall(r"^([a-z][\w-]*) =", source, re.MULTILINE):
        wanted, errors = bundle.format_pattern(bundle.get_message(key).value, variables)
        if not errors:
            assert say(key, **variables) == wanted


def test_the_cache_keeps_languages_and_values_apart():
    english, german = Language("en", "n = { $n }"), Language("de", "n = { $n }")
    said = [say("n", n=value) for say in (english, german) for value in (1000, "1000", 1000)]
    assert said == ["1,000", "1000", "1,000", "1.000", "1000", "1.000"]


def test_a_missing_variable_is_named():
    with pytest.raises(ValueError, match=r"message hello in en\.ftl: .*name"):
        Language("en", "hello = Hello, { $name }")("hello")
