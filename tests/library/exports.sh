#!/bin/sh
# Usage: exports.sh SHARED STATIC. Both define just what the header declares, and need no CUDA.
set -eu

declared=$(cd "$SORTLAB_SOURCE_DIR/include/sortlab" &&
  grep -hoE '^SORTLAB_API [^(]*\(' sortlab.h explain.h |
  grep -oE 'sortlab_[a-z_]+\($' | tr -d '(' | sort)

check() {
  defined=$(nm --defined-only --extern-only "$@" | awk 'NF == 3 { print $3 }' | sort)
  if [ "$defined" != "$declared" ]; then
    echo "$* and the header differ in:"
    printf '%s\n%s\n' "$defined" "$declared" | sort | uniq -u
    exit 1
  fi
}

check --dynamic "$1"
check "$2"
if readelf --dynamic "$1" | grep -E 'libcuda|libnvrtc'; then
  exit 1
fi
