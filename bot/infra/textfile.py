"""Read a file that a person has saved with some editor."""

import json
import re
from pathlib import Path

_CODE_PAGES = {"cp932": rb"[\x81-\x9f]|[\x80-\xff]{2}", "cp1252": rb"^[^\x87]*$"}
"""A code page is a candidate only for bytes that match its pattern. Left to choose freely,
charset-normalizer finds a kanji in "João", and reads the Shift-JIS of "①" as "‡@"."""


class TooLargeError(Exception):
    """The file has more bytes than the reader allows."""


def read_bytes(path: Path, most_bytes: int) -> bytes:
    """Read no further than the limit, so that a huge file is refused as quickly as any."""
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise TooLargeError
    return data


def guess_text(data: bytes) -> str:
    """Decode a record, in which a wrong guess of the code page can only misspell a name."""
    try:
        # Unicode needs no guess, and charset-normalizer misreads short UTF-8 such as "ミク♪".
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return _decode_code_page(data)


def _decode_code_page(data: bytes) -> str:
    from charset_normalizer import from_bytes

    pages = [page for page, sign in _CODE_PAGES.items() if re.search(sign, data)]
    # A record is not prose, so no language may be recognised in it.
    match = from_bytes(data, cp_isolation=pages, threshold=10, language_threshold=2).best()
    return data.decode(match.encoding if match else "cp1252", errors="replace")
