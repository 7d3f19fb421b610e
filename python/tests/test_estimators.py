"""The methods of LCD's own estimators, against enumeration and formulas."""

import itertools
import pickle

import numpy as np
import pytest
from leancd import DBN, RBM, Data, RBMClassifier, known_settings
from numpy.testing import assert_allclose, assert_array_equal
from scipy import integrate, sparse
from scipy.special import expit, logsumexp

pytestmark = pytest.mark.filterwarnings("ignore::leancd.LCDWarning")
STATES = np.array(list(itertools.product([0, 1], repeat=12)))


@pytest.fixture(scope="module")
def rbm(bits):
    return RBM(5, random_state=1).fit(bits)


def log_probabilities(rbm, states=STATES):
    inputs = states @ rbm.components_.T.astype(float) + rbm.intercept_hidden_
    weights = states @ rbm.intercept_visible_ + np.logaddexp(0, inputs).sum(axis=1)
    return weights - logsumexp(weights)


def test_features_and_their_inverse_follow_from_the_weights(rbm, bits):
    features = rbm.transform(bits)
    assert_allclose(features, expit(bits @ rbm.components_.T + rbm.intercept_hidden_), atol=1e-6)
    assert_allclose(
        rbm.inverse_transform(features), expit(features @ rbm.components_ + rbm.intercept_visible_), atol=1e-6
    )


def test_scores_are_the_enumerated_log_probabilities(rbm):
    expected = log_probabilities(rbm)
    assert_allclose(rbm.score_samples(sparse.csr_array(STATES)), expected, atol=1e-4)
    weights = np.arange(len(STATES)) % 3
    assert rbm.score(STATES, sample_weight=weights) == pytest.approx(np.average(expected, weights=weights))
    assert rbm.evaluate(STATES, sample_weight=weights).per_row == pytest.approx(np.average(expected, weights=weights))


def test_samples_and_filled_gaps_have_the_enumerated_conditional_means(rbm):
    fits = (STATES[:, 0] == 1) & (STATES[:, 3] == 0)
    expected = np.average(STATES[fits], axis=0, weights=np.exp(log_probabilities(rbm)[fits]))
    samples = rbm.sample(10_000, given={0: 1, 3: False}, random_state=1)
    assert samples.dtype == np.uint8
    assert_allclose(samples.mean(axis=0), expected, atol=0.02)
    row = np.ma.masked_array(STATES[fits][:1], ~np.isin(np.arange(12), [0, 3]))
    assert_allclose(rbm.impute(row)[0], expected, atol=1e-4)
    assert set(rbm.impute(row, draw=True)[0]) == {0, 1}


def test_a_density_integrates_to_one_in_the_datas_own_units():
    rows = np.random.default_rng(0).normal(500, 40, (200, 1))
    rbm = RBM(3, n_iter=5, random_state=1, check_fit=False).fit(rows)
    grid = np.linspace(200, 800, 601)
    density = np.exp(rbm.score_samples(Data(grid[:, np.newaxis], preprocessed=False)))
    assert integrate.trapezoid(density, grid) == pytest.approx(1, abs=1e-3)
    assert rbm.sigma_.shape == (1,)


def test_class_probabilities_are_the_enumerated_ones_in_the_order_of_classes(bits):
    # LCD puts 9 before 10, and NumPy puts "10" first.
    y = np.where(bits[:, 0] == 1, "10", "9")
    settings = {"objective": "discriminative"}
    fitted = RBMClassifier(4, n_iter=300, settings=settings, random_state=1, check_fit=False).fit(bits, y)
    assert fitted.classes_.tolist() == ["10", "9"]
    assert fitted.unit_names_[-2:] == ["label=9", "label=10"]
    both = np.exp(log_probabilities(fitted, np.array([[*bits[0], 0, 1], [*bits[0], 1, 0]])))
    assert_allclose(fitted.predict_proba(bits[:1])[0], both, atol=1e-5)
    assert fitted.score(bits, y) > 0.95
    assert set(fitted.sample(5, given={fitted.target_: "10"})[1]) == {"10"}


def test_a_class_that_lcd_would_lose_is_refused(bits):
    with pytest.raises(ValueError, match="takes the class 'NA' for a gap"):
        RBMClassifier().fit(bits, np.resize(["EU", "NA", "AS"], len(bits)))


def test_whole_weights_count_as_copies(bits):
    weights = np.arange(len(bits)) % 3
    options = {"trainer": "pcd", "n_iter": 3, "random_state": 1, "check_fit": False}
    weighted = RBM(4, **options).fit(bits[weights > 0], sample_weight=weights[weights > 0])
    assert_allclose(weighted.components_, RBM(4, **options).fit(bits.repeat(weights, axis=0)).components_, atol=1e-6)


def test_partial_fit_keeps_its_chains_and_so_has_the_bits_of_fit(bits):
    options = {"trainer": "pcd", "random_state": 1, "check_fit": False, "settings": {"step-size": "constant"}}
    fed = RBM(4, **options)
    for _ in range(3):
        fed.partial_fit(bits)
    assert_array_equal(fed.components_, RBM(4, n_iter=3, **options).fit(bits).components_)


def test_partial_fit_learns_a_table_from_chunks_through_a_pickle(people):
    rbm = RBM(8, batch_size=20, random_state=1).partial_fit(people[:200])
    before = rbm.score(people)
    people.loc[people.index[-1], "job"] = None
    for _ in range(2):
        rbm = pickle.loads(pickle.dumps(rbm))
        for _ in range(10):
            rbm.partial_fit(people[200:]).partial_fit(people[:200])
    # The shift's entropy, all of which the job explains, is 0.64 nats.
    assert rbm.score(people) > before + 0.3


def test_a_warm_start_and_a_saved_model_begin_at_its_weights(rbm, bits, tmp_path):
    rbm.save(tmp_path / "model.safetensors")
    warm = RBM.load(tmp_path / "model.safetensors").set_params(warm_start=True, n_iter=0, check_fit=False)
    named = RBM(n_iter=0, check_fit=False, settings={"init.model": tmp_path / "model.safetensors"})
    for other in (warm, named):
        assert_array_equal(other.fit(bits).components_, rbm.components_)


def test_weights_cannot_be_changed_to_no_effect(rbm):
    with pytest.raises(ValueError, match="read-only"):
        rbm.components_[0, 0] = 1


def test_a_stack_gives_the_layer_that_its_settings_name(bits):
    dbn = DBN((6, 3), n_iter=2, random_state=1, check_fit=False).fit(bits)
    lower, upper = dbn.layers_
    first = expit(bits @ lower.components.T + lower.intercept_hidden)
    assert_allclose(dbn.transform(bits), expit(first @ upper.components.T + upper.intercept_hidden), atol=1e-6)
    assert_allclose(dbn.set_params(settings={"transform.layer": 0}).transform(bits), first, atol=1e-6)


def test_held_out_rows_are_measured(bits):
    history = RBM(4, n_iter=3, check_fit=False).fit(bits[:200], X_val=bits[200:]).history_
    assert history.epoch.tolist() == [1, 2, 3]
    assert history.validation_pseudo_likelihood.notna().all()


def test_the_report_is_a_whole_page_in_a_frame(rbm, tmp_path):
    rbm.report_.save(tmp_path / "report.html")
    assert rbm.report_.verdict.summary in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert rbm.report_._repr_html_().count("<") == 2


def test_settings_are_listed_with_their_parameters():
    assert known_settings().loc[["rate", "data.bins"], "parameter"].tolist() == ["learning_rate", ""]
