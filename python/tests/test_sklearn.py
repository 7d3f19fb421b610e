"""scikit-learn's own checks and tests, and its tools."""

import importlib
import inspect
import pickle
import re
import subprocess
import sys

import leancd
import numpy as np
import pytest
from leancd import DBM, DBN, RBM, BernoulliRBM, RBMClassifier, RBMImputer
from sklearn import neural_network
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

BRIEF = {"n_iter": 3, "check_fit": False, "settings": {"ais.runs": 10, "ais.temperatures": 20}}
SHUFFLED = "The check shuffles the weighted rows, and another order of the rows gives other batches."
RANDOM_CELL = "score_samples flips a random cell of each row, as scikit-learn's does, which fails this too."


def expected_failures(estimator):
    if isinstance(estimator, BernoulliRBM):
        return {"check_methods_subset_invariance": RANDOM_CELL, "check_methods_sample_order_invariance": RANDOM_CELL}
    if isinstance(estimator, RBMImputer):
        return {}
    return {f"check_sample_weight_equivalence_on_{kind}_data": SHUFFLED for kind in ("dense", "sparse")}


@pytest.mark.filterwarnings("ignore")
@parametrize_with_checks(
    [
        BernoulliRBM(8, n_iter=2),
        RBM(4, **BRIEF),
        RBMImputer(4, **BRIEF),
        RBMClassifier(8, **BRIEF | {"n_iter": 100, "trainer": "renewed"}),
        DBN((4, 3), **BRIEF),
        DBM((4, 3), **BRIEF),
    ],
    expected_failed_checks=expected_failures,
)
def test_estimator_checks(estimator, check):
    check(estimator)


def test_the_tests_of_scikit_learns_rbm_pass_with_ours_in_its_place(tmp_path):
    private_or_of_its_random_stream = "test_sample_hiddens or test_fit_gibbs or (test_transform and not dtypes)"
    program = (
        "import sys, pytest, leancd, sklearn.neural_network as theirs;"
        "theirs.BernoulliRBM = leancd.BernoulliRBM;"
        "status = pytest.main(sys.argv[1:]);"
        "assert sys.modules['sklearn.neural_network.tests.test_rbm'].BernoulliRBM is leancd.BernoulliRBM;"
        "sys.exit(status)"
    )
    tests = importlib.util.find_spec("sklearn.neural_network.tests.test_rbm").origin
    options = ["-q", "-p", "no:cacheprovider", "-k", f"not ({private_or_of_its_random_stream})"]
    done = subprocess.run(
        [sys.executable, "-c", program, tests, *options], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) >= 15


def test_the_drop_in_has_the_same_parameters_defaults_and_methods():
    theirs = neural_network.BernoulliRBM

    def parameters(kind):
        return [(own.name, own.kind, own.default) for own in inspect.signature(kind).parameters.values()]

    assert parameters(BernoulliRBM) == parameters(theirs)
    assert {name for name in dir(theirs) if not name.startswith("_")} <= set(dir(BernoulliRBM))


@pytest.mark.parametrize("kind", [RBM, RBMImputer, DBN, DBM, BernoulliRBM])
def test_a_pickle_and_a_clone_give_the_same_bits(kind, bits):
    options = {} if kind is BernoulliRBM else {"check_fit": False}
    fitted = kind(n_iter=2, random_state=3, **options).fit(bits)
    rows = np.where(np.eye(12), np.nan, bits[:12]) if kind is RBMImputer else bits
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(fitted)).transform(rows), fitted.transform(rows))
    np.testing.assert_array_equal(clone(fitted).fit(bits).transform(rows), fitted.transform(rows))


def test_a_search_in_two_processes_ranks_as_one_does(bits):
    rbm = RBM(trainer="pcd", n_iter=100, check_fit=False, random_state=1)
    grid = {"n_components": [4], "settings__l1": [0, 10]}
    searches = [GridSearchCV(rbm, grid, cv=2, n_jobs=jobs, error_score="raise").fit(bits) for jobs in (1, 2)]
    np.testing.assert_array_equal(*(search.cv_results_["mean_test_score"] for search in searches))
    assert searches[1].best_params_["settings__l1"] == 0
    assert rbm.settings is None


def test_a_pipeline_fills_a_frame_and_classifies_its_features(people):
    nurse = people.pop("job") == "nurse"
    people.loc[people.index[::7], "height"] = np.nan
    options = {"n_components": 8, "check_fit": False, "random_state": 1}
    pipeline = make_pipeline(RBMImputer(n_iter=5, **options), RBM(n_iter=150, **options), LogisticRegression())
    pipeline.set_output(transform="pandas").fit(people[:300], nurse[:300])
    assert pipeline.score(people[300:], nurse[300:]) > 0.95


def test_all_that_is_public_has_a_docstring():
    for name in leancd.__all__:
        public = getattr(leancd, name)
        assert public.__doc__
        for method, member in inspect.getmembers(public, inspect.isfunction):
            assert method.startswith("_") or member.__doc__, f"{name}.{method}"
