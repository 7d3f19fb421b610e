"""The same data, settings and seed give the command line's bits, and the two share their files."""

import leancd
import numpy as np
import pandas as pd
import pytest
from leancd import DBM, DBN, RBM, BernoulliRBM, Data, RBMClassifier
from numpy.testing import assert_array_equal
from scipy import sparse

pytestmark = pytest.mark.filterwarnings("ignore::leancd.LCDWarning")
SMALL = {"n_iter": 4, "random_state": 7, "check_fit": False}
FLAGS = ("--epochs", 4, "--seed", 7)


def assert_same_model(fitted, folder):
    for own, theirs in zip(fitted.layers_, leancd.load(folder).layers_, strict=True):
        for part in range(3):
            assert_array_equal(own[part], theirs[part])


@pytest.fixture
def train(lcd, tmp_path):
    def run(rows, *flags):
        file = tmp_path / ("rows.csv" if isinstance(rows, pd.DataFrame) else "rows.npy")
        rows.to_csv(file, index=False) if isinstance(rows, pd.DataFrame) else np.save(file, rows)
        lcd("train", "--data", file, "--out", tmp_path / "run", *flags)
        return tmp_path / "run", file

    return run


def test_bits_with_the_default_trainer_and_all_that_follows(bits, train, lcd, tmp_path):
    run, file = train(bits, "--hidden", 30, *FLAGS)
    for rows in (sparse.coo_array(bits), pd.DataFrame(bits == 1), bits.tolist(), file, bits):
        rbm = RBM(30, **SMALL).fit(rows)
        assert_same_model(rbm, run)
    out = tmp_path / "out.npy"
    lcd("transform", run, "--data", file, "--out", out)
    assert_array_equal(rbm.transform(bits), np.load(out))
    lcd("sample", run, "--count", 50, "--seed", 2, "--out", out)
    assert_array_equal(rbm.sample(50, random_state=2), np.load(out))
    theirs = lcd("evaluate", run, "--data", file, "--method", "ais", "--temperatures", 100, "--seed", 7)
    rbm.set_params(settings={"ais.temperatures": 100})
    assert rbm.evaluate(bits, method="ais").per_row == theirs["log_likelihood"]
    assert rbm.check(bits).findings["samples"] == lcd("check", run, "--data", file, "--seed", 7)["findings"]["samples"]


def test_the_drop_in(bits, train):
    method = ["--trainer", "pcd", "-k", 1, "--step-size", "constant", "--momentum", 0, "--set", "centering=false"]
    defaults = ["--hidden", 256, "--batch", 10, "--rate", 0.1, "--set", "init.visible-bias=zero"]
    run, _ = train(bits / 2, *method, *defaults, *FLAGS)
    assert_same_model(BernoulliRBM(n_iter=4, random_state=7).fit(bits / 2).to_rbm(), run)


def test_measurements_with_gaps_weights_and_held_out_rows(train, lcd, tmp_path):
    rng = np.random.default_rng(0)
    rows = np.where(rng.random((200, 5)) < 0.05, np.nan, rng.normal(50, 4, (200, 5)))
    weights = rng.random(200) * 3
    np.save(tmp_path / "weights.npy", weights)
    more = ["--weight-file", tmp_path / "weights.npy", "--validation-fraction", 0.2, "--set", "l1=0.001"]
    run, file = train(rows, "--visible", "gaussian", "--hidden", 6, *more, *FLAGS)
    rbm = RBM(6, validation_fraction=0.2, settings={"l1": 0.001}, **SMALL).fit(rows, sample_weight=weights)
    assert_same_model(rbm, run)
    lcd("impute", run, "--data", file, "--seed", 7, "--out", tmp_path / "out.npy")
    assert_array_equal(rbm.impute(rows), np.load(tmp_path / "out.npy"))


def test_grey_levels_that_are_scaled(bits, train):
    rows = bits * np.random.default_rng(0).integers(256, size=bits.shape, dtype=np.uint8)
    run, _ = train(rows, "--scale", "--hidden", 6, *FLAGS)
    assert_same_model(RBM(6, scale=True, **SMALL).fit(rows), run)


def test_a_mixed_frame_and_its_samples(people, train, lcd, tmp_path):
    people.loc[people.index[::9], ["height", "job"]] = None
    run, _ = train(people, "--visible", "table", "--categories", "shift", "--hidden", 6, *FLAGS)
    rbm = RBM(6, **SMALL).fit(people)
    assert_same_model(rbm, run)
    rbm.save(tmp_path / "own.safetensors")
    given = ["--given", "age=41", "--count", 40, "--seed", 2, "--gaps"]
    lcd("sample", tmp_path / "own.safetensors", *given, "--out", tmp_path / "out.csv")
    theirs = pd.read_csv(tmp_path / "out.csv", parse_dates=["joined"])
    for model in (rbm, RBM.load(run)):
        own = model.sample(40, given={"age": 41}, gaps=True, random_state=2)
        pd.testing.assert_frame_equal(own.astype(str), theirs.astype(str))


def test_a_target(people, train, lcd, tmp_path):
    people = people.drop(columns="shift")
    run, file = train(people, "--visible", "table", "--target", "job", "--hidden", 6, *FLAGS)
    apart = RBMClassifier(6, **SMALL).fit(people.drop(columns="job"), people.job)
    for fitted in (apart, RBMClassifier(6, **SMALL).fit(people, "job")):
        assert_same_model(fitted, run)
    apart.save(tmp_path / "own.safetensors")
    theirs = lcd("predict", tmp_path / "own.safetensors", "--data", file, "--out", tmp_path / "out.csv")
    assert leancd.load(run).predict(people).tolist() == pd.read_csv(tmp_path / "out.csv").prediction.tolist()
    assert apart.score(file) == pytest.approx(1 - theirs["error"])
    assert apart.score(people, people.job) == pytest.approx(1 - theirs["error"])


@pytest.mark.parametrize("kind", [DBN, DBM])
def test_stacks(bits, train, kind):
    run, _ = train(bits, "--trainer", kind.__name__.lower(), "--hidden", "6,4", "--set", "layers.1.rate=0.2", *FLAGS)
    assert_same_model(kind((6, 4), settings={"layers": {1: {"rate": 0.2}}}, **SMALL).fit(bits), run)
    assert type(leancd.load(run)) is kind
    with pytest.raises(ValueError, match=f"open it with {kind.__name__}.load"):
        RBM.load(run)


def test_files_are_found_from_pythons_working_folder(tmp_path, monkeypatch):
    leancd.backend()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "family.fasta").write_text("".join(f">s{row}\n{'ACDE' if row % 2 else 'KLMN'}\n" for row in range(40)))
    (tmp_path / "one.fasta").write_text(">query\nAXDE\n")
    RBM(4, random_state=1, check_fit=False).fit("family.fasta").save("model.safetensors")
    rbm = RBM.load("model.safetensors")
    assert "".join(rbm.impute("one.fasta").iloc[0]) == "ACDE"
    assert rbm.transform(Data("family.fasta", rows=3)).shape == (3, 4)
