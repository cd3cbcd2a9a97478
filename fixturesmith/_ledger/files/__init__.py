"""From a path to lines of UTF-8: `snapshot`, then `unpacking`, `encodings` and `lines`."""
