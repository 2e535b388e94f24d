#!/bin/sh
# The pre-commit hook. With no `fairsense` on PATH, it makes a light install in pre-commit's own
# copy of this repository, once. Pre-commit's Python hooks could only install the whole product.
set -eu
if command -v fairsense >/dev/null; then
    exec fairsense "$@"
fi
light=$(cd "$(dirname "$0")" && pwd)
if [ ! -e "$light/.venv/.installed" ]; then
    echo 'Installing FairSense, which takes a minute or two, once.' >&2
    "${PYTHON:-python3}" -m venv --clear "$light/.venv"
    "$light/.venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint "$light/../../constraints.txt" "$light"
    touch "$light/.venv/.installed"
fi
exec "$light/.venv/bin/fairsense" "$@"
