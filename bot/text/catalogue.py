"""The message catalogues."""

from functools import cache, lru_cache
from importlib import resources

from fluent.runtime import FluentBundle, FluentResource

FALLBACK = "en"


class Language:
    """Call it to put a message into words: `say("panel-hand", cards=..., sum=...)`."""

    def __init__(self, code: str, source: str) -> None:
        self.code = code
        self._bundle = FluentBundle([code], use_isolating=False)
        self._bundle.add_resource(FluentResource(source))
        # Fluent is slow beside a dictionary, and most lines repeat from one screen to the next.
        self._cached = lru_cache(maxsize=8192)(self._format)

    def __call__(self, key: str, /, **variables: str | int | float) -> str:
        return self._cached(key, **variables)

    def _format(self, key: str, /, **variables: str | int | float) -> str:
        pattern = self._bundle.get_message(key).value
        assert pattern is not None
        text, errors = self._bundle.format_pattern(pattern, variables)
        if errors:
            raise ValueError(f"message {key} in {self.code}.ftl: {errors[0]}")
        return str(text)


@cache
def languages() -> dict[str, Language]:
    """By code, which is the file's name."""
    files = sorted(resources.files("bot.text").iterdir(), key=lambda file: file.name)
    sources = {file.name.removesuffix(".ftl"): file for file in files if file.name.endswith(".ftl")}
    return {code: Language(code, file.read_text("utf-8")) for code, file in sources.items()}


def language(locale: str = FALLBACK) -> Language:
    """The nearest catalogue to a Discord locale such as `ja` or `en-GB`."""
    known = languages()
    return known.get(locale) or known.get(locale.partition("-")[0]) or known[FALLBACK]
