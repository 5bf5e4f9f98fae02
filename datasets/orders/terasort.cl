/* The Sort Benchmark's record, whose key is ordered as by memcmp. */
typedef struct {
    uint8_t key[10];
    uint8_t payload[90];
} record;

bool less(record a, record b, GLOBAL const void *data) {
    (void)data;
    for (int i = 0; i < 10; i++)
        if (a.key[i] != b.key[i])
            return a.key[i] < b.key[i];
    return false;
}
