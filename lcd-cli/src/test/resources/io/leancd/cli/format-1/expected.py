"""Writes each run's expected.csv from its model, by the formulas alone. Run it in this folder."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

SIGMA = 0.8


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def write(run, features, free_energy=None):
    columns = {f"h{unit + 1}": column for unit, column in enumerate(features.T)}
    if free_energy is not None:
        columns["free_energy"] = free_energy
    np.savetxt(f"{run}/expected.csv", np.column_stack(list(columns.values())), "%.6f", ",",
               header=",".join(columns), comments="")


table = np.loadtxt("table.csv", delimiter=",", skiprows=1, usecols=range(1, 5))
bits = 1.0 * (table > 4.5)
standard = (table - table.mean(axis=0)) / table.std(axis=0)
sequences = Path("family.fasta").read_text().split()[1::2]
one_hot = np.array([[1.0 * (site == letter) for site in s for letter in "ACGT-"] for s in sequences])

for run, v in {"binary": bits, "categorical": one_hot}.items():
    m = load_file(f"{run}/model.safetensors")
    x = v @ m["weights"] + m["hidden_bias"]
    write(run, sigmoid(x), -v @ m["visible_bias"] - np.logaddexp(0, x).sum(axis=1))

m = load_file("gaussian/model.safetensors")
x = standard / SIGMA**2 @ m["weights"] + m["hidden_bias"]
square = ((standard - m["visible_bias"]) ** 2).sum(axis=1) / (2 * SIGMA**2)
write("gaussian", sigmoid(x), square - np.logaddexp(0, x).sum(axis=1))

for run, feedback in {"dbn": 0, "dbm": 1}.items():
    m = load_file(f"{run}/model.safetensors")
    top = np.zeros((len(bits), 2))
    for _ in range(100):
        x = bits @ m["layers.0.weights"] + m["layers.0.hidden_bias"]
        middle = sigmoid(x + feedback * top @ m["layers.1.weights"].T)
        top = sigmoid(middle @ m["layers.1.weights"] + m["layers.1.hidden_bias"])
    write(run, top)
