import itertools
import pickle

import numpy as np
import pytest
from leancd import DBN, RBM, RBMClassifier
from scipy.integrate import trapezoid
from scipy.special import logsumexp

STATES = np.array(list(itertools.product([-1, 1], repeat=5)))


@pytest.fixture(scope="module")
def spins():
    rng = np.random.default_rng(0)
    return (rng.choice([-1, 1], (400, 1), p=[0.3, 0.7]) * rng.choice([-1, 1], (400, 5), p=[0.15, 0.85])).astype(np.int8)


@pytest.mark.parametrize("kind", ["gaussian", "relu", "drelu"])
def test_scores_and_features_are_the_integrals_over_the_potential(spins, kind):
    rbm = pickle.loads(pickle.dumps(RBM(3, hidden_type=kind, check_fit=False, random_state=1).fit(spins)))
    own, bits = rbm.potential_, (STATES + 1) / 2
    h = np.linspace(0 if kind == "relu" else -20, 20, 20001)[:, None, None]
    gamma = np.where(h > 0, own["gamma_plus"], own["gamma_minus"]) if kind == "drelu" else own["gamma"]
    inputs = bits @ rbm.components_.T + rbm.intercept_hidden_
    density = np.exp(h * inputs - gamma * h**2 / 2 - own.get("delta", 0) * abs(h))
    mass = trapezoid(density, h, axis=0)
    weights = bits @ rbm.intercept_visible_ + np.log(mass).sum(axis=1)

    np.testing.assert_allclose(rbm.transform(STATES), trapezoid(h * density, h, axis=0) / mass, atol=1e-4)
    np.testing.assert_allclose(rbm.score_samples(STATES), weights - logsumexp(weights), atol=1e-4)


def test_spins_need_no_parameter_and_come_back_as_spins(spins, tmp_path):
    rbm = RBM(2, symmetric=True, check_fit=False, random_state=1).fit(spins)
    rbm.export(tmp_path / "spins.npz", spins=True)
    exported = np.load(tmp_path / "spins.npz")
    weights = np.log(np.cosh(STATES @ exported["weights"])).sum(axis=1)

    assert set(np.unique(rbm.sample(50))) == {-1, 1}
    np.testing.assert_allclose(rbm.score_samples(STATES), weights - logsumexp(weights), atol=1e-4)
    np.testing.assert_allclose(np.r_[exported["visible_bias"], exported["hidden_bias"]], 0, atol=1e-6)


def test_a_classifier_takes_continuous_units(spins):
    agree = spins[:, 0] == spins[:, 1]
    assert (
        RBMClassifier(8, hidden_type="drelu", check_fit=False, random_state=1).fit(spins, agree).score(spins, agree)
        > 0.95
    )


def test_refusals_name_the_parameter(spins):
    with pytest.raises(ValueError, match=r"hidden_type='relu'.* unbounded"):
        RBM(2, hidden_type="relu").fit(spins + np.linspace(0.1, 0.9, 5))
    with pytest.raises(ValueError, match="hidden_type='relu' is for an RBM"):
        DBN((3, 2), hidden_type="relu").fit(spins)
