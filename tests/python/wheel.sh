#!/usr/bin/env bash
# A wheel gives the package and the command outside the checkout, even with no OpenCL loader.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/../install/common.sh"

"$PYTHON" -m venv --system-site-packages venv
venv/bin/pip wheel --quiet --no-deps --config-settings cmake.define.SORTLAB_PEERS=OFF \
    "$SORTLAB_SOURCE_DIR"
venv/bin/pip install --quiet --no-deps sortlab-*-py3-none-*.whl
sorts='import numpy, sortlab; print(sortlab.sort(numpy.array([3, 1, 2])))'
prints "[1 2 3]" venv/bin/python -c "$sorts"
prints "sortlab $(venv/bin/pip show sortlab | sed -n 's/^Version: //p')" venv/bin/sortlab --version
venv/bin/sortlab sweep --strict --algorithm numpy-sort,bitonic --size 1000 --no-report -o results

for part in venv/lib/*/site-packages/sortlab/{bin/sortlab,*.so}; do
    if readelf -d "$part" | grep -E 'libOpenCL|libcuda'; then fail "$part needs a driver to load"; fi
done
mkdir empty && cc -shared -x c /dev/null -o empty/libOpenCL.so.1
said=$(LD_LIBRARY_PATH=empty CUDA_VISIBLE_DEVICES=-1 venv/bin/python -c "$sorts" 2>&1 || true)
[[ $said == *DeviceError*"install the OpenCL loader"* ]] || fail "with no loader it said: $said"
