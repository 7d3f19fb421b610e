"""LCD's errors and warnings, in Python's words."""

import inspect
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field

_SETTING = re.compile(r"`([a-z][a-z0-9.-]*)(?:=([^`]+))?`")
_QUOTED = re.compile(r"(?:[Ss]etting |(?<=but )|(?<=leave ))'([a-z][a-z0-9.-]*)'")
_CALL = re.compile(r"`([\w.]+)\(([\w-]*)\)`")
_CALLS = {
    "knownSettings": "leancd.known_settings()",
    "Check.judge": "check(X)",
    "Evaluation.logLikelihood": "evaluate(X)",
    "Model.of": "the command 'lcd import'",
    "Reference.find": "its name",
    "NamedSets.fetch": r"leancd.fetch('\2')",
}


class LCDError(RuntimeError):
    """A failure that is not the input's fault, such as a training that diverged. Bad input is a ``ValueError``."""


class LCDWarning(UserWarning):
    """Something to act on, with its remedy. Its ``code`` stays the same from release to release."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


def warn(warning: LCDWarning) -> None:
    """Warn at the first line of the stack that is neither ours nor one of scikit-learn's wrappers."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__name__", "").startswith(("leancd.", "sklearn.")):
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, stacklevel=level)


@dataclass(frozen=True)
class Spelling:
    """Turns the settings that a message names into what a user would type."""

    names: Mapping[str, str] = field(default_factory=dict)
    """The parameter or keyword for each key that has one."""

    later_data: bool = False
    """Whether the rows are for a fitted model, and so have their options in a ``Data``."""

    def __call__(self, message: str) -> str:
        message = _CALL.sub(lambda call: call.expand(_CALLS.get(call[1], r"\g<0>")), str(message))
        message = _QUOTED.sub(lambda key: self.names.get(key[1], key[0]), message)
        return _SETTING.sub(lambda setting: self._setting(setting[1], setting[2]), message)

    def _setting(self, key: str, value: str | None) -> str:
        literal = "..." if value is None else _literal(value)
        if self.later_data and key.startswith("data.") and not key.startswith("data.validation"):
            return f"Data(X, {key.removeprefix('data.').replace('-', '_')}={literal})"
        if key in self.names:
            return self.names[key] if value is None else f"{self.names[key]}={literal}"
        return f"settings[{key!r}]" if value is None else f"settings={{{key!r}: {literal}}}"


def _literal(value: str) -> str:
    if value in ("true", "false"):
        return value.title()
    return value if re.fullmatch(r"-?\d+(\.\d+)?", value) else repr(value)
