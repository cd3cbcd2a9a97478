"""Windows has no process groups to kill. A job object does that work."""

import ctypes
import sys

_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000
# JOBOBJECT_EXTENDED_LIMIT_INFORMATION in 32-bit words, and the place of its LimitFlags.
_WORDS = 36 if sys.maxsize > 2**32 else 28
_LIMIT_FLAGS = 4


def end_children_with_this_process() -> None:
    """A child that a test leaves running would keep its files open, and so undeletable."""
    if sys.platform == "win32":  # pragma: no cover
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        # The handle stays open until this process ends, however it ends.
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * _WORDS)()
        limits[_LIMIT_FLAGS] = _KILL_ON_JOB_CLOSE
        kernel.SetInformationJobObject(job, _EXTENDED_LIMIT_INFORMATION, limits, 4 * _WORDS)
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))  # -1 is the current process
