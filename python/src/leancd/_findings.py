"""What LCD says of a model."""

import html
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from ._jvm import from_java
from ._messages import LCDWarning, Spelling
from ._model import PathLike


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check found. Tests can show that a model is wrong, and never that it is right."""

    summary: str
    warnings: tuple[LCDWarning, ...]
    """The faults, each with a ``code`` and a remedy."""

    findings: dict[str, str]
    """What each test showed, in words."""

    figures: dict[str, Any]
    """The same as numbers, under the names that ``lcd check --json`` gives them."""

    @classmethod
    def _of(cls, verdict: Any, spelling: Spelling) -> Self:
        return cls(
            str(verdict.summary()),
            tuple(LCDWarning(spelling(fault["message"]), fault["code"]) for fault in from_java(verdict.warnings())),
            {topic: spelling(words) for topic, words in from_java(verdict.findings()).items()},
            from_java(verdict.figures()),
        )

    @property
    def sound(self) -> bool:
        """Whether no test found a fault."""
        return not self.warnings

    def __repr__(self) -> str:
        parts = [*((fault.code, str(fault)) for fault in self.warnings), *self.findings.items()]
        wrapped = (textwrap.fill(f"{topic}: {words}", 100, subsequent_indent="  ") for topic, words in parts)
        return "\n\n".join([self.summary, *wrapped])


@dataclass(frozen=True, repr=False)
class Report:
    """The page that ``lcd train`` writes. As the last expression of a notebook's cell, it shows itself."""

    html: str
    verdict: Verdict

    def save(self, path: PathLike) -> None:
        """Write the page, which needs no other file."""
        Path(path).write_text(self.html, encoding="utf-8")

    def __repr__(self) -> str:
        return f"<Report: {self.verdict.summary}>"

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and the notebook's apart.
        return (
            '<iframe title="LCD report" sandbox="allow-scripts" style="width: 100%; height: 50em; border: 0" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )


@dataclass(frozen=True)
class Likelihood:
    """The mean log-likelihood of some rows in nats, with how it was found. A density is in the data's own units."""

    per_row: float
    interval: tuple[float, float]
    """The 95% interval that the uncertainty of log Z gives."""

    log_z: float
    method: str
    is_lower_bound: bool
    """True for a stack."""

    @classmethod
    def _of(cls, found: Any, log_jacobian: float) -> Self:
        mean = found.perRow()
        value, lower, upper = (float(end) + log_jacobian for end in (mean.value(), mean.lower(), mean.upper()))
        return cls(value, (lower, upper), float(found.logZ().value()), str(mean.method()), bool(found.isLowerBound()))
