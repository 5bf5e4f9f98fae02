/* By the cell's low 16 bits, and then the deepest first. NaNs count as deepest, since `>` alone is
 * no strict weak order where there are any. */
typedef struct {
    uint32_t cell;
    float depth;
    uint64_t id;
} record;

bool less(record a, record b, GLOBAL const void *data) {
    const uint32_t left = a.cell & 0xffff, right = b.cell & 0xffff;
    (void)data;
    return left != right ? left < right : !(a.depth <= b.depth) && b.depth == b.depth;
}
