#!/usr/bin/env bash
# Lints and tests the Python package, and runs the README's lines after each way of installing it.
# Needs micromamba, a JDK and Maven. The git and conda packages are made in a copy of the last commit.
set -euo pipefail
cd "$(dirname "$0")/.."

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
command -v micromamba >/dev/null || { echo "Install micromamba, which fetches Python's packages." >&2; exit 1; }

micromamba create -y -q -p "$scratch/dev" -f python/environment.yml
export PATH=$scratch/dev/bin:$PATH PYTHONDONTWRITEBYTECODE=1

# Runs pages in an empty folder, far from the checkout.
run_pages() {
  local python=$1
  shift
  (cd "$(mktemp -d -p "$scratch")" && "$python" "$root/scripts/run_python_blocks.py" "${@/#/$root/}")
}

install_into() {
  python -m venv --system-site-packages "$scratch/$1"
  "$scratch/$1/bin/python" -m pip install -q --no-index --no-build-isolation "$2"
}

echo "-- Lint and types"
ruff check --no-cache .
ruff format --no-cache --check python scripts examples
mypy --cache-dir "$scratch/mypy"

echo "-- The wheel, built from the source archive"
python -m build --no-isolation --outdir "$scratch/dist" >/dev/null
install_into wheel "$scratch"/dist/*.whl
"$scratch/wheel/bin/python" -m pytest -q -p no:cacheprovider
run_pages "$scratch/wheel/bin/python" README.md docs/python.md

echo "-- The notebook"
"$scratch/wheel/bin/python" -m ipykernel install --prefix "$scratch/dev" --name leancd
cp examples/tour.ipynb "$scratch"
(cd "$scratch" && jupyter execute --kernel_name leancd --inplace tour.ipynb && grep -q 'LCD report' tour.ipynb)

echo "-- From git"
install_into git "git+file://$root"
run_pages "$scratch/git/bin/python" README.md

echo "-- From conda, with no other Java"
git clone -q . "$scratch/source"
rattler-build build -q --recipe "$scratch/source/python/recipe.yaml" --output-dir "$scratch/channel"
micromamba create -y -q -p "$scratch/conda" -c "$scratch/channel" -c conda-forge leancd
unset JAVA_HOME
run_pages "$scratch/conda/bin/python" README.md
"$scratch/conda/bin/python" -c 'import sys, leancd._jvm; assert leancd._jvm._library().is_relative_to(sys.prefix)'
