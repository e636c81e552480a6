"""The host's settings, which come from the environment or from .env in the working folder."""

import difflib
import io
import json
import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import unquote

from dotenv.parser import parse_stream
from pydantic import AnyUrl, BeforeValidator, Field, ValidationError, field_validator
from pydantic_core import ErrorDetails, PydanticUseDefault
from pydantic_core.core_schema import ValidationInfo
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.infra.textfile import TooLargeError, read_bytes

ENV_FILE = Path(".env")
OWN_PREFIX = "EASY_PEASY_"
TOKEN_SHAPE = re.compile(r"(?<![\w-])[\w-]{23,}\.[\w-]{6}\.[\w-]{27,}", re.ASCII)
TOKEN_RULE = "a token, which has only letters, digits, dots, hyphens and underscores"
_HOST = r"^([\w-]{1,63}(\.[\w-]{1,63})*|[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:]*)$"
LONGEST_NAME = 40
"""A longer name could be a token, so no warning repeats it."""
MAX_ENV_BYTES = 100_000
LONGEST_VALUE = 1_000
"""Values are limited because later messages repeat paths and addresses, and must stay short."""
LONGEST_FILE_NAME = 220
"""File systems allow 255 bytes, and the bot names other files by adding to the database's name."""
MOST_COMPLAINTS = 10
_PATHS = ("EASY_PEASY_DB", "EASY_PEASY_BACKUP_FOLDER")
_UNREADABLE = re.compile("[\udc80-\udcff\ufffd]")
"""Decoding leaves these characters in the place of bytes that are not Unicode."""
_APPENDED_LINE = re.compile(rb"[ -~]\0(?:..)*?(?:\n\0|.?\Z)", re.DOTALL)
"""PowerShell's >> appends a line of UTF-16 to a file of any encoding."""
_SYNCED_FOLDER = re.compile(
    r"OneDrive( - .+)?|Dropbox( \(.+\))?|iCloudDrive|Mobile Documents|CloudStorage"
    r"|Google Drive|My Drive|マイドライブ"
)


class SettingsError(Exception):
    """The message has one line for each fault, and repeats no value, since it could be a token."""


class _RuleError(ValueError):
    """A value breaks a rule. Unlike a library's error, this one never quotes the value."""


def clean_token(text: str) -> str:
    token = _unquoted(re.sub(r"^bot\s+", "", _unquoted(text), flags=re.IGNORECASE))
    if not re.fullmatch(r"[\w.\-]+", token, flags=re.ASCII):
        raise ValueError(TOKEN_RULE)
    return token


def _unquoted(text: str) -> str:
    """Strip the quotes that Windows' `set` and Docker's --env-file keep, and some editors curl."""
    return text.strip().strip("\"'“”‘’").strip()


def _path(text: str) -> str:
    if re.search(r"[\x00-\x1f]", text):
        raise _RuleError("must be a path on one line")
    try:
        if max(map(len, re.split(rb"[/\\]", os.fsencode(text)))) > LONGEST_FILE_NAME:
            raise _RuleError(f"must be a path whose names have at most {LONGEST_FILE_NAME} bytes")
        return str(Path(os.path.expandvars(text)).expanduser())
    except UnicodeError:
        raise _RuleError("must be a path that this system's language setting can spell") from None
    except RuntimeError:
        raise _RuleError("must be a path whose ~ stands for a home folder that exists") from None


def _file(text: str) -> str:
    if text.endswith(("/", "\\")):
        raise _RuleError("must be a file's path, not a folder's")
    return _path(text)


def _backups(text: str) -> int:
    return 0 if text.lower() in ("off", "no", "false") else int(text)


def _address(text: str) -> str:
    url = AnyUrl(text)
    if url.username or url.password or url.port == 0:
        raise _RuleError("must be an address without a user name, a password or port 0")
    return text.rstrip("/")


def _variable(name: str, default: object, rule: str = "", **checks: Any) -> Any:
    """Declare a setting. A value that fails its checks is refused with "NAME must be RULE"."""
    return Field(default, validation_alias=name, description=rule, **checks)


class Settings(BaseSettings, case_sensitive=True, enable_decoding=False, validate_default=False):
    """Creating this reads the environment. `load_settings` adds .env and words the errors."""

    # pydantic's own regex engine would take 13 MB to compile _HOST.
    model_config = SettingsConfigDict(
        frozen=True, hide_input_in_errors=True, regex_engine="python-re"
    )

    token: Annotated[str | None, BeforeValidator(clean_token)] = _variable(
        "DISCORD_TOKEN", None, TOKEN_RULE, repr=False
    )
    database: Annotated[Path, BeforeValidator(_file)] = _variable(
        "EASY_PEASY_DB", Path("easy-peasy.db")
    )
    backups: Annotated[int, BeforeValidator(_backups)] = _variable(
        "EASY_PEASY_BACKUPS", 7, "a whole number from 0 to 365", ge=0, le=365
    )
    backup_folder: Annotated[Path | None, BeforeValidator(_path)] = _variable(
        "EASY_PEASY_BACKUP_FOLDER", None
    )
    computer_pause: Annotated[float, BeforeValidator(float)] = _variable(
        "EASY_PEASY_COMPUTER_PAUSE", 0.0, "a number from 0 to 30", ge=0, le=30
    )
    metrics_port: Annotated[int | None, BeforeValidator(int)] = _variable(
        "EASY_PEASY_METRICS_PORT", None, "a whole number from 1 to 65535", ge=1, le=65535
    )
    metrics_host: str = _variable(
        "EASY_PEASY_METRICS_HOST", "127.0.0.1", "an IP address or host, with no port", pattern=_HOST
    )
    api_url: Annotated[str | None, BeforeValidator(_address)] = _variable(
        "DISCORD_API_URL", None, "an https:// or http:// address", pattern="(?i)^https?://"
    )
    gateway_url: Annotated[str | None, BeforeValidator(_address)] = _variable(
        "DISCORD_GATEWAY_URL", None, "a wss:// or ws:// address", pattern="(?i)^wss?://"
    )
    proxies: Mapping[str, str] = Field({}, repr=False)
    """The keys are "http", "https" and "no", as in urllib. An address may hold a password."""
    warnings: tuple[str, ...] = ()
    """These describe what looks like a mistake but need not stop the bot."""

    @field_validator("*", mode="before")
    @classmethod
    def _clean(cls, value: object, info: ValidationInfo) -> object:
        if not isinstance(value, str):
            return value
        if not (text := _unquoted(value)):
            raise PydanticUseDefault
        if info.field_name != "token" and TOKEN_SHAPE.search(text):
            raise _RuleError("holds what looks like a token. That belongs in DISCORD_TOKEN")
        if len(text) > LONGEST_VALUE:
            raise _RuleError(f"may have at most {LONGEST_VALUE:,} characters")
        return text


_VARIABLES = {
    str(each.validation_alias): each.description
    for each in Settings.model_fields.values()
    if each.validation_alias
}


def load_settings(env_file: Path = ENV_FILE) -> Settings:
    saved, faults, warnings = _read_env_file(env_file)
    given = saved | {name: text for name, text in os.environ.items() if text.strip()}
    warnings += filter(None, map(_misspelling, given))
    if "DISCORD_TOKEN" not in given and saved.keys() & {"TOKEN", "BOT_TOKEN"}:
        warnings.append(f"The token's name in {env_file} must be DISCORD_TOKEN.")
    proxies, unusable = _proxies(os.environ, saved)
    # pydantic-settings cannot read the file itself: it would turn "C:\new" into two lines.
    values: dict[str, Any] = {name: given[name] for name in _VARIABLES if name in saved}
    try:
        settings = Settings(**values, proxies=proxies, warnings=_first_few(warnings + unusable))
    except ValidationError as error:
        faults += map(_fault, error.errors())
    if faults:
        raise SettingsError("\n".join(_first_few(faults + warnings)))
    return settings.model_copy(update={"warnings": (*settings.warnings, *_if_synced(settings))})


def _if_synced(settings: Settings) -> list[str]:
    """Warn of a program that copies, locks and replaces the database's files one at a time."""
    folders = Path(os.path.realpath(settings.database)).parents
    return [
        f"The database is in {folder}, whose syncing can damage it. Stop the bot, and move its "
        "folder out of there as you would to another machine. Backups may be synced."
        for folder in folders
        if _SYNCED_FOLDER.fullmatch(folder.name)
    ][:1]


def _fault(error: ErrorDetails) -> str:
    """Word a fault without pydantic's own message, which could quote the value."""
    name, cause = str(error["loc"][0]), error.get("ctx", {}).get("error")
    rule = cause if isinstance(cause, _RuleError) else f"must be {_VARIABLES[name]}"
    return f"{name} {rule}."


def _first_few(complaints: list[str]) -> tuple[str, ...]:
    """Shorten the list, since a file that is no .env at all has a complaint for every line."""
    if (more := len(complaints) - MOST_COMPLAINTS) > 0:
        return (*complaints[:MOST_COMPLAINTS], f"And {more:,} more. Compare with .env.example.")
    return tuple(complaints)


def _proxies(*sources: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """Return proxies and warnings. Other programs share these names, so a bad one is no fault."""
    proxies, warnings = {}, []
    for kind in ("https", "http", "no"):
        names = f"{kind}_proxy", f"{kind.upper()}_PROXY"
        given = (_unquoted(source.get(name, "")) for source in sources for name in names)
        if text := next(filter(None, given), None):
            address = text if kind == "no" or "://" in text else f"http://{text}"
            if kind == "no" or _is_usable_proxy(address):
                proxies[kind] = address
            else:
                rule = f"an http:// or https:// address of at most {LONGEST_VALUE:,} characters"
                warnings.append(f"{names[1]} is ignored, as it is not {rule}, all in ASCII.")
    return proxies, warnings


def _is_usable_proxy(address: str) -> bool:
    try:
        is_http = AnyUrl(address).scheme in ("http", "https")
    except ValidationError:
        return False
    return is_http and len(address) <= LONGEST_VALUE and unquote(address).isascii()


def save_token(token: str, env_file: Path = ENV_FILE) -> None:
    """Write the token, keep the file's other lines, and leave it readable by its owner only."""
    lines = _lines(env_file) if env_file.exists() else []
    kept = [line for line in lines if _setting_on(line) != "DISCORD_TOKEN"]
    env_file.touch(0o600)
    env_file.chmod(0o600)
    env_file.write_text(
        "\n".join([*kept, f"DISCORD_TOKEN={token}", ""]), "utf-8", "surrogateescape"
    )


def _read_env_file(path: Path) -> tuple[dict[str, str], list[str], list[str]]:
    """Return the file's values, its faults and its warnings."""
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
            if binding.value and _UNREADABLE.search(f"{binding.key}{binding.value}"):
                faults.append(
                    f"{where} has letters that are not saved as UTF-8, so they could be misread. "
                    "In Notepad, choose Save As, and UTF-8 as the encoding."
                )
            elif binding.key and binding.value is not None and not TOKEN_SHAPE.search(binding.key):
                if binding.value:  # The example's empty DISCORD_TOKEN= must not hide a token.
                    values[binding.key] = value = binding.value.replace("\0", "\\")
                    if binding.key in _PATHS and re.search(rf"{re.escape(value)} #\d", line):
                        warnings.append(f"{where} ends at its #. A path with a # needs quotes.")
            elif binding.key in values:
                continue  # A shell script may follow NAME=value with `export NAME`.
            elif name := _setting_on(line):
                faults.append(f"{where} must read {name}=value, with any quotes in pairs.")
            elif TOKEN_SHAPE.search(line) and (binding.error or binding.key):
                warnings.append(f"{where} is ignored. Put DISCORD_TOKEN= before a token.")
            elif binding.error or binding.key:
                warnings.append(f"{where} is not NAME=value, and is ignored.")
    return values, faults, warnings


def _lines(path: Path) -> list[str]:
    """Decode without a guess. Bytes that are not UTF-8 are kept, since a comment may hold them."""
    data = read_bytes(path, MAX_ENV_BYTES)
    if (encoding := json.detect_encoding(data)).startswith("utf-8"):
        data = _APPENDED_LINE.sub(
            lambda line: line[0].decode("utf-16-le", "replace").encode(), data
        )
        text = data.decode("utf-8", "surrogateescape")
    else:
        text = data.decode(encoding, "replace")
    return re.sub("[\0\ufeff\u200b]", "", text).splitlines()


def _setting_on(line: str) -> str | None:
    """Return the setting that a line is meant to set, however badly."""
    start = re.match(r"\s*(?:export\s+|set\s+|\$env:)?(\w+)", line, re.IGNORECASE)
    return start[1] if start and start[1] in _VARIABLES else None


def _saved_as_txt(path: Path) -> list[str]:
    """Warn of a file named .env.txt, since Notepad adds that ending and Explorer hides it."""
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
