"""Finds Java, and starts it on first use."""

import contextlib
import faulthandler
import json
import os
import re
import shlex
import shutil
import sys
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import jpype
import numpy as np

from ._messages import LCDError

_JARS = Path(__file__).parent / "jars"
_OLDEST_JAVA = 17
_HUGE_PAGES = Path("/sys/kernel/mm/transparent_hugepage/enabled")
_LIBRARIES = ("lib/server/libjvm.so", "lib/server/libjvm.dylib", "bin/server/jvm.dll")

_starting = threading.Lock()
_owner: int | None = None


def java(name: str) -> Any:
    """A class, by its full name or by its name under ``io.leancd``."""
    start()
    return _class(name)


@cache
def _class(name: str) -> Any:
    return jpype.JClass(name if name.startswith("java.") else f"io.leancd.{name}")


def to_java(value: object) -> Any:
    """Copy lists and dicts of plain values in one call."""
    return java("python.internal.Json").read(json.dumps(value, default=_plain))


def from_java(value: Any) -> Any:
    return json.loads(str(java("python.internal.Json").write(value)))


def java_path(path: str | os.PathLike[str]) -> Any:
    """Absolute, since Java does not follow Python from one working folder to another."""
    return java("java.nio.file.Paths").get(str(Path(path).expanduser().absolute()))


def located(name: str | os.PathLike[str]) -> str:
    """The same for what may also name a data set or a variable, which stays as it is."""
    file = Path(name).expanduser()
    return os.fspath(name) if re.fullmatch(r"[\w:-]*", os.fspath(name)) and not file.is_file() else str(file.absolute())


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    return list(value) if isinstance(value, range) else str(value)


def start() -> None:
    global _owner
    if _owner is None:
        with _starting:
            if _owner is None:
                _start()
                _owner = os.getpid()
    if _owner != os.getpid():
        raise LCDError(
            "Java does not survive a fork, and this process was forked after LCD had started it; use joblib's "
            "default backend, or multiprocessing.get_context('spawn')."
        )


def _start() -> None:
    jars = sorted(str(jar) for jar in _JARS.glob("*.jar"))
    if jpype.isJVMStarted():
        if jpype.getJVMVersion()[0] < _OLDEST_JAVA:
            raise LCDError(f"Another library has started a Java older than {_OLDEST_JAVA}; set JAVA_HOME to a newer.")
        for jar in jars:
            jpype.addClassPath(jar)
    else:
        # Java handles SIGSEGV in its normal work. Turned off later, as pytest does, this would remove that handler.
        faulthandler.disable()
        jpype.startJVM(*_options(), jvmpath=_library(), classpath=[*jars, jpype.getClassPath()], interrupt=False)
    # --add-modules would print a warning that has no switch. If this fails, the engine says that it is slow.
    with contextlib.suppress(TypeError, AttributeError, jpype.JException):
        jpype.JClass("jdk.internal.module.Modules").loadModule("jdk.incubator.vector")


def _options() -> list[str]:
    options = [line for line in (_JARS / "jvm.options").read_text().splitlines() if line.startswith("-")]
    # With -Xrs, Java leaves Ctrl-C and the other signals to Python.
    options += ["-Xrs", "-Djava.awt.headless=true", "--enable-native-access=ALL-UNNAMED"]
    # Java cuts the stack of Python's main thread to that of its own, which is too little for h5py's LZF and others.
    options.append("-Xss8m")
    if _HUGE_PAGES.is_file() and "[madvise]" in _HUGE_PAGES.read_text():
        options.append("-XX:+UseTransparentHugePages")
    given = os.environ.get("JAVA_OPTS", "")
    if not re.search(r"-XX:\+Use\w+GC", given + os.environ.get("JAVA_TOOL_OPTIONS", "")):
        # The heap stays near what is in use, since Java shares the process with the user's arrays.
        options += ["-XX:+UseSerialGC", "-Xms96m", "-Xmn32m", "-XX:MinHeapFreeRatio=20"]
    return options + shlex.split(given)


def _library() -> Path:
    too_old = []
    for home in _homes():
        library = next((home / name for name in _LIBRARIES if (home / name).is_file()), None)
        if library is None:
            continue
        release = (home / "release").read_text() if (home / "release").is_file() else ""
        version = re.search(r'JAVA_VERSION="(\d+)', release)
        if version is None or int(version[1]) >= _OLDEST_JAVA:
            return library
        too_old.append(str(home))
    raise LCDError(
        f"LCD needs Java {_OLDEST_JAVA} or later, and found "
        + (f"only an older one, in {too_old[0]}" if too_old else "none")
        + ". Install it with 'conda install -c conda-forge openjdk', 'apt install default-jre-headless' or "
        "'brew install openjdk', or from https://adoptium.net. If it is installed, set JAVA_HOME to its folder."
    )


def _homes() -> Iterator[Path]:
    if os.environ.get("JAVA_HOME"):
        yield Path(os.environ["JAVA_HOME"])
    # Conda's, which a notebook's kernel has to find without the environment being activated.
    yield Path(sys.prefix, "lib/jvm")
    yield Path(sys.prefix, "Library/lib/jvm")
    if command := shutil.which("java"):
        yield Path(command).resolve().parent.parent
    with contextlib.suppress(jpype.JVMNotFoundException, jpype.JVMNotSupportedException):
        yield from Path(jpype.getDefaultJVMPath()).parents
