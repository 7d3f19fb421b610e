"""Times LCD and its peers in turn, and prints the median seconds of an epoch.

Needs NumPy, PyTorch and scikit-learn, and an otherwise idle machine: see docs/performance.md.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

import numpy as np
from cases import CASES, Case
from peer import cells

HERE = Path(__file__).resolve().parent
LCD = HERE.parent.parent / "lcd"
PLAIN_GRADIENT = "--momentum 0 --set centering=false --step-size constant"


def lcd_seconds(case: Case, folder: Path) -> float:
    """The mean of all epochs, so the JIT's warm-up counts."""
    flags = (
        f"{case.reading} --rows {case.rows} --visible {case.visible} --hidden {case.hidden} --trainer {case.trainer}"
        f" -k {case.k} --batch {case.batch} --rate {case.rate} --epochs {case.epochs} {PLAIN_GRADIENT}"
        f" --hidden-type {case.hidden_type} --sigma 1 --set report=false --quiet"
    )
    with tempfile.TemporaryDirectory() as scratch:
        data, out = folder / case.file, Path(scratch, "run")
        if case.copies > 1:
            data = Path(scratch, "wide.npy")
            np.save(data, cells(case, folder))
        subprocess.run(
            [str(LCD), "train", "--data", str(data), "--out", str(out), *flags.split()],
            env={"JAVA_OPTS": "-Xmx512m", **os.environ},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        with open(out / "metrics.jsonl") as metrics:
            return mean(float(json.loads(line)["seconds"]) for line in metrics)


def peer_seconds(name: str, epochs: int, folder: Path) -> float:
    """In a process of its own, so that no idle thread of a peer spins while LCD runs."""
    return float(subprocess.check_output([sys.executable, "-B", HERE / "peer.py", name, str(epochs), folder]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the data files named in cases.py")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--peer-epochs", type=int, help="to save time: a peer's epochs all cost the same")
    args = parser.parse_args()
    for name in args.cases:
        case = CASES[name]
        if not (args.folder / case.file).is_file():
            print(f"{name:14} skipped: there is no {args.folder / case.file}")
            continue
        turns = [
            (lcd_seconds(case, args.folder), peer_seconds(name, args.peer_epochs or case.epochs, args.folder))
            for _ in range(args.turns)
        ]
        ours = median(turn[0] for turn in turns)
        theirs = median(turn[1] for turn in turns)
        print(f"{name:14} LCD {ours:.3f} s, {case.peer} {theirs:.3f} s: {theirs / ours:.1f} times as fast", flush=True)


if __name__ == "__main__":
    main()
