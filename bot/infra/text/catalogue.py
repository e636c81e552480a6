"""The message catalogues."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import resources

from fluent.runtime import FluentBundle, FluentResource
from fluent.syntax import ast

FALLBACK = "en"
PLAIN_NUMBERS = range(1000)
"""Every language writes these as Python does."""


class Language:
    """Call it to put a message into words: `say("sheet-hand", cards=..., sum=...)`."""

    def __init__(self, code: str, source: str) -> None:
        self.code = code
        self._bundle = FluentBundle([code], use_isolating=False)
        resource = FluentResource(source)
        self._bundle.add_resource(resource)
        # Fluent is slow. Most messages only have gaps to fill, and the others tend to repeat.
        messages = (entry for entry in resource.body if isinstance(entry, ast.Message))
        self._templates = {message.id.name: _template(message) for message in messages}
        self._cached = lru_cache(maxsize=1024)(self._format)

    def __call__(self, key: str, /, **variables: str | int | float) -> str:
        if (template := self._templates[key]) and _are_plain(variables.values()):
            try:
                return template.format_map(variables)
            except KeyError:
                pass  # Fluent will name the variable that is missing.
        return self._cached(key, **variables)

    def _format(self, key: str, /, **variables: str | int | float) -> str:
        pattern = self._bundle.get_message(key).value
        assert pattern is not None
        text, errors = self._bundle.format_pattern(pattern, variables)
        if errors:
            raise ValueError(f"message {key} in {self.code}.ftl: {errors[0]}")
        return str(text)


def _template(message: ast.Message) -> str | None:
    """The message for `str.format`, if it is only text and variables."""
    template = ""
    for element in message.value.elements if message.value else ():
        match element:
            case ast.TextElement(value=text):  # Fluent's text never holds a brace.
                template += text
            case ast.Placeable(expression=ast.VariableReference(id=variable)):
                template += f"{{{variable.name}}}"
            case _:
                return None
    return template


def _are_plain(values: Iterable[object]) -> bool:
    for value in values:  # A loop is quicker than all(), and each panel asks this many times.
        if type(value) is not str and not (type(value) is int and value in PLAIN_NUMBERS):
            return False
    return True


@cache
def languages() -> dict[str, Language]:
    """By code, which is the file's name."""
    files = sorted(resources.files("bot.infra.text").iterdir(), key=lambda file: file.name)
    sources = {file.name.removesuffix(".ftl"): file for file in files if file.name.endswith(".ftl")}
    return {code: Language(code, file.read_text("utf-8")) for code, file in sources.items()}


def language(locale: str = FALLBACK) -> Language:
    """The nearest catalogue to a Discord locale such as `ja` or `en-GB`."""
    known = languages()
    return known.get(locale) or known.get(locale.partition("-")[0]) or known[FALLBACK]
