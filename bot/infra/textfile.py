"""Reading a text file in whichever encoding an editor saved it."""

import codecs
import re
from pathlib import Path

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class TooLargeError(Exception):
    """The file has more bytes than the reader allows."""


def read_text(path: Path, most_bytes: int) -> str:
    """Reads no further than the limit, so that a huge file is refused as quickly as any."""
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise TooLargeError
    return decode_text(data)


def decode_text(data: bytes) -> str:
    """Never fails: a wrong guess can spoil only names, paths and comments."""
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("cp1252", errors="replace")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return [encoding]
    if 0 in data[:2]:  # Every file that we read begins with an ASCII character.
        return ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    # Shift-JIS would also accept "José\", but its kana and common kanji begin with these bytes.
    return ["utf-8-sig", "cp932"] if re.search(rb"[\x81-\x9f]", data) else ["utf-8-sig"]
