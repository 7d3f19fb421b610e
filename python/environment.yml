# All that it takes to build, test and lint the Python package, but for a JDK and Maven.
name: leancd-dev
channels: [conda-forge]
dependencies:
  - python=3.12
  - joblib
  - jpype1
  - numpy
  - pandas
  - scikit-learn
  - scipy
  - tqdm
  - hatchling
  - pip
  - python-build
  - rattler-build
  - pytest
  - h5py
  - ipykernel
  - nbclient
  - matplotlib-base
  - mypy=1.20
  - pandas-stubs
  - ruff=0.16
