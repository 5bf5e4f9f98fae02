#!/usr/bin/env bash
# torch.sort's records are verified, and are of the same cells as the sweep's own.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/../install/common.sh"
time_torch=$SORTLAB_SOURCE_DIR/scripts/time-torch

"$SORTLAB" sweep --no-report --budget 0 -o ours --device host --algorithm copy --size 1000 \
    --key i16,f32 --distribution few-unique --order ascending,descending --stable yes \
    --value none,index64 --layout flat,rows:30,columns:30,segments:30
"$time_torch" ours -o theirs
prints 12 grep -cE '"status": ?"ok"' theirs/results.jsonl
prints 4 grep -cE '"status": ?"unsupported"' theirs/results.jsonl
"$SORTLAB" report ours theirs -o both --baseline torch-sort
grep -q torch-sort both/index.html || fail "the report lacks torch-sort"
if "$time_torch" ours -o theirs; then fail "results were overwritten"; fi

# A sort that breaks ties the other way gets no time.
cat >sitecustomize.py <<'END'
import torch
real_sort = torch.sort
def sort(keys, dim, out, **options):
    real_sort(keys.flip(dim), dim=dim, out=out, **options)
    out[1].copy_(keys.shape[dim] - 1 - out[1])
torch.sort = sort
END
if PYTHONPATH=$work "$time_torch" ours -o unstable; then fail "passed an unstable sort"; fi
prints 12 grep -cE '"status": ?"wrong"' unstable/results.jsonl
