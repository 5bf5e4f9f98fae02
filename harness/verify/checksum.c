#include "harness/verify/checksum.h"

#include "harness/verify/keys.h"
#include "support/failure.h"

/* The words of the kernel dialect, for the host. */
#define GLOBAL
#define INLINE SPECIALISED
#define add_global(total, amount) (*(total) += (amount))
#define uchar uint8_t
#define ushort uint16_t
#define uint uint32_t
#define ulong uint64_t
#include "harness/verify/checksum.cl"

extern const char embedded_checksum_cl[];

enum { WARP = 32, LEAST_SHARE = 4, GPU_THREADS_A_UNIT = 2048, CPU_THREADS_A_UNIT = 256 };

typedef uint32_t sum_table[SUM_COUNT][SUM_COPIES];
_Static_assert(sizeof((checksummer){0}.counted) == SUM_COUNT * sizeof(uint32_t),
               "one for each sum");

sortlab_status checksummer_open(checksummer *self, sortlab_context *context,
                                const sortlab_device_info *info, sortlab_error *error) {
    *self = (checksummer){.context = context,
                          .team = info->is_gpu ? WARP : 1,
                          .most_threads = (uint64_t)info->compute_units *
                                          (info->is_gpu ? GPU_THREADS_A_UNIT : CPU_THREADS_A_UNIT)};
    TRY(sortlab_alloc(context, sizeof(sum_table), &self->sums, error));
    TRY(sortlab_upload(context, self->sums, 0, (sum_table){{0}}, sizeof(sum_table), error));
    return sortlab_kernel_create(context, embedded_checksum_cl, &self->kernel, error);
}

void checksummer_close(checksummer *self) {
    sortlab_kernel_destroy(self->kernel);
    sortlab_free(self->context, self->sums);
    *self = (checksummer){0};
}

static uint64_t infinity_of(sortlab_key key) {
    static const uint64_t bits[] = {[SORTLAB_F16] = 0x7c00,
                                    [SORTLAB_BF16] = 0x7f80,
                                    [SORTLAB_F32] = 0x7f800000,
                                    [SORTLAB_F64] = UINT64_C(0x7ff) << 52};
    return key_is_float(key) ? bits[key] : 0;
}

static sortlab_status sum_on_device(const checksummer *self, void **buffers, uint64_t *numbers,
                                    sum_table table, sortlab_error *error) {
    uint64_t share = numbers[POSITIONS] / self->most_threads + LEAST_SHARE;
    uint64_t teams = numbers[POSITIONS] / (share * self->team) + 1;
    numbers[TEAM] = self->team;
    numbers[SHARE] = share;
    buffers[SUMS_BUFFER] = self->sums;
    for (int unused = VALUES_BUFFER; unused <= OFFSETS_BUFFER; unused++)
        if (!buffers[unused]) /* Intel's CPU compiler may read a buffer ahead of the test for it */
            buffers[unused] = self->sums;
    TRY(sortlab_kernel_run(self->kernel, teams * self->team, buffers, numbers, error));
    return sortlab_download(self->context, table, self->sums, 0, sizeof(sum_table), error);
}

sortlab_status checksum_take(checksummer *self, const checksum_request *request, checksum *found,
                             sortlab_error *error) {
    const dataset *data = request->data;
    const row_map rows = rows_of(data);
    const size_t key_bytes = dataset_key_bytes(data);
    const bool has_sign = key_is_signed(data->key) || key_is_float(data->key);
    sum_table table = {{0}};
    void *buffers[SORTLAB_KERNEL_BUFFERS] = {table, request->arrays.keys, request->arrays.values,
                                             request->offsets};
    uint64_t numbers[SORTLAB_KERNEL_NUMBERS] = {
        [POSITIONS] = data->stored,
        [KEY_BYTES] = key_bytes,
        [VALUE_BYTES] = request->value_bytes,
        [SIGN] = has_sign ? UINT64_C(1) << (8 * key_bytes - 1) : 0,
        [INFINITE] = infinity_of(data->key),
        [IGNORED_BITS] = data->record ? UINT64_MAX : request->ignored_bits,
        [IS_DESCENDING] = request->order == SORTLAB_DESCENDING,
        [VALUES_ARE_INDICES] = request->values_are_indices,
        [LENGTH] = rows.length,
        [STRIDE] = rows.stride,
        [SEGMENTS] = data->segments,
        [OFFSET_BYTES] = request->offset_bytes,
        [TEAM] = 1,
        [SHARE] = data->stored,
    };
    if (self->context)
        TRY(sum_on_device(self, buffers, numbers, table, error));
    else
        run(0, buffers, numbers);
    uint32_t sums[SUM_COUNT] = {0};
    for (int sum = 0; sum < SUM_COUNT; sum++) {
        for (int copy = 0; copy < SUM_COPIES; copy++)
            sums[sum] += table[sum][copy];
        sums[sum] -= self->counted[sum];
        self->counted[sum] += self->context ? sums[sum] : 0;
    }
    *found = (checksum){!sums[DESCENTS], (uint64_t)sums[PAIRS_HIGH] << 32 | sums[PAIRS_LOW],
                        (uint64_t)sums[PLACES_HIGH] << 32 | sums[PLACES_LOW]};
    return SORTLAB_OK;
}
