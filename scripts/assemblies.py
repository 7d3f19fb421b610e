"""Makes a recording with known cell assemblies, or counts those that a model has found. Needs NumPy.

assemblies.py make frames.npz truth.npz --cells 1200 --assemblies 30 --size 40
assemblies.py count weights.npz truth.npz     # from: lcd export RUN --out weights.npz
"""

import argparse

import numpy as np

RESPONSE = 0.5
BACKGROUND = 0.01
MATCH = 0.8


def make(args: argparse.Namespace) -> None:
    """Assemblies may overlap. Each active one fires each of its cells with a chance of its own."""
    random = np.random.default_rng(args.seed)
    members = random.permuted(np.tile(np.arange(args.cells) < args.size, (args.assemblies, 1)), axis=1)
    active = random.random((args.frames, args.assemblies)) < args.activity
    silence = (1 - BACKGROUND) * (1 - RESPONSE) ** (active.astype(np.float32) @ members)
    np.savez_compressed(args.file, frames=random.random(silence.shape) > silence)
    np.savez_compressed(args.truth, members=members)


def count(args: argparse.Namespace) -> None:
    members = np.load(args.truth)["members"]
    best = np.corrcoef(members, np.load(args.file)["weights"].T)[: len(members), len(members) :].max(axis=1)
    print(
        f"{(best > MATCH).sum()} of {len(members)} assemblies have r > {MATCH}; the median r is {np.median(best):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["make", "count"])
    parser.add_argument("file")
    parser.add_argument("truth")
    parser.add_argument("--frames", type=int, default=3000)
    parser.add_argument("--cells", type=int, default=2000)
    parser.add_argument("--assemblies", type=int, default=20)
    parser.add_argument("--size", type=int, default=60, help="cells in an assembly")
    parser.add_argument("--activity", type=float, default=0.05, help="share of the frames in which one is active")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    (make if args.task == "make" else count)(args)


if __name__ == "__main__":
    main()
