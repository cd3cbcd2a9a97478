"""Opening a ledger so that its writer can still rename or delete it, as rotation does."""

import sys
from pathlib import Path
from typing import IO

if sys.platform == "win32":  # pragma: no cover
    import ctypes
    import msvcrt
    import os
    from ctypes import wintypes

    _GENERIC_READ = 0x8000_0000
    # Python's own `open` shares reading and writing, but not deleting, which a rename needs.
    _SHARE_READ_WRITE_DELETE = 0b111
    _OPEN_EXISTING = 3
    _INVALID_HANDLE = wintypes.HANDLE(-1).value
    _create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    _create_file.restype = wintypes.HANDLE

    def open_shared(path: Path) -> IO[bytes]:
        access = wintypes.DWORD(_GENERIC_READ)
        handle = _create_file(
            str(path), access, _SHARE_READ_WRITE_DELETE, None, _OPEN_EXISTING, 0, None
        )
        if handle == _INVALID_HANDLE:
            raise ctypes.WinError(ctypes.get_last_error())
        return os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT), "rb")

else:

    def open_shared(path: Path) -> IO[bytes]:
        return path.open("rb")
