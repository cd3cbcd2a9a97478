"""Guesses the legacy code page of text that is not UTF-8."""


def guess_code_page(sample: bytes) -> str | None:
    from charset_normalizer import from_bytes

    if sum(byte > 127 for byte in sample) < len(sample) / 10:
        return "cp1252"
    best = from_bytes(sample).best()
    return best.encoding if best else None
