"""The Fluent catalogues, which hold every message that players read, in one file a language."""

from functools import cache, lru_cache
from importlib import resources

from fluent.runtime import FluentBundle
from fluent.syntax import FluentParser

FALLBACK = "en"
CACHED_MESSAGES = 4096
AS_TEMPLATE = str.maketrans({"{": "{{", "}": "}}", "\0": "{", "\1": "}"})


class Language:
    """Call a language to put a message into words: `say("sheet-hand", cards=..., sum=...)`."""

    def __init__(self, code: str, source: str) -> None:
        self.code = code
        self._bundle = FluentBundle([code], use_isolating=False)
        self._bundle.add_resource(FluentParser(with_spans=False).parse(source))
        # Fluent is slow, so each message is kept as a template that only lacks its texts.
        self._cached = lru_cache(CACHED_MESSAGES)(self._format)

    def __call__(self, key: str, /, **variables: str | int | float) -> str:
        if not variables:
            return self._cached(key)
        # A number can select a plural form. A name or a card is only inserted, and rarely repeats.
        gaps = {
            name: f"\0{name}\1" if isinstance(value, str) else value
            for name, value in variables.items()
        }
        return self._cached(key, **gaps).format_map(variables)

    def _format(self, key: str, /, **variables: str | int | float) -> str:
        pattern = self._bundle.get_message(key).value
        assert pattern is not None
        text, errors = self._bundle.format_pattern(pattern, variables)
        if errors:
            raise ValueError(f"message {key} in {self.code}.ftl: {errors[0]}")
        return str(text).translate(AS_TEMPLATE) if variables else str(text)


@cache
def languages() -> dict[str, Language]:
    """Load every catalogue, keyed by the language code in its file's name."""
    files = sorted(resources.files("bot.infra.text").iterdir(), key=lambda file: file.name)
    sources = {file.name.removesuffix(".ftl"): file for file in files if file.name.endswith(".ftl")}
    return {code: Language(code, file.read_text("utf-8")) for code, file in sources.items()}


def language(locale: str = FALLBACK) -> Language:
    """Return the nearest catalogue to a Discord locale such as `ja` or `en-GB`."""
    known = languages()
    return known.get(locale) or known.get(locale.partition("-")[0]) or known[FALLBACK]
