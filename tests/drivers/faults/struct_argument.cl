/* Rusticl also loses a struct that a loop passes by value to an inlined function, so it does not
 * help to fill an array field by field. */
typedef struct item {
    ulong key;
    ushort tag;
} item;

static inline __attribute__((always_inline)) void set_item(item *to, item x) {
    to->key = x.key;
    to->tag = x.tag;
}

__kernel __attribute__((reqd_work_group_size(32, 1, 1))) void
fault(__global const uint *in, __global uint *out, __global const uint *null) {
    const uint id = get_local_id(0);
    item held[4];
    for (uint turn = 0; turn < 4; turn++) {
        const item x = {in[id + turn], turn};
        set_item(&held[turn], x);
    }
    for (uint turn = 0; turn < 4; turn++)
        out[id] |= held[turn].key != id + turn;
}
