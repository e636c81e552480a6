"""The host's settings, from the environment or from .env in the working folder."""

import difflib
import io
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream

from bot.textfile import decode_text

ENV_FILE = Path(".env")
OWN_PREFIX = "EASY_PEASY_"


class SettingsError(Exception):
    """One line for each fault. None repeats a value, which could be a token."""


@dataclass(frozen=True)
class Settings:
    token: str | None = field(default=None, repr=False)
    database: Path = Path("easy-peasy.db")
    computer_pause: float = 1.5
    workers: int = 1
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"
    api_url: str | None = None
    gateway_url: str | None = None
    warnings: tuple[str, ...] = ()
    """Of things that look like mistakes but need not stop the bot."""


def clean_token(text: str) -> str:
    token = re.sub(r"^bot\s+", "", text.strip().strip("\"'“”‘’").strip(), flags=re.IGNORECASE)
    if not re.fullmatch(r"[\w.\-]+", token, flags=re.ASCII):
        raise ValueError("a token, which has only letters, digits, dots, hyphens and underscores")
    return token


def _number(kind: type[int] | type[float], low: int, high: int) -> Callable[[str], float]:
    def parse(text: str) -> float:
        wanted = ValueError(f"a {'whole ' * (kind is int)}number from {low} to {high}")
        try:
            value = kind(text)
        except ValueError:
            raise wanted from None
        if not low <= value <= high:
            raise wanted
        return value

    return parse


def _url(*schemes: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        wanted = ValueError(
            f"an address that starts with {' or '.join(s + '://' for s in schemes)}"
        )
        try:
            parts = urlsplit(text)
            is_usable = parts.scheme in schemes and parts.hostname and parts.port != 0
        except ValueError:
            raise wanted from None
        if not is_usable:
            raise wanted
        return text.rstrip("/")

    return parse


def _path(text: str) -> Path:
    if re.search(r"[\x00-\x1f]", text):
        raise ValueError("a file's path on one line")
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError("a path whose ~ stands for a home folder that exists") from None


_VARIABLES: dict[str, tuple[str, Callable[[str], Any]]] = {
    "DISCORD_TOKEN": ("token", clean_token),
    "EASY_PEASY_DB": ("database", _path),
    "EASY_PEASY_COMPUTER_PAUSE": ("computer_pause", _number(float, 0, 30)),
    "EASY_PEASY_WORKERS": ("workers", _number(int, 1, 32)),
    "EASY_PEASY_METRICS_PORT": ("metrics_port", _number(int, 1, 65535)),
    "EASY_PEASY_METRICS_HOST": ("metrics_host", str),
    "DISCORD_API_URL": ("api_url", _url("https", "http")),
    "DISCORD_GATEWAY_URL": ("gateway_url", _url("wss", "ws")),
}


def load_settings(environment: Mapping[str, str], env_file: Path = ENV_FILE) -> Settings:
    from_file, warnings = _read_env_file(env_file)
    given = {**from_file, **{name: text for name, text in environment.items() if text.strip()}}
    values: dict[str, Any] = {}
    faults = []
    for name, (attribute, parse) in _VARIABLES.items():
        if text := given.get(name, "").strip():
            try:
                values[attribute] = parse(text)
            except ValueError as wanted:
                faults.append(f"{name} must be {wanted}.")
    warnings += filter(None, map(_misspelling, given))
    if faults:
        raise SettingsError("\n".join([*faults, *warnings]))
    return Settings(**values, warnings=tuple(warnings))


def save_token(token: str, env_file: Path = ENV_FILE) -> None:
    """Keeps the file's other lines, and leaves it readable by its owner only."""
    lines = decode_text(env_file.read_bytes()).splitlines() if env_file.exists() else []
    kept = [line for line in lines if not re.match(r"\s*(export\s+)?DISCORD_TOKEN\s*=", line)]
    env_file.touch(0o600)
    env_file.chmod(0o600)
    env_file.write_text("\n".join([*kept, f"DISCORD_TOKEN={token}", ""]), "utf-8")


def _read_env_file(path: Path) -> tuple[dict[str, str], list[str]]:
    if not path.is_file():
        return {}, []
    try:
        text = decode_text(path.read_bytes())
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    values, warnings = {}, []
    for number, line in enumerate(text.splitlines(), 1):
        # In quotes dotenv reads backslashes as escapes, which would spoil "C:\new".
        literal = re.sub(r"\\", "\0", line.replace("\0", "").replace("\ufeff", ""))
        for binding in parse_stream(io.StringIO(literal)):
            if binding.key and binding.value is not None:
                values[binding.key] = binding.value.replace("\0", "\\")
            elif binding.error or binding.key:
                warnings.append(f"Line {number} of {path} is not NAME=value, and is ignored.")
    return values, warnings


def _misspelling(name: str) -> str | None:
    if name in _VARIABLES:
        return None
    plain = unicodedata.normalize("NFKC", name).upper()
    close = difflib.get_close_matches(plain, _VARIABLES, n=1, cutoff=0.82)
    if close:
        return f"{name} is not a setting. Did you mean {close[0]}?"
    if plain.startswith(OWN_PREFIX):
        return f"{name} is not a setting. .env.example lists them all."
    return None
