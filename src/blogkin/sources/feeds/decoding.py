"""Bytes to text."""

from blogkin.errors import InputError


def decode_text(data: bytes, origin: str, encoding: str | None) -> str:
    import chardet

    encoding = encoding or chardet.detect(data)["encoding"] or "utf-8"
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise InputError(f"{origin}: damaged, or not {encoding} text. Give --encoding.") from None
