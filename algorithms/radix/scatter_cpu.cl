/* A CPU's caches can't follow a stream of writes for each digit. So a digit's keys wait in a small
 * buffer, and go out together. */
#pragma once

#include "algorithms/radix/batch_cpu.cl"
#include "algorithms/radix/scatter_job.cl"

#define WAITING (KEY_BYTES + VALUE_BYTES <= 4 ? 32 : 16)
#define LINE_BYTES 64

typedef struct waiting_room {
    key_bits keys[DIGITS * WAITING];
    value_bits values[VALUE_BYTES ? DIGITS * WAITING : 1];
    uint next[DIGITS];
} waiting_room;

INLINE void let_out(const waiting_room *room, uint digit, uint count, pairs to) {
    for (uint i = 0; i < count; i++)
        to.keys[i] = room->keys[digit * WAITING + i];
    for (uint i = 0; VALUE_BYTES && i < count; i++)
        to.values[i] = room->values[digit * WAITING + i];
}

INLINE void expect_writes(pairs to) {
    for (uint byte = 0; byte < WAITING * KEY_BYTES; byte += LINE_BYTES)
        prepare_to_write((GLOBAL uchar *)(to.keys + WAITING) - byte - 1);
    for (uint byte = 0; byte < WAITING * VALUE_BYTES; byte += LINE_BYTES)
        prepare_to_write((GLOBAL uchar *)(to.values + WAITING) - byte - 1);
}

INLINE void scatter_keys(const scatter_job *job, const key_order *order, LOCAL scatter_memory *work,
                         uint count) {
    waiting_room room;
    for (uint digit = 0; digit < DIGITS; digit++) {
        work->to_region[digit] = ordered_cursor(job, digit);
        room.next[digit] = digit * WAITING;
    }
    for (uint first = 0; first < count; first += BATCH_KEYS) {
        const uint batch = min(count - first, (uint)BATCH_KEYS);
        const pairs from = pairs_from(job->from, first);
        uchar digits[BATCH_KEYS];
        find_digits(from.keys, batch, &job->rule, order, digits);
        UNROLL_EIGHT
        for (uint i = 0; i < batch; i++) {
            const uint digit = digits[i], slot = room.next[digit];
            room.keys[slot] = from.keys[i];
            if (VALUE_BYTES > 0)
                room.values[slot] = job->makes_indices ? (value_bits)(job->first_index + first + i)
                                                       : from.values[i];
            room.next[digit] = slot + 1;
            if ((slot + 1) % WAITING == 0) {
                let_out(&room, digit, WAITING, pairs_from(job->to, work->to_region[digit]));
                expect_writes(pairs_from(job->to, work->to_region[digit] += WAITING));
                room.next[digit] = digit * WAITING;
            }
        }
    }
    for (uint digit = 0; digit < DIGITS; digit++)
        let_out(&room, digit, room.next[digit] % WAITING,
                pairs_from(job->to, work->to_region[digit]));
}
