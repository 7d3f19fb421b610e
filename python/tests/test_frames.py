"""Frames and arrays come back as they went in."""

import datetime

import numpy as np
import pandas as pd
import pytest
from leancd import RBM, LCDWarning, RBMClassifier, RBMImputer
from pandas.testing import assert_frame_equal

BRIEF = {"n_components": 4, "n_iter": 2, "random_state": 1, "check_fit": False}


@pytest.fixture
def every_dtype(people):
    return people.assign(
        count=people.age.astype("Int64"),
        small=people.height.astype("float32"),
        tiny=people.height * 1e-7,
        answer=people.smokes.astype("boolean"),
        word=people.job.astype("string"),
        grade=pd.Categorical(people.job, ["nurse", "clerk", "cook", "unused"], ordered=True),
        band=pd.cut(people.age, 3),
        local=(people.joined + pd.Timedelta("9h 30min")).dt.tz_localize("America/New_York"),
        wait=pd.to_timedelta(people.age, unit="min"),
    )


def test_samples_have_the_training_frames_dtypes_and_range(every_dtype):
    samples = RBM(**BRIEF).fit(every_dtype).sample(50)
    assert samples.dtypes.to_dict() == every_dtype.dtypes.to_dict()
    assert samples.notna().all(axis=None)
    for name in ("age", "tiny", "joined", "local", "wait"):
        assert samples[name].between(every_dtype[name].min(), every_dtype[name].max()).all(), name


def test_impute_fills_every_gap_and_touches_nothing_else(every_dtype):
    gaps = np.random.default_rng(0).random(every_dtype.shape) < 0.05
    gaps[:, every_dtype.columns.get_indexer(["age", "smokes"])] = False
    gapped = every_dtype.mask(gaps)
    before = gapped.copy()
    filled = RBMImputer(**BRIEF).fit_transform(gapped)
    assert filled.notna().all(axis=None)
    assert_frame_equal(filled.mask(gaps), gapped)
    assert_frame_equal(gapped, before)


def test_a_question_mark_is_filled_and_an_unseen_category_is_kept(people):
    rbm = RBM(8, random_state=1, check_fit=False).fit(people)
    rows = people[people.job == "nurse"][:2].assign(job=["?", "pilot"])
    with pytest.warns(LCDWarning, match="pilot"):
        assert rbm.impute(rows).job.tolist() == ["nurse", "pilot"]


def test_columns_are_found_by_name_among_others_and_the_index_is_kept(people):
    rbm = RBM(**BRIEF).fit(people)
    features = rbm.transform(people.iloc[:, ::-1].assign(note="any"))
    assert_frame_equal(features, rbm.transform(people))
    assert features.index.equals(people.index)
    assert rbm.inverse_transform(features).index.equals(people.index)
    with pytest.raises(ValueError, match="lacks the model's columns age"):
        rbm.transform(people.drop(columns="age"))
    with pytest.raises(ValueError, match="same order"):
        RBMImputer(**BRIEF).fit(people).transform(people.iloc[:, ::-1])


def test_ids_are_set_aside_with_a_warning(people):
    people.insert(0, "key", np.arange(len(people)) + 2**60)
    with pytest.warns(LCDWarning, match="looks like ids"):
        rbm = RBM(**BRIEF).fit(people)
    assert rbm.sample(1).columns.tolist() == people.columns[1:].tolist()
    assert_frame_equal(rbm.impute(people), people)


def test_a_list_of_python_objects_is_a_table():
    rows = [["a", 1.5, True, datetime.date(2020, 1, 1)], ["b", 2.5, False, datetime.date(2021, 1, 1)]] * 20
    filled = RBM(4, random_state=1, check_fit=False).fit(rows).impute([rows[0], ["b", None, None, None]])
    assert filled[1].tolist() == ["b", 2.5, False, pd.Timestamp("2021-01-01")]


def test_a_column_named_label_is_not_taken_for_y(bits):
    frame = pd.DataFrame(bits[:, :4], columns=["a", "label", "b", "c"])
    fitted = RBMClassifier(**BRIEF).fit(frame, np.resize([5, 6, 7], len(frame)))
    assert fitted.unit_names_ == ["a", "label", "b", "c", "label_=5", "label_=6", "label_=7"]


@pytest.mark.parametrize(
    ("rows", "visible"),
    [([[0, 0.5], [1, 0]], "binary"), ([[0.5, 2.5], [1.5, 0.1]], "gaussian"), ([[3, 2.5], [1, 0.1]], "table")],
)
def test_the_cells_choose_the_units(rows, visible):
    for given in (rows * 5, pd.DataFrame(rows * 5, columns=["a", "b"])):
        assert RBM(**BRIEF).fit(given).settings_["visible"] == visible


def test_wide_whole_numbers_are_a_guess_and_so_a_warning():
    with pytest.warns(LCDWarning, match="For grey levels add scale=True"):
        RBM(**BRIEF).fit(np.random.default_rng(0).integers(256, size=(20, 65)))
