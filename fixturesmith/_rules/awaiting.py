"""Running an async rule to its end."""

import inspect
from collections.abc import AsyncIterator
from typing import Any


def awaited(value: Any) -> Any:
    """The result of an awaitable, or the items of an async iterator. Any other value as it is."""
    if not (inspect.isawaitable(value) or isinstance(value, AsyncIterator)):
        return value
    import asyncio
    from concurrent.futures import ThreadPoolExecutor, wait

    async def result() -> Any:
        if isinstance(value, AsyncIterator):
            return [item async for item in value]
        return await value

    def run() -> Any:
        # With a factory, the runner leaves the thread's own event loop alone.
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            return runner.run(result())

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return run()
    # In a notebook or an async test, this thread's loop is busy with our caller.
    pool = ThreadPoolExecutor(1)
    try:
        future = pool.submit(run)
        while not future.done():
            wait([future], timeout=0.1)  # in steps, so that the watchdog can end the wait
        return future.result()
    finally:
        pool.shutdown(wait=False)
