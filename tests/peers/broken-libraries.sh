#!/usr/bin/env bash
# A peer whose library is found but does not compile is left out, and configuring says so.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/../install/common.sh"

mkdir -p bin include/boost/compute/algorithm include/hwy/contrib/sort
echo '#error broken' >include/boost/compute/algorithm/sort.hpp
echo '#error broken' >include/hwy/contrib/sort/vqsort.h

# package NAME TARGET
package() {
    cat >"$1Config.cmake" <<EOF
add_library($2 INTERFACE IMPORTED)
target_include_directories($2 INTERFACE $work/include)
EOF
    echo "set(PACKAGE_VERSION 1.86.0)
          set(PACKAGE_VERSION_COMPATIBLE ON)" >"$1ConfigVersion.cmake"
}
package Boost Boost::headers
package hwy hwy::hwy_contrib

# A GPU that no nvcc knows.
printf '#!/bin/sh\necho 1.0\n' >bin/nvidia-smi
chmod +x bin/nvidia-smi

PATH=$work/bin:$PATH cmake -S "$SORTLAB_SOURCE_DIR" -B build -DSORTLAB_TESTS=OFF \
    -DBoost_DIR="$work" -Dhwy_DIR="$work" | tee log
grep -q 'no boost-compute peer, because Boost.Compute 1.86.0' log || fail "no word of Boost"
grep -q 'no vqsort peer, because Highway' log || fail "no word of Highway"
if grep -q '^CUDAToolkit_NVCC_EXECUTABLE.*/nvcc$' build/CMakeCache.txt; then
    grep -q 'no CUB peers, because nvcc fails here: .*compute_10' log || fail "no word of nvcc"
fi
grep -q 'peer module std-sort' log || fail "no std-sort"
! grep -E 'peer module (boost-compute|vqsort|cub)' log || fail "a broken peer is built"
