#!/usr/bin/env bash
# The examples build against an installed copy that has been moved.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

cmake --install "$SORTLAB_BINARY_DIR" --prefix first-place >/dev/null
mv first-place prefix
lib=$work/prefix/$LIBDIR
examples=$work/prefix/share/doc/sortlab/examples

readelf -d "$lib/libsortlab.so" | grep -F "[libsortlab.so.${VERSION%%.*}]" || fail "no soname"
if nm -D --defined-only "$lib/libsortlab.so" | grep -v ' sortlab_'; then
    fail "the shared library exports more than sortlab_ symbols"
fi

cmake -S "$examples" -B built -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build built
sorts_host_array built/host_array
prints "100 103 101 102
103 101 102 100" built/records
prints "channel 3 scores 10
channel 1 scores 7
channel 4 scores 6
channel 2 scores 3
channel 0 scores 0" built/opencl_axis
prefix/bin/sortlab check --plugin built/plugin.so --algorithm plain-bitonic \
    --key u32 --value none --stable no --order descending --distribution specials

cmake -S "$SORTLAB_SOURCE_DIR/tests/install/consumer" -B static -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build static
sorts_host_array static/consumer

export PKG_CONFIG_PATH=$lib/pkgconfig
prints "$VERSION" pkg-config --modversion sortlab
read -ra flags < <(pkg-config --cflags --libs sortlab)
"$CC" "$examples/host_array.c" "${flags[@]}" -o shared-by-pkg-config
sorts_host_array env LD_LIBRARY_PATH="$lib" ./shared-by-pkg-config

rm "$lib"/libsortlab.so*
read -ra flags < <(pkg-config --static --cflags --libs sortlab)
"$CC" "$examples/host_array.c" "${flags[@]}" -o static-by-pkg-config
sorts_host_array ./static-by-pkg-config
