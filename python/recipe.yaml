# The conda package, which brings its own Java:  rattler-build build --recipe python/recipe.yaml
package:
  name: leancd
  version: 0.2.0

source:
  path: ..

build:
  noarch: python
  script: python -m pip install . --no-deps --no-build-isolation

requirements:
  build:
    - maven
    - openjdk >=17
  host:
    - python >=3.11
    - hatchling >=1.27
    - pip
  run:
    - python >=3.11
    - openjdk >=17
    - joblib >=1.3
    - jpype1 >=1.6
    - numpy >=1.26
    - pandas >=2.2
    - scikit-learn >=1.6
    - scipy >=1.11
    - tqdm >=4.66

tests:
  - script: python -c "import leancd; assert leancd.__version__ == '$PKG_VERSION' and leancd.backend()"

about:
  summary: Restricted Boltzmann machines as scikit-learn estimators
  license: Apache-2.0
  license_file: [LICENSE, NOTICE]
