"""Restricted Boltzmann machines and their stacks, as scikit-learn estimators. Java starts on first use."""

from importlib.metadata import version

from ._bernoulli import BernoulliRBM
from ._classifier import RBMClassifier
from ._estimators import DBM, DBN, RBM, RBMImputer
from ._findings import Likelihood, Report, Verdict
from ._installation import backend, fetch, known_settings, load
from ._messages import LCDError, LCDWarning
from ._model import Layer
from ._sources import Data
from ._tuner import Tuner

__version__ = version("leancd")

__all__ = [
    "DBM",
    "DBN",
    "RBM",
    "BernoulliRBM",
    "Data",
    "LCDError",
    "LCDWarning",
    "Layer",
    "Likelihood",
    "RBMClassifier",
    "RBMImputer",
    "Report",
    "Tuner",
    "Verdict",
    "backend",
    "fetch",
    "known_settings",
    "load",
]
