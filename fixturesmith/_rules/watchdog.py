"""Stopping a rule that hangs, in the thread that called it."""

import ctypes
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic  # by name, since a replayed test may patch `time.monotonic`

_TICK = 0.1


class Hung(BaseException):
    """Raised inside a rule. It is no Exception, so that the rule's own `except` lets it by."""


class Watchdog:
    """Raises Hung in a call that is still running at its deadline."""

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        # By `time.monotonic`; None between calls.
        self.deadline: float | None = None

    def is_overdue(self) -> bool:
        deadline = self.deadline
        return deadline is not None and monotonic() > deadline

    @contextmanager
    def watching(self) -> Iterator[None]:
        with self._by_alarm() if _alarm_is_free() else self._by_thread():
            yield

    @contextmanager
    def _by_alarm(self) -> Iterator[None]:
        """A signal also ends a sleep or a runaway pattern."""

        def on_alarm(*_: object) -> None:
            if self.is_overdue():
                raise Hung

        earlier = signal.signal(signal.SIGALRM, on_alarm)
        signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, earlier)

    @contextmanager
    def _by_thread(self) -> Iterator[None]:
        """This works everywhere, but takes effect only when the rule next runs Python code."""
        caller, done = ctypes.c_ulong(threading.get_ident()), threading.Event()

        def watch() -> None:
            while not done.wait(_TICK):
                if self.is_overdue():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(Hung))

        thread = threading.Thread(target=watch, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


def _alarm_is_free() -> bool:
    return (
        hasattr(signal, "setitimer")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is not None
        and signal.getitimer(signal.ITIMER_REAL)[0] == 0
    )
