"""Errors, warnings, progress, signals, and the start of Java."""

import os
import pickle
import signal
import subprocess
import sys
import warnings

import leancd
import numpy as np
import pytest
from leancd import RBM, Data, LCDError, LCDWarning, _jobs, _jvm


def python(program, **environment):
    return subprocess.Popen(
        [sys.executable, "-c", program],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"n_components": 0}, "^n_components is '0'; give a whole number"),
        ({"n_components": (4, 3)}, "use DBN or DBM"),
        ({"learning_rate": "fast"}, "^learning_rate is 'fast'"),
        ({"n_jobs": 0}, "^n_jobs is '0'"),
        ({"validation_fraction": 2}, "^validation_fraction is '2'"),
        ({"random_state": "one"}, "^random_state is 'one'"),
        ({"settings": {"l1": -1}}, "'l1' is '-1'"),
        ({"settings": {"centring": False}}, "did you mean 'centering'"),
        ({"settings": {"nonsense": 1}}, r"leancd.known_settings\(\) lists"),
        ({"settings": {"epochs": 3}}, "give it as n_iter"),
        ({"settings": {"out": "run"}}, r"call save\(\)"),
        ({"settings": {"data.target": 1}}, "use RBMClassifier"),
        ({"settings": {"plugins": "nowhere"}}, "Cannot read the plugin folder"),
    ],
)
def test_a_bad_parameter_is_a_value_error_in_pythons_words(bits, parameters, message):
    with pytest.raises(ValueError, match=message):
        RBM(**parameters).fit(bits)


def test_remedies_are_spelled_as_they_have_to_be_typed(bits):
    with pytest.raises(ValueError, match=r"add scale=True or binarize='threshold', or train with visible='gaussian'"):
        RBM(visible="binary").fit(bits * 2)
    rbm = RBM(3, n_iter=1, check_fit=False).fit(bits)
    with pytest.raises(ValueError, match=r"Data\(X, scale=True\)"):
        rbm.transform(bits * 2)
    np.testing.assert_array_equal(rbm.transform(Data(bits * 2, scale=True)), rbm.transform(bits))
    with pytest.raises(ValueError, match=r"^temperature is '0'"):
        rbm.sample(temperature=0)


def test_divergence_is_not_the_inputs_fault(bits):
    with pytest.raises(LCDError, match="diverged"):
        RBM(trainer="cd", learning_rate=1e9).fit(bits)


def test_fit_warns_of_a_bad_model_at_the_callers_line(bits):
    with pytest.warns(LCDWarning) as caught:
        rbm = RBM(4, n_iter=0, random_state=1).fit(bits)
    assert {warning.filename for warning in caught} == {__file__}
    assert not rbm.report_.verdict.sound
    assert [warning.message.code for warning in caught] == [fault.code for fault in rbm.report_.verdict.warnings]
    assert pickle.loads(pickle.dumps(caught[0].message)).code == caught[0].message.code
    with warnings.catch_warnings(action="error"), pytest.raises(LCDWarning):
        RBM(4, n_iter=0, random_state=1).fit(bits)


def test_ctrl_c_stops_a_training_that_shows_its_progress_and_the_next_one_works():
    process = python(
        "import leancd, numpy, signal, threading\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "rows = numpy.eye(50)\n"
        "try: leancd.RBM(n_iter=10**8, verbose=1).fit(rows)\n"
        "except KeyboardInterrupt: print(leancd.RBM(3, n_iter=1, check_fit=False).fit(rows).components_.shape)"
    )
    try:
        assert any(line.startswith("training:") for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=120)[0] == "(3, 50)\n"
    finally:
        process.kill()


def test_partial_fit_goes_on_after_an_interrupt(bits, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    for rbm in (RBM(3), leancd.BernoulliRBM(3)):
        before = rbm.partial_fit(bits).components_.copy()
        with monkeypatch.context() as patched:
            patched.setattr(_jobs._Display, "show", interrupt)
            with pytest.raises(KeyboardInterrupt):
                rbm.partial_fit(bits)
        np.testing.assert_array_equal(rbm.components_, before)
        assert not np.array_equal(rbm.partial_fit(bits).components_, before)


def test_java_starts_on_first_use_silently_and_with_vector_kernels():
    program = "import jpype, leancd; assert not jpype.isJVMStarted(); print(leancd.backend())"
    out, errors = python(program).communicate()
    assert (out[:7], errors) == ("vector-", "")


def test_it_joins_a_java_that_another_library_has_started():
    program = "import jpype, leancd; jpype.startJVM(); leancd.RBM(2, n_iter=1).fit([[0, 1], [1, 0]]).report_"
    process = python(program + "; print(leancd.backend())")
    out, errors = process.communicate()
    assert out.startswith("vector-"), errors


def test_java_survives_the_end_of_a_pytest_session():
    process = python(
        "import faulthandler, jpype, leancd, pytest\n"
        "faulthandler.enable(); leancd.backend(); faulthandler.disable()\n"
        # Java finds a null by its segmentation fault.
        "with pytest.raises(jpype.JException): jpype.JClass('java.util.BitSet')().and_(None)"
    )
    process.communicate()
    assert process.returncode == 0


def test_a_forked_process_is_told_what_to_do(monkeypatch):
    leancd.backend()
    monkeypatch.setattr(os, "getpid", lambda: 0)
    with pytest.raises(LCDError, match="get_context"):
        leancd.backend()


def test_without_a_java_that_is_new_enough_it_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setattr(_jvm, "_homes", lambda: [tmp_path])
    with pytest.raises(LCDError, match=r"found none.*conda install"):
        _jvm._library()
    (tmp_path / "lib/server").mkdir(parents=True)
    (tmp_path / "lib/server/libjvm.so").touch()
    (tmp_path / "release").write_text('JAVA_VERSION="11.0.2"\n')
    with pytest.raises(LCDError, match="only an older one"):
        _jvm._library()
