/* What the fields of record:fields mean, for the reference and for peers. */
typedef struct {
    uint32_t cell;
    float depth;
    uint64_t id;
} record;

bool less(record a, record b, GLOBAL const void *data) {
    (void)data;
    return a.cell != b.cell ? a.cell < b.cell : !(a.depth <= b.depth) && b.depth == b.depth;
}
