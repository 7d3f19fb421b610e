"""Frames and arrays come back as they went in."""

import datetime
import decimal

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
    assert filled[1].tolist() == ["b", 2.5, False, datetime.date(2021, 1, 1)]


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


@pytest.mark.parametrize("gap", [np.nan, None, pd.NA, pd.NaT])
def test_a_column_that_was_emptied_is_filled_with_its_training_dtype(every_dtype, gap):
    rbm = RBM(**BRIEF).fit(every_dtype)
    for name in every_dtype:
        filled = rbm.impute(every_dtype[:3].assign(**{name: gap}))
        assert filled.dtypes.to_dict() == every_dtype.dtypes.to_dict(), name
        assert filled.notna().all(axis=None), name


def test_python_objects_stay_as_they_are_and_gaps_get_their_like():
    kinds = {
        "decimal": [decimal.Decimal("0.1"), decimal.Decimal("0.7")],
        "date": [datetime.date(2020, 1, 1), datetime.date(2021, 5, 5)],
        "time": [datetime.time(9), datetime.time(17, 30)],
        "bytes": [b"x", b"y"],
        "month": pd.period_range("2021-02", periods=2, freq="M"),
        "long": pd.array([2**60 + 1, 2**60 + 2], "Int64"),
    }
    frame = pd.concat([pd.DataFrame(kinds)] * 20, ignore_index=True)
    gapped = frame.mask(np.eye(*frame.shape, dtype=bool))
    gapped.loc[4, "month"] = None
    assert_frame_equal(RBM(4, random_state=1, check_fit=False).fit(frame).impute(gapped), frame)


def test_a_gap_among_truths_gets_the_likelier(bits):
    frame = pd.DataFrame(bits == 1).astype("boolean").mask(np.eye(*bits.shape, dtype=bool))
    assert (RBMImputer(**BRIEF).fit_transform(frame).dtypes == "boolean").all()


def test_gaps_that_stay_are_warned_of(people):
    with pytest.warns(LCDWarning) as caught:
        RBMImputer(**BRIEF).fit_transform(people.assign(empty=np.nan))
    assert [warning.message.code for warning in caught] == ["unmodelled-column", "gaps-left"]


@pytest.mark.parametrize(
    "names",
    [
        [0, 1, 2, 3],
        [2022, 2020, 2021, 2019],
        ["a", " a", "A", ""],
        pd.MultiIndex.from_product([["a", "b"], ["c", "d"]]),
    ],
)
def test_labels_of_any_kind_find_their_columns(people, names):
    frame = people.iloc[:, :4].set_axis(names, axis=1)
    frame.iloc[0, 1] = np.nan
    rbm = RBM(**BRIEF).fit(frame)
    assert_frame_equal(rbm.transform(frame.iloc[:, ::-1]), rbm.transform(frame))
    assert_frame_equal(rbm.impute(frame.iloc[:, ::-1]).iloc[:, ::-1], rbm.impute(frame))
    with pytest.raises(ValueError, match="lacks the model's column"):
        rbm.transform(frame.iloc[:, 1:])


def test_any_cell_of_the_training_frame_can_be_given(every_dtype):
    row = every_dtype[:1].reset_index(drop=True)
    given = {name: column[0] for name, column in row.items()} | {"age": None}
    sample = RBM(**BRIEF).fit(every_dtype).sample(1, given=given)
    assert_frame_equal(sample.drop(columns="age"), row.drop(columns="age"))


def test_a_target_is_found_by_any_label(people):
    frame = people[["shift", "age", "job"]].set_axis([0, 1, 2], axis=1)
    fitted = RBMClassifier(**BRIEF).fit(frame, 2)
    assert fitted.classes_.tolist() == ["clerk", "cook", "nurse"]
    assert fitted.predict(frame[[0, 1]].to_numpy()).tolist() == fitted.predict(frame).tolist()
    with pytest.raises(ValueError, match="X has no column '2'"):
        RBMClassifier(**BRIEF).fit(frame, "2")
    with pytest.warns(LCDWarning, match="gives y away"):
        RBMClassifier(**BRIEF).fit(people, people.job)


def test_a_files_classes_are_numbers_if_they_look_it(tmp_path):
    (tmp_path / "rows.svm").write_text("+1 1:1 2:1\n-1 3:1\n" * 10)
    fitted = RBMClassifier(4, random_state=1, check_fit=False).fit(tmp_path / "rows.svm", "label")
    assert fitted.predict([[1, 1, 0], [0, 0, 1]]).tolist() == [1, -1]


def test_partial_fit_takes_a_row_with_a_gap_and_keeps_its_settings(people):
    rbm = RBM(4, random_state=1).partial_fit(people)
    settings = rbm.settings_
    assert rbm.partial_fit(people[:1].assign(job=None)).settings_.items() >= settings.items()


def test_an_infinite_cell_is_named(people):
    with pytest.raises(ValueError, match=r"row 1, column 2 .*is not finite"):
        RBM(**BRIEF).fit(people.assign(height=np.inf))
