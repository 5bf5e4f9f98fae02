/* How many registers a kernel may spend. */
#ifndef SORTLAB_REGISTERS_H
#define SORTLAB_REGISTERS_H

#include "algorithms/shapes/shapes.h"

/* A thread needs registers for its items, for what its source asks, and for a little more if its
 * items are wide or it loops over a list or columns. */
static inline uint32_t registers_needed(const kernel_spec *spec) {
    enum { A_FEW = 12, WIDE_MERGE_IN_A_LOOP = 112 };
    const bool loops = LIST_MODE != LIST_NONE;
    if (!HAS_TRAIT(TILE))
        return ITEMS * ((uint32_t)ceil_div(KEY_BYTES, 4) + VALUE_BYTES / 4) +
               spec->source->spare_registers + (loops ? A_FEW : 0U);

    const uint32_t words = item_bytes(spec) / 4;
    const uint32_t registers =
        ITEMS * words + spec->source->spare_registers + (words > 1 ? A_FEW : 0U) +
        (HAS_TRAIT(WHOLE_ROWS) && KEY_BYTES != 4 ? A_FEW : 0U) +
        (loops || (HAS_TRAIT(SKEWED) && ACCESS == ACCESS_COLUMNS) ? A_FEW : 0U);
    const bool is_wide_merge = HAS_TRAIT(MERGE_ROUNDS) && FAN_IN && words > 1;
    return loops && is_wide_merge ? max32(registers, WIDE_MERGE_IN_A_LOOP) : registers;
}

/* The groups that should fit on a compute unit. The compiler limits a thread's registers to
 * match. */
static inline uint32_t groups_per_unit(const kernel_spec *spec, const unit_limits *unit) {
    if (!spec->source->spare_registers || !unit->registers)
        return 1;
    const uint32_t threads = (uint32_t)round_up(THREADS, 32);
    /* Another architecture's compiler gets room to spare, short of crowding out a second group. */
    const uint32_t tightest = unit->registers / (registers_needed(spec) * threads);
    const uint32_t by_registers = unit->is_measured ? tightest : max32(tightest * 2 / 5, 2);
    const uint32_t by_memory =
        unit->local_bytes / (kernel_local_bytes(spec) + unit->reserved_bytes);
    return max32(
        1, min32(min32(by_registers, by_memory), min32(unit->threads / threads, unit->groups)));
}

#endif
