"""The methods that show what a fitted model has learnt."""

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ._base import Estimator
from ._jobs import run
from ._jvm import from_java, java, java_path, to_java
from ._model import PathLike
from ._using import Use

_STRONGEST = 8


class Interpreting(Estimator):
    def hidden_units(self, X: Any, sample_weight: Any = None) -> pd.DataFrame:
        """Describe the lowest hidden units, the most important first, as judged on the rows ``X``.

        ``importance`` is what a unit's state tells of a row, in bits. ``activity`` is its mean state,
        and ``strongest`` has its largest weights by name, in the zero-sum gauge. The index is h1, h2 and so on.
        """
        source, names = self._later(X), self._model.unit_names

        def describe(use: Use) -> pd.DataFrame:
            units = use.hidden_units(source, sample_weight)
            order = list(from_java(units.byImportance()))
            strongest = [(units.weights(unit), from_java(units.strongest(unit, _STRONGEST))) for unit in order]
            columns = {
                "importance": np.array(units.importance())[order],
                "activity": np.array(units.activity())[order],
                "strongest": [{names[at]: float(weights[at]) for at in places} for weights, places in strongest],
            }
            return pd.DataFrame(columns, [f"h{unit + 1}" for unit in order])

        return self._use(describe)

    def contacts(self, X: Any, sample_weight: Any = None, *, min_distance: int = 1) -> pd.DataFrame:
        """Rank an RBM's pairs of columns by their couplings near the rows ``X``, as ``lcd contacts`` does.

        The columns are ``i``, ``j`` and ``score``. Sites count from 1, and ``j - i`` is at least ``min_distance``.
        """
        source, sites = self._later(X), self._model.preprocessing.sites()

        def rank(use: Use) -> pd.DataFrame:
            pairs = use.contacts(source, sample_weight).ranked(sites, min_distance)
            table = np.array(java("python.internal.Results").pairs(pairs, sites)).reshape(-1, 3)
            return pd.DataFrame(table, columns=["i", "j", "score"]).astype({"i": int, "j": int})

        return self._use(rank)

    def couplings(self, X: Any, sample_weight: Any = None) -> pd.DataFrame:
        """Compute the couplings behind ``contacts``, with a row and a column for each visible unit."""
        source = self._later(X)

        def gather(use: Use) -> pd.DataFrame:
            contacts = use.contacts(source, sample_weight)
            names = self._model.unit_names[: contacts.units()]
            return pd.DataFrame(np.array([contacts.couplings(unit) for unit in range(len(names))]), names, names)

        return self._use(gather)

    def score_mutations(
        self, X: Any, reference: str | int | PathLike, mutations: Iterable[str] | PathLike | None = None
    ) -> "pd.Series[float]":
        """Compute log P(mutant) - log P(reference) for mutants such as ``"A103W"`` or ``"A103W:E106K"``.

        Parameters
        ----------
        X : the alignment
        reference : str, int or path
            A sequence's name, its row from 0, or a file of that one sequence. Mutants go by its residue numbers.
        mutations : list, Series or path of a table, optional
            Every single mutant unless given. A Series lends the result its index, which otherwise has the names.
            A mutant outside the model gets NaN, and a wrong first letter is an error.
        """
        source = self._later(X)

        def score(use: Use) -> "pd.Series[float]":
            wild_type, kind = use.reference(source, reference), java("datasets.Mutations")
            if mutations is None:
                mutants = kind.singlesOf(wild_type)
            elif isinstance(mutations, str | os.PathLike):
                mutants = kind.read(java_path(mutations))
            else:
                mutants = kind.of(to_java(["" if pd.isna(name) else str(name) for name in mutations]))
            index = mutations.index if isinstance(mutations, pd.Series) else from_java(mutants.names())
            return pd.Series(use.log_odds(mutants, wild_type), index, name="log_odds")

        return self._use(score)

    def export(self, path: PathLike, *, zero_sum: bool = False, spins: bool = False) -> None:
        """Write the weights and biases with the columns' names, to an .npz or a .csv file, as ``lcd export`` does."""
        export = java("datasets.Export").of(self._model.java)

        def write(_: Any) -> None:
            gauged = export.inZeroSumGauge() if zero_sum else export
            (gauged.inSpins() if spins else gauged).write(java_path(path))

        run(write)
