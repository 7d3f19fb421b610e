"""Times leancd.BernoulliRBM beside scikit-learn's, and measures its memory. See docs/performance.md.

Each turn is a fresh process, whose time has the imports and the start of Java in it.
"""

import argparse
import gzip
import importlib
import json
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

LIBRARIES = {"scikit-learn": "sklearn.neural_network", "leancd": "leancd"}
CELLS = ("bits/float64", "bits/float32", "grey/float64", "grey/float32")


def pixels(file: Path) -> Any:
    return np.frombuffer(gzip.decompress(file.read_bytes()), np.uint8, offset=16).reshape(-1, 784)


def time_one(file: Path, library: str, cells: str, epochs: int) -> dict[str, float]:
    kind, dtype = cells.split("/")
    rows = (pixels(file) > 127 if kind == "bits" else pixels(file) / 255).astype(dtype)
    began = time.perf_counter()
    rbm = importlib.import_module(LIBRARIES[library]).BernoulliRBM(n_iter=epochs, random_state=1).fit(rows)
    fitted = time.perf_counter()
    rbm.transform(rows)
    transformed = time.perf_counter()
    return {"fit": fitted - began, "transform": transformed - fitted, "score": rbm.score_samples(rows).mean()}


def measure_one(file: Path, case: str) -> dict[str, float]:
    """The process's peak beyond an array of 600,000 rows, with Python's libraries and Java counted."""
    images = pixels(file)
    rows = np.tile(images if case in ("scale", "binarize") else (images > 127).view(np.uint8), (10, 1))
    del images
    leancd = importlib.import_module("leancd")
    options: dict[str, Any] = {"scale": {"scale": True}, "binarize": {"binarize": "threshold"}}
    rbm = leancd.BernoulliRBM(n_iter=1) if case == "BernoulliRBM" else leancd.RBM(n_iter=1, **options.get(case, {}))
    rbm.fit(rows)
    return {"MB": (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - rows.nbytes) / 1e6}


def fresh(*arguments: object) -> dict[str, float]:
    command = [sys.executable, __file__, *map(str, arguments)]
    return dict(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, help="MNIST's train-images-idx3-ubyte.gz")
    parser.add_argument("--cells", nargs="*", choices=CELLS, default=CELLS)
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--memory", action="store_true", help="measure memory, in place of time (on Linux)")
    parser.add_argument("--one", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.one and given.memory:
        print(json.dumps(measure_one(given.images, given.one)))
    elif given.one:
        print(json.dumps(time_one(given.images, given.one, given.cells[0], given.epochs), default=float))
    elif given.memory:
        for case in ("BernoulliRBM", "RBM", "binarize", "scale"):
            print(f"{case}: {fresh(given.images, '--memory', '--one', case)['MB']:.0f} MB", flush=True)
    else:
        for cells in given.cells:
            turns = [
                [fresh(given.images, "--one", name, "--cells", cells, "--epochs", given.epochs) for name in LIBRARIES]
                for _ in range(given.turns)
            ]
            for figure in ("fit", "transform", "score"):
                peer, own = (statistics.median(turn[side][figure] for turn in turns) for side in (0, 1))
                print(
                    f"{cells} {figure}: scikit-learn {peer:.2f}, leancd {own:.2f}, ratio {peer / own:.2f}", flush=True
                )


if __name__ == "__main__":
    main()
