import json
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def bits():
    """Noisy copies of three patterns."""
    rng = np.random.default_rng(0)
    patterns = np.eye(3, dtype=bool).repeat(4, axis=1)
    return (patterns[rng.integers(3, size=300)] ^ (rng.random((300, 12)) < 0.1)).astype(np.uint8)


@pytest.fixture
def people():
    """A column of each kind. The shift follows from the job."""
    rng = np.random.default_rng(1)
    job = rng.choice(["cook", "nurse", "clerk"], 400)
    return pd.DataFrame(
        {
            "age": rng.integers(18, 70, 400),
            "height": rng.normal(1.7, 0.1, 400).round(2),
            "job": job,
            "shift": pd.Categorical(np.where(job == "nurse", 3, 1)),
            "smokes": rng.random(400) < 0.3,
            "joined": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 900, 400), unit="D"),
        },
        index=np.arange(400) * 2 + 1000,
    )


@pytest.fixture(scope="session")
def lcd():
    """Runs the checkout's command line, and returns its JSON."""

    def run(*arguments):
        command = [ROOT / "lcd", *map(str, arguments), "--json", "--quiet"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
