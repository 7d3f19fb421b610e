"""Loads the example trainer as a user would, and compares its chains with a tiny model's enumerated distribution."""

import itertools
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
PLUGIN = ["--plugins", str(ROOT / "examples/trainer-plugin/target")]
CHAINS = 4000
UNITS = 4

# Nearly all the mass is on 0000 and 1111, one part to three, and Gibbs steps do not cross between them.
WEIGHTS = np.full((UNITS, UNITS), 5.0)
HIDDEN_BIAS = np.full(UNITS, -10.0)
VISIBLE_BIAS = HIDDEN_BIAS + np.log(3) / UNITS


def lcd(command: str, *more: str) -> dict[str, Any]:
    line = [str(ROOT / "lcd"), *command.split(), *more, "--quiet", "--json"]
    result: dict[str, Any] = json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)
    return result


def train(out: str, options: str) -> str:
    lcd(f"train --data rows.npy --set report=false --out {out} {options}", *PLUGIN)
    return str(lcd(f"inspect {out}")["parameters_sha256"])


def shares_of_chains(run: str) -> Any:
    """The share of the run's coldest chains in each visible state, from its checkpoint."""
    content = Path(run, "checkpoint.safetensors").read_bytes()
    start = 8 + int.from_bytes(content[:8], "little")
    tensor = json.loads(content[8:start])["layers.0.chains.visible"]
    states = np.frombuffer(content[start:][slice(*tensor["data_offsets"])], "<i8")
    return np.bincount(states, minlength=2**UNITS) / CHAINS


def main() -> None:
    states = np.array(list(itertools.product([0, 1], repeat=UNITS)))[:, ::-1]
    weights = np.exp(states @ VISIBLE_BIAS + np.logaddexp(0, states @ WEIGHTS + HIDDEN_BIAS).sum(axis=1))
    truth = weights / weights.sum()
    np.savez("two-modes.npz", weights=WEIGHTS, visible_bias=VISIBLE_BIAS, hidden_bias=HIDDEN_BIAS)
    np.save("rows.npy", np.repeat(states[[0, -1]], 50, axis=0))
    lcd("import two-modes.npz --weight-rows visible --out two-modes.safetensors")

    still = f"--init two-modes.safetensors --rate 1e-30 --chains {CHAINS} -k 1 --batch 1 --epochs 3"
    distance = {}
    for trainer in ["tempering", "pcd"]:
        train(trainer, f"{still} --trainer {trainer}")
        distance[trainer] = float(np.abs(shares_of_chains(trainer) - truth).sum() / 2)
    print("Total variation from the enumerated distribution:", distance)
    # Four standard errors of a share of 1/4.
    assert distance["tempering"] < 4 * np.sqrt(0.25 * 0.75 / CHAINS) < distance["pcd"]

    for name, shape in [("one", "--hidden 4 --trainer"), ("two", "--hidden 4,3 --trainer dbn --set stack.trainer")]:
        options = f"{shape}=tempering --batch 10 --momentum 0.5 --step-size constant"
        whole = train(name, f"{options} --epochs 4 --threads 1")
        assert whole == train(f"{name}-threads", f"{options} --epochs 4 --threads 2")
    train("parts", "--hidden 4 --trainer tempering --batch 10 --momentum 0.5 --step-size constant --epochs 1")
    lcd("train --resume --out parts --epochs 4", *PLUGIN)
    assert lcd("inspect parts")["parameters_sha256"] == lcd("inspect one")["parameters_sha256"]
    print("It resumes to the same bits, and trains a stack.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
