#!/bin/sh
# Installs FairSense into a new environment, as the image does: deploy/install.sh cpu|cuda FOLDER
set -eu
cd "$(dirname "$0")/.."
target=$1 pip=$2/bin/pip

python3 -m venv "$2"
"$pip" install --no-cache-dir --constraint constraints.txt .
if [ "$target" = cuda ]; then
    # The two packages hold the same module. CUDA and cuDNN come with PyTorch's wheels.
    version=$("$pip" show onnxruntime | sed -n 's/^Version: //p')
    "$pip" uninstall --yes onnxruntime
    "$pip" install --no-cache-dir --constraint constraints.txt "onnxruntime-gpu==$version"
fi
