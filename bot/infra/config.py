"""The host's settings, from the environment or from .env in the working folder."""

import difflib
import io
import os
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from dotenv.parser import parse_stream

from bot.infra.textfile import TooLargeError, read_text

ENV_FILE = Path(".env")
OWN_PREFIX = "EASY_PEASY_"
TOKEN_SHAPE = re.compile(r"(?<![\w-])[\w-]{23,}\.[\w-]{6}\.[\w-]{27,}", re.ASCII)
LONGEST_NAME = 40
"""Anything longer could be a token, and is never repeated."""
MAX_ENV_BYTES = 100_000
LONGEST_VALUE = 1_000
"""Later messages repeat paths and addresses, and must stay short."""
LONGEST_FILE_NAME = 220
"""File systems allow 255 bytes, and the names of the bot's other files add to the database's."""
MOST_COMPLAINTS = 10


class SettingsError(Exception):
    """One line for each fault. None repeats a value, which could be a token."""


@dataclass(frozen=True)
class Settings:
    """What the host has set, in the environment or in .env."""

    token: str | None = field(default=None, repr=False)
    database: Path = Path("easy-peasy.db")
    computer_pause: float = 1.5
    workers: int = 1
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"
    api_url: str | None = None
    gateway_url: str | None = None
    backups: int = 7
    """How many daily ones are kept."""
    backup_folder: Path | None = None
    proxies: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By "http", "https" and "no", as urllib has them. One may hold a password."""
    warnings: tuple[str, ...] = ()
    """Of things that look like mistakes but need not stop the bot."""


def clean_token(text: str) -> str:
    token = _unquoted(re.sub(r"^bot\s+", "", _unquoted(text), flags=re.IGNORECASE))
    if not re.fullmatch(r"[\w.\-]+", token, flags=re.ASCII):
        raise ValueError("a token, which has only letters, digits, dots, hyphens and underscores")
    return token


def _unquoted(text: str) -> str:
    """Windows' `set` and Docker's --env-file keep quotes, and some editors curl them."""
    return text.strip().strip("\"'“”‘’").strip()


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


def _check_proxy(text: str) -> None:
    if len(text) > LONGEST_VALUE:
        raise ValueError(f"within {LONGEST_VALUE:,} characters")
    _url("http", "https")(re.sub("//.*@", "//", text))
    if not unquote(text).isascii():
        raise ValueError("in ASCII, as a proxy's password must be")


def _backups(text: str) -> float:
    return 0 if text.lower() in ("off", "no", "false") else _number(int, 0, 365)(text)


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
        if "@" in parts.netloc:
            raise ValueError("an address without a user name or password")
        return text.rstrip("/")

    return parse


def _file(text: str) -> Path:
    if text.endswith(("/", "\\")):
        raise ValueError("a file's path, not a folder's")
    return _path(text)


def _path(text: str) -> Path:
    if re.search(r"[\x00-\x1f]", text):
        raise ValueError("a path on one line")
    try:
        if max(map(len, re.split(rb"[/\\]", os.fsencode(text)))) > LONGEST_FILE_NAME:
            raise ValueError(f"a path whose names have at most {LONGEST_FILE_NAME} bytes each")
        return Path(os.path.expandvars(text)).expanduser()
    except UnicodeError:
        raise ValueError("a path that this system's language setting can spell") from None
    except RuntimeError:
        raise ValueError("a path whose ~ stands for a home folder that exists") from None


def _host(text: str) -> str:
    if not re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63})*|[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:]*", text):
        raise ValueError("an IP address or a host's name, without a port")
    return text


_VARIABLES: dict[str, tuple[str, Callable[[str], Any]]] = {
    "DISCORD_TOKEN": ("token", clean_token),
    "EASY_PEASY_DB": ("database", _file),
    "EASY_PEASY_BACKUPS": ("backups", _backups),
    "EASY_PEASY_BACKUP_FOLDER": ("backup_folder", _path),
    "EASY_PEASY_COMPUTER_PAUSE": ("computer_pause", _number(float, 0, 30)),
    "EASY_PEASY_WORKERS": ("workers", _number(int, 1, 32)),
    "EASY_PEASY_METRICS_PORT": ("metrics_port", _number(int, 1, 65535)),
    "EASY_PEASY_METRICS_HOST": ("metrics_host", _host),
    "DISCORD_API_URL": ("api_url", _url("https", "http")),
    "DISCORD_GATEWAY_URL": ("gateway_url", _url("wss", "ws")),
}


def load_settings(environment: Mapping[str, str], env_file: Path = ENV_FILE) -> Settings:
    from_file, faults, warnings = _read_env_file(env_file)
    given = {**from_file, **{name: text for name, text in environment.items() if text.strip()}}
    values: dict[str, Any] = {}
    for name, (attribute, parse) in _VARIABLES.items():
        text = _unquoted(given.get(name, ""))
        if name != "DISCORD_TOKEN" and TOKEN_SHAPE.search(text):
            faults.append(f"{name} holds what looks like a token. That belongs in DISCORD_TOKEN.")
        elif len(text) > LONGEST_VALUE:
            faults.append(f"{name} may have at most {LONGEST_VALUE:,} characters.")
        elif text:
            try:
                values[attribute] = parse(text)
            except ValueError as wanted:
                faults.append(f"{name} must be {wanted}.")
    warnings += filter(None, map(_misspelling, given))
    if "token" not in values and from_file.keys() & {"TOKEN", "BOT_TOKEN"}:
        warnings.append(f"The token's name in {env_file} must be DISCORD_TOKEN.")
    if faults:
        raise SettingsError("\n".join(_first_few([*faults, *warnings])))
    proxies, unusable = _proxies(environment, from_file)
    return Settings(**values, proxies=proxies, warnings=_first_few([*warnings, *unusable]))


def _first_few(complaints: list[str]) -> tuple[str, ...]:
    """A file that holds something else altogether has a complaint for every line."""
    if (more := len(complaints) - MOST_COMPLAINTS) > 0:
        return (*complaints[:MOST_COMPLAINTS], f"And {more:,} more. Compare with .env.example.")
    return tuple(complaints)


def _proxies(*sources: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """And warnings. Other programs share these settings, so a bad one does not stop the bot."""
    proxies, warnings = {}, []
    for kind in ("https", "http", "no"):
        names = f"{kind}_proxy", f"{kind.upper()}_PROXY"
        given = (_unquoted(source.get(name, "")) for source in sources for name in names)
        if text := next(filter(None, given), None):
            proxies[kind] = text if kind == "no" or "://" in text else f"http://{text}"
            try:
                if kind != "no":
                    _check_proxy(proxies[kind])
            except ValueError as wanted:
                warnings.append(f"{names[1]} is ignored, as it is not {wanted}.")
                del proxies[kind]
    return proxies, warnings


def save_token(token: str, env_file: Path = ENV_FILE) -> None:
    """Keeps the file's other lines, and leaves it readable by its owner only."""
    lines = _lines(env_file) if env_file.exists() else []
    kept = [line for line in lines if _setting_on(line) != "DISCORD_TOKEN"]
    env_file.touch(0o600)
    env_file.chmod(0o600)
    env_file.write_text("\n".join([*kept, f"DISCORD_TOKEN={token}", ""]), "utf-8")


def _read_env_file(path: Path) -> tuple[dict[str, str], list[str], list[str]]:
    """Its values, faults and warnings."""
    try:
        if not path.is_file():
            return {}, [], _saved_as_txt(path)
        lines = _lines(path)
    except OSError as error:
        advice = "Run the bot as its owner, or in another folder."
        raise SettingsError(f"{path} cannot be read: {error.strerror}. {advice}") from None
    except TooLargeError:
        limit = f"{path} may have at most {MAX_ENV_BYTES:,} bytes."
        raise SettingsError(f"{limit} Replace it with a copy of .env.example.") from None
    values, faults, warnings = {}, [], []
    for number, line in enumerate(lines, 1):
        where = f"Line {number} of {path}"
        # In quotes dotenv reads backslashes as escapes, which would spoil "C:\new".
        for binding in parse_stream(io.StringIO(line.replace("\\", "\0"))):
            if binding.key and binding.value is not None and not TOKEN_SHAPE.search(binding.key):
                if binding.value:  # So that the example's empty line hides no token above it.
                    values[binding.key] = binding.value.replace("\0", "\\")
            elif binding.key in values:
                continue  # A shell script's `export NAME`.
            elif name := _setting_on(line):
                faults.append(f"{where} must read {name}=value, with any quotes in pairs.")
            elif TOKEN_SHAPE.search(line) and (binding.error or binding.key):
                warnings.append(f"{where} is ignored. Put DISCORD_TOKEN= before a token.")
            elif binding.error or binding.key:
                warnings.append(f"{where} is not NAME=value, and is ignored.")
    return values, faults, warnings


def _lines(path: Path) -> list[str]:
    # PowerShell's >> appends UTF-16, zeros and all, to a file of any encoding.
    return re.sub("[\0\ufeff\u200b]", "", read_text(path, MAX_ENV_BYTES)).splitlines()


def _setting_on(line: str) -> str | None:
    """The setting that a line is meant to set, however badly."""
    start = re.match(r"\s*(?:export\s+|set\s+|\$env:)?(\w+)", line, re.IGNORECASE)
    return start[1] if start and start[1] in _VARIABLES else None


def _saved_as_txt(path: Path) -> list[str]:
    """Notepad adds .txt, and Explorer hides it."""
    stray = path.with_name(f"{path.name}.txt")
    return [f"{stray} is not read. Rename it to {path.name}."] if stray.exists() else []


def _misspelling(name: str) -> str | None:
    if name in _VARIABLES or len(name) > LONGEST_NAME:
        return None
    plain = unicodedata.normalize("NFKC", name).upper()
    close = difflib.get_close_matches(plain, _VARIABLES, n=1, cutoff=0.82)
    if close:
        return f"{name} is not a setting. Did you mean {close[0]}?"
    if plain.startswith(OWN_PREFIX):
        return f"{name} is not a setting. .env.example lists them all."
    return None
