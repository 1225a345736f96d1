"""Running asyncio tasks that wait for the player in a thread."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Thread
from typing import Any


async def interruptible(main: Awaitable[int]) -> int:
    loop = asyncio.get_running_loop()
    loop.set_default_executor(DaemonExecutor())
    # Raised in the midst of asyncio's own code, Ctrl-C can leave a task that never ends.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        with suppress(NotImplementedError):  # on Windows
            loop.add_signal_handler(signal.SIGINT, interrupt)
    return await main


def interrupt() -> None:
    raise KeyboardInterrupt


class DaemonExecutor(ThreadPoolExecutor):
    """Python waits at exit for the threads of its own executors, but not for these."""

    def submit(
        self, function: Callable[..., Any], /, *arguments: Any, **options: Any
    ) -> Future[Any]:
        future: Future[Any] = Future()

        def work() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(function(*arguments, **options))
                except Exception as error:
                    future.set_exception(error)

        Thread(target=work, daemon=True).start()
        return future
