"""Runs the NumPy lines of docs/using-models.md on rows of every type, and compares them with LCD's results."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
TYPES = ["bool", "uint8", "uint16", "uint64", "int8", "int64", "float16", "float32", "float64"]


def lcd(command: str) -> None:
    subprocess.run([str(ROOT / "lcd"), *command.split(), "--quiet"], check=True, stdout=subprocess.DEVNULL)


def load_file(path: str) -> dict[str, Any]:
    """Stands in for the package safetensors, which Debian lacks."""
    content = Path(path).read_bytes()
    start = 8 + int.from_bytes(content[:8], "little")
    return {
        name: np.frombuffer(content[start:][slice(*tensor["data_offsets"])], "<f4").reshape(tensor["shape"])
        for name, tensor in json.loads(content[8:start]).items()
        if name != "__metadata__"
    }


def main() -> None:
    sys.modules["safetensors.numpy"] = ModuleType("safetensors.numpy")
    vars(sys.modules["safetensors.numpy"])["load_file"] = load_file
    lines = re.findall(r"```python\n(.*?)```", (ROOT / "docs/using-models.md").read_text("utf-8"), re.DOTALL)[0]
    rows = np.random.default_rng(1).random((200, 12)) < np.linspace(0.1, 0.9, 12)
    np.save("rows.npy", rows)
    lcd("train --data rows.npy --hidden 4 --set report=false --out runs/mnist")
    lcd("transform runs/mnist --data rows.npy --out features.npy")
    lcd("score runs/mnist --data rows.npy --out scores.npy")
    for kind in TYPES:
        np.save("rows.npy", rows.astype(kind))
        found: dict[str, Any] = {}
        exec(lines, found)
        np.testing.assert_allclose(found["features"], np.load("features.npy"), atol=1e-4, err_msg=kind)
        np.testing.assert_allclose(found["free_energy"], np.load("scores.npy")[:, 0], atol=1e-4, err_msg=kind)
    print("The lines agree with LCD for", ", ".join(TYPES))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
