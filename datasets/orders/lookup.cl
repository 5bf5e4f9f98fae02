/* An index, by what it finds in a table. */
typedef struct {
    uint32_t index;
} record;

bool less(record a, record b, GLOBAL const void *data) {
    GLOBAL const uint32_t *table = (GLOBAL const uint32_t *)data;
    return table[a.index] < table[b.index];
}
