"""Runs Java on another thread, so that this one can show progress and hear Ctrl-C."""

import json
import re
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

import jpype
from tqdm import tqdm

from ._jvm import java
from ._messages import LCDError, LCDWarning, Spelling, warn

T = TypeVar("T")

_SECONDS_BETWEEN_POLLS = 0.1
_SECONDS_BEFORE_BAR = 1

# Threads are used again, since each one stays known to Java.
_threads = ThreadPoolExecutor(max_workers=256, thread_name_prefix="leancd")


def run(
    job: Callable[[Any], T], spelling: Spelling | None = None, verbose: int | None = None, monitor: Any = None
) -> T:
    """Give ``job`` a Java monitor, pass on what that hears, and turn Java's exceptions into Python's.

    Java reads arrays in place, so the job must refer to each of them until it ends.
    """
    spelling = spelling or Spelling()
    monitor = java("python.internal.Listener")() if monitor is None else monitor
    display = _Display(spelling, verbose)
    future = _threads.submit(job, monitor)
    try:
        while not wait([future], _SECONDS_BETWEEN_POLLS).done:
            display.show(monitor)
        display.show(monitor)
    except BaseException:
        monitor.cancel()
        wait([future])
        raise
    finally:
        display.close()
    try:
        return future.result()
    except jpype.JException as failure:
        raise _translated(failure, spelling) from None


def _translated(failure: Any, spelling: Spelling) -> Exception:
    if isinstance(failure, java("java.lang.OutOfMemoryError")):
        return MemoryError("Java's heap is full; set JAVA_OPTS=-Xmx16g, say, before LCD is first used, or use less.")
    if not isinstance(failure, java("api.LcdException")):
        return LCDError(f"LCD failed unexpectedly:\n{failure.stacktrace()}")
    message = spelling(failure.getMessage())
    error = ValueError(message) if isinstance(failure, java("api.BadInputException")) else LCDError(message)
    if re.search(r"\b([Rr]ow|[Cc]olumn) \d", message):
        error.add_note("LCD counts rows and columns from 1.")
    return error


class _Display:
    def __init__(self, spelling: Spelling, verbose: int | None) -> None:
        self._spelling = spelling
        self._notes = bool(verbose)
        self._bars = _is_watched() if verbose is None else bool(verbose)
        self._first_bar = time.monotonic() + (0 if verbose else _SECONDS_BEFORE_BAR)
        self._bar: Any = None

    def show(self, monitor: Any) -> None:
        news = json.loads(str(monitor.news()))
        for note in news["notes"] if self._notes else ():
            tqdm.write(self._spelling(note), file=sys.stderr)
        if news["warnings"] and self._bar is not None:
            self._bar.clear()
        for warning in news["warnings"]:
            warn(LCDWarning(self._spelling(warning["message"]), warning["code"]))
        if self._bars and news["task"]:
            self._progress(news["task"], news["done"], news["total"])

    def _progress(self, task: str, done: int, total: int) -> None:
        if self._bar is not None and (task != self._bar.desc or done < self._bar.n or done == total):
            self.close()
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif done != total and time.monotonic() >= self._first_bar:
            self._bar = tqdm(desc=task, initial=done, total=total if total > 0 else None, leave=False, unit="")

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
