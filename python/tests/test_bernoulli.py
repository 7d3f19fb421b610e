import pickle

import numpy as np
import pytest
from leancd import BernoulliRBM, LCDWarning, _buffers
from scipy import sparse
from scipy.special import expit
from sklearn import neural_network

ATTRIBUTES = ("components_", "intercept_hidden_", "intercept_visible_")


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix, sparse.csc_array])
def test_with_scikit_learns_weights_it_gives_scikit_learns_numbers(bits, form):
    rows = bits * np.random.default_rng(0).random(bits.shape)
    theirs = neural_network.BernoulliRBM(5, random_state=0).fit(rows)
    ours = BernoulliRBM(5, random_state=0)
    for name in ATTRIBUTES:
        setattr(ours, name, getattr(theirs, name))
    np.testing.assert_allclose(ours.transform(form(rows)), theirs.transform(rows), atol=1e-6)
    np.testing.assert_allclose(ours.score_samples(form(rows)), theirs.score_samples(rows), atol=1e-3)


def test_weights_that_are_changed_in_place_are_used(bits):
    rbm = BernoulliRBM(3, n_iter=1, random_state=0).fit(bits)
    rbm.components_[0] = 0
    np.testing.assert_allclose(rbm.transform(bits)[:, 0], expit(rbm.intercept_hidden_[0]), atol=1e-6)


def test_gibbs_draws_from_the_exact_transition():
    rbm = BernoulliRBM(1, random_state=0)
    rbm.components_, rbm.intercept_hidden_, rbm.intercept_visible_ = np.array([[3.0, -2]]), -np.ones(1), -np.ones(2)
    hidden = expit(3 - 1)
    expected = hidden * expit([3 - 1, -2 - 1]) + (1 - hidden) * expit(-1)
    np.testing.assert_allclose(rbm.gibbs(np.tile([1, 0], (20_000, 1))).mean(axis=0), expected, atol=0.015)


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", ">f8"])
def test_no_dtype_or_order_changes_the_bits(bits, dtype):
    expected = BernoulliRBM(3, n_iter=1, random_state=0).fit(bits).components_
    given = np.asfortranarray(bits.astype(dtype))
    given.flags.writeable = False
    np.testing.assert_array_equal(BernoulliRBM(3, n_iter=1, random_state=0).fit(given).components_, expected)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_an_array_of_several_buffers_gives_the_bits_of_one(bits, form, monkeypatch):
    rows = form(bits / 2)
    expected = BernoulliRBM(3, n_iter=1, random_state=0).fit_transform(rows)
    monkeypatch.setattr(_buffers, "_PIECE_BYTES", 1000)
    np.testing.assert_array_equal(BernoulliRBM(3, n_iter=1, random_state=0).fit_transform(rows), expected)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_cells_outside_the_unit_range_are_clipped_with_a_warning(bits, form):
    with pytest.warns(LCDWarning, match=r"spans -1.0\.\.2.0"):
        clipped = BernoulliRBM(3, n_iter=1, random_state=0).fit(form(bits * 3.0 - 1))
    np.testing.assert_array_equal(clipped.components_, BernoulliRBM(3, n_iter=1, random_state=0).fit(bits).components_)


def test_partial_fit_goes_on_through_other_batches_and_a_pickle(bits):
    rbm = BernoulliRBM(6, random_state=0)
    for _ in range(10):
        for batch in (*np.split(bits, 30), bits, bits[:5] * 0.99):
            rbm.partial_fit(batch)
        rbm = pickle.loads(pickle.dumps(rbm))
    means = bits.mean(axis=0)
    independent = (means * np.log(means) + (1 - means) * np.log(1 - means)).sum()
    assert rbm.to_rbm().score(bits) > independent + 0.5


@pytest.mark.parametrize("name", ["n_components", "learning_rate", "batch_size", "n_iter"])
def test_a_bad_parameter_is_named(bits, name):
    with pytest.raises(ValueError, match=f"^{name} is"):
        BernoulliRBM(**{name: -1}).fit(bits)
