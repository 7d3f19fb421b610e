import pickle

import numpy as np
import pytest
from leancd import RBM, RBMClassifier, Tuner
from sklearn.base import clone
from sklearn.exceptions import NotFittedError


def small(**options):
    return Tuner(RBM(4, n_iter=150, random_state=1), trials=2, vary={"learning_rate": [1e-5, 0.3]}, **options)


def test_the_best_estimator_is_fitted_and_its_parameters_repeat_it(bits):
    tuner = small().fit(bits)
    assert tuner.best_params_ == {"learning_rate": 0.3, "n_iter": 150}
    assert list(tuner.trials_["learning_rate"]) == [0.3, 1e-5]
    assert tuner.estimator.get_params() == small().estimator.get_params()
    np.testing.assert_array_equal(clone(tuner.best_estimator_).fit(bits).components_, tuner.components_)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(tuner)).transform(bits), tuner.transform(bits))


def test_it_finds_what_the_command_line_does(bits, lcd, tmp_path):
    np.save(tmp_path / "bits.npy", bits)
    flags = ["--hidden", 4, "--epochs", 150, "--seed", 1, "--trials", 2, "--vary", "rate=1e-5,0.3"]
    found = lcd("tune", "--data", tmp_path / "bits.npy", "--out", tmp_path / "command", *flags)
    tuner = small(folder=tmp_path / "python").fit(bits)
    assert tuner.best_score_ == found["best"]["log_likelihood"]
    assert lcd("inspect", tmp_path / "python" / "model.safetensors")["parameters_sha256"] == found["parameters_sha256"]


def test_a_classifier_is_ranked_by_its_accuracy(people):
    inputs, jobs = people[["shift", "smokes"]], people["job"] == "nurse"
    tuner = Tuner(RBMClassifier(random_state=1), trials=1, vary={"n_components": [8]})
    assert tuner.fit(inputs, jobs).best_score_ == 1
    assert tuner.score(inputs, jobs) == 1


def test_mistakes_are_named_in_the_words_of_python(bits):
    with pytest.raises(NotFittedError):
        small().transform(bits)
    with pytest.raises(ValueError, match=r"minutes.*trials"):
        small(minutes=1).fit(bits)
    with pytest.raises(ValueError, match="learning_rate"):
        Tuner(RBM(), vary={"learning_rate": "1..0.1"}).fit(bits)
