#!/usr/bin/env bash
# The program in CPack's tarball sweeps and plots from any folder, and owes the checkout nothing.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$SORTLAB_BINARY_DIR/CPackConfig.cmake" -B package
mkdir "un packed" links elsewhere
tar -xzf package/sortlab-"$VERSION"-*.tar.gz -C "un packed" --strip-components 1
if grep -rlF -e "$SORTLAB_SOURCE_DIR/" -e "$SORTLAB_BINARY_DIR/" "un packed"; then
    fail "these installed files name the checkout"
fi

ln -s "$work/un packed/bin/sortlab" links/sortlab
PATH=$work/links:$PATH
cd elsewhere
prints "sortlab $VERSION" sortlab --version

algorithms=bitonic
[[ ! -e $SORTLAB_BINARY_DIR/peers/std-sort.so ]] || algorithms+=,std-sort
sortlab sweep --strict --algorithm $algorithms --device opencl:0,host --size 2^10,2^12 -o results
for algorithm in ${algorithms//,/ }; do
    prints 2 grep -c "\"$algorithm\"" results/results.jsonl
done
[[ -s results/index.html ]] || fail "no report"
[[ -n $(find results -name '*.png' -size +0) ]] || fail "no plot"

docs="$work/un packed/share/doc/sortlab/docs"
grep -ohP '\]\(\K\.\./[^)#]*' "$docs"/*.md | while read -r link; do
    [[ -e $docs/$link ]] || fail "the installed manual links to $link, which is missing"
done

manual="$work/un packed/share/man/man1/sortlab.1"
commands=$(sortlab --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
[[ $commands == *sweep* ]] || fail "--help lists no commands"
for command in $commands; do
    grep -qE "^\.BI? \"?$command\b" "$manual" || fail "the manual page lacks '$command'"
done
