"""Trains one case with PyTorch or scikit-learn, and prints the seconds of an epoch.

Usage: peer.py CASE EPOCHS DATA_FOLDER. Imports, loading and two warm-up updates are not timed.
"""

import gzip
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from cases import BLAT, CASES, GENOME, PROTEIN, Case
from numpy.typing import NDArray

LETTERS = 21

Rows = NDArray[np.float32]


def cells(case: Case, folder: Path) -> NDArray[Any]:
    file = folder / case.file
    if case.file == GENOME:
        with ZipFile(file) as archive, archive.open(file.stem) as lines:
            calls = np.loadtxt(lines, dtype=str)[: case.rows, 2:].astype(np.uint8)
        shuffle = np.random.default_rng(0).permutation
        return calls if case.copies == 1 else np.hstack([shuffle(calls) for _ in range(case.copies)])
    if case.file in (PROTEIN, BLAT):
        text = gzip.decompress(file.read_bytes()).decode() if case.file == BLAT else file.read_text()
        aligned = (re.sub(r"[a-z.\s]", "", record.partition("\n")[2]) for record in text.split("\n>"))
        grid = np.array([list(re.sub("[BJOUXZ]", "-", letters)) for letters in aligned])
        return np.asarray(grid[:, :, None] == np.unique(grid)).reshape(len(grid), -1)
    with gzip.open(file) as idx:
        grey = np.frombuffer(idx.read()[16:], np.uint8).reshape(-1, 28 * 28)
    if case.visible == "gaussian":
        return np.asarray((grey - grey.mean(axis=0)) / grey.std(axis=0).clip(min=1))
    return grey < 128 if "--flip" in case.reading else grey >= 128


def sklearn_epoch(case: Case) -> Callable[[Rows], object]:
    from sklearn.neural_network import BernoulliRBM

    rbm = BernoulliRBM(n_components=case.hidden, learning_rate=case.rate, batch_size=case.batch, n_iter=1)
    return lambda rows: rbm.fit(rows)


def torch_epoch(case: Case, columns: int) -> Callable[[Rows], object]:
    import torch
    from torch.nn.functional import linear
    from torch_units import Binary, DoubleRelu, coins

    torch.set_grad_enabled(False)
    weights = torch.empty(columns, case.hidden).normal_(std=0.01)
    visible_bias = torch.zeros(columns)
    hidden_bias = torch.zeros(case.hidden)
    chains: list[torch.Tensor] = []
    units = DoubleRelu(case.hidden) if case.hidden_type == "drelu" else Binary()

    def up(visible: torch.Tensor) -> torch.Tensor:
        return linear(visible, weights.T, hidden_bias)

    def down(hidden: torch.Tensor) -> torch.Tensor:
        field = linear(hidden, weights, visible_bias)
        if case.visible == "binary":
            return coins(field.sigmoid_())
        if case.visible == "gaussian":
            return field.add_(torch.randn_like(field))
        cumulative = field.view(-1, LETTERS).softmax(dim=1).cumsum_(dim=1)
        chosen = torch.searchsorted(cumulative, torch.rand(len(cumulative), 1) * cumulative[:, -1:])
        return cumulative.zero_().scatter_(1, chosen, 1).view(field.shape)

    def update(data: torch.Tensor) -> None:
        units.take(up(data))
        positive = units.means(case.rate)
        hidden = chains.pop() if chains else units.draw()
        for _ in range(case.k):
            model = down(hidden)
            units.take(up(model))
            hidden = units.draw()
        negative = units.means(-case.rate)
        if case.trainer == "pcd":
            chains.append(hidden)
        for visible, means, rate in (data, positive, case.rate), (model, negative, -case.rate):
            weights.addmm_(visible.T, means, alpha=rate / case.batch)
            visible_bias.add_(visible.mean(dim=0), alpha=rate)
            hidden_bias.add_(means.mean(dim=0), alpha=rate)

    def epoch(rows: Rows) -> None:
        for batch in torch.from_numpy(rows).split(case.batch):
            update(batch)

    return epoch


def main(name: str, epochs: str, folder: str) -> None:
    case = CASES[name]
    rows = cells(case, Path(folder))[: case.rows].astype(np.float32)
    epoch = torch_epoch(case, rows.shape[1]) if case.peer == "torch" else sklearn_epoch(case)
    epoch(rows[: 2 * case.batch])
    began = time.perf_counter()
    for _ in range(int(epochs)):
        epoch(rows)
    print((time.perf_counter() - began) / int(epochs))


if __name__ == "__main__":
    main(*sys.argv[1:])
