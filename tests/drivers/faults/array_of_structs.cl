/* Rusticl keeps only the last of the structs that a loop copies into an array. */
typedef struct element {
    uint key, value;
    ushort tag;
} element;

element element_of(uint key) {
    const element found = {key, key, key};
    return found;
}

__kernel __attribute__((reqd_work_group_size(32, 1, 1))) void
fault(__global const uint *in, __global uint *out, __global const uint *null) {
    const uint id = get_local_id(0);
    element held[4];
    for (uint turn = 0; turn < 4; turn++)
        held[turn] = element_of(in[id + turn]);
    for (uint turn = 0; turn < 4; turn++)
        out[id] |= held[turn].key != id + turn;
}
