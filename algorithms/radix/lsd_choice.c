/* Which of the radix sort's two sorts a plan gets. README.md has the rules as a table. */
#include "algorithms/radix/kernels.h"
#include "algorithms/radix/lsd.h"
#include "algorithms/radix/lsd_sort.h"

/* A ninth bit makes a pass slower, so it must save one, and leave no copy back to make. */
uint32_t lsd_passes(const strategy *chosen) {
    const uint32_t fewer = (uint32_t)ceil_div(chosen->key_bits, 9);
    return fewer <= 2 || fewer == 4 ? fewer : (uint32_t)ceil_div(chosen->key_bits, 8);
}

/* From how many keys it pays to choose on the device, which costs the launches of both sorts. The
 * MSD sort gains most on keys that take many passes, and on floats only with a digit table. */
static uint64_t keys_to_choose(const strategy *chosen) {
    if (chosen->key_bits > 56)
        return !chosen->has_floats || radix_uses_table(chosen) ? 1 << 21 : MANY_KEYS;
    return chosen->key_bits == 32 ? MANY_KEYS : UINT64_MAX;
}

uint32_t radix_orders(const strategy *chosen) {
    enum { LEAST_LOCAL_BYTES = 20 << 10, MOST_TILES = 1 << 20 };
    const bool is_one_row = chosen->longest_row == chosen->most_keys;
    if (!is_one_row || chosen->most_keys > STATUS_COUNT ||
        chosen->most_keys / tile_slots(&chosen->tile) > MOST_TILES || chosen->tile.threads == 1 ||
        chosen->device.local_bytes < LEAST_LOCAL_BYTES)
        return RADIX_MSD;
    if (chosen->radix_orders)
        return chosen->radix_orders;
    if (lsd_takes_one_tile(chosen))
        return RADIX_LSD;
    if (!chosen->device.groups_may_wait)
        return RADIX_MSD;
    return chosen->most_keys < keys_to_choose(chosen) ? RADIX_LSD : RADIX_MSD | RADIX_LSD;
}
