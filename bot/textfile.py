"""Reading a text file in whichever encoding an editor saved it."""

import codecs

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode_text(data: bytes) -> str:
    """Never fails: all that we parse is ASCII, so a wrong guess spoils only names and comments."""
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
    even_zeros, odd_zeros = data[::2].count(0), data[1::2].count(0)
    if max(even_zeros, odd_zeros) > len(data) // 8:
        return ["utf-16-be" if even_zeros > odd_zeros else "utf-16-le"]
    return ["utf-8-sig", "cp932"]
