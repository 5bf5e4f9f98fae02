/* Moves a tile of keys to their digits' cursors. A GPU first groups them by digit in local memory,
 * so that its writes come in runs. Neighbouring tiles run together, so the cache joins their runs.
 */

typedef struct scatter_job {
    pairs from;            /* the tile */
    pairs to;              /* the region */
    GLOBAL tally *cursors; /* of the region */
    /* In an ordered sort, how far the earlier chunks and this chunk's earlier tiles move those. */
    GLOBAL const tally *chunks_passed;
    GLOBAL const ushort *tiles_passed;
    bool is_first_chunk, is_first_tile;
    ulong first_index; /* of the tile's keys */
    bool makes_indices;
    digit_rule rule;
    uint idle_bits; /* left out of the digit, but not of the cursors */
} scatter_job;

INLINE position ordered_cursor(const scatter_job *job, uint digit) {
    return job->cursors[digit] + (job->is_first_chunk ? 0 : job->chunks_passed[digit]) +
           (job->is_first_tile ? 0 : job->tiles_passed[digit]);
}

#if CPU_SHAPE

typedef struct workspace {
    tally cursors[DIGITS];
} workspace;

INLINE void scatter_keys(const scatter_job *job, const key_order *order, LOCAL workspace *work,
                         uint count) {
    const key_order in_registers = *order;
    for (uint digit = 0; digit < DIGITS; digit++)
        work->cursors[digit] = ordered_cursor(job, digit);
    for (uint nth = 0; nth < count; nth++) {
        const key_bits key = job->from.keys[nth];
        const tally at = work->cursors[digit_of(&job->rule, order, rank_of(&in_registers, key))]++;
        job->to.keys[at] = key;
        if (VALUE_BYTES > 0)
            job->to.values[at] =
                job->makes_indices ? (value_bits)(job->first_index + nth) : job->from.values[nth];
    }
}

#else

#define STABLE (ORDERED && (GUIDED || !TIES_APART))

/* A team takes one stretch of the tile. In a stable scatter it has its own cursors too. */
#define TEAM (THREADS % 32 == 0 ? 32 : THREADS)
#define TEAMS (STABLE ? THREADS / TEAM : 1)

#define DIGIT_TURNS ((DIGITS + THREADS - 1) / THREADS)

typedef struct workspace {
    position to_region[DIGITS]; /* from a digit's slots in the tile to its places in the region */
    key_bits ranks[TILE];
    value_bits values[VALUE_BYTES ? TILE : 1];
    uint cursors[TEAMS * DIGITS + THREADS]; /* each team's, then a word for each thread */
    uint used_slots;
} workspace;

typedef struct held_keys {
    key_bits ranks[ITEMS]; /* exact ones, which give the bits back */
    int slots[ITEMS];
    int turns; /* in which any thread has a key */
    int count; /* key number `turn` is real if turn * TEAM is less */
} held_keys;

INLINE uint digit_for(const scatter_job *job, const key_order *order, key_bits exact) {
    return digit_of(&job->rule, order, with_ties(order, exact));
}

INLINE uint held_digit(const held_keys *held, int turn, const scatter_job *job,
                       const key_order *order) {
    return digit_for(job, order, held->ranks[turn]);
}

INLINE uint first_of_thread(const held_keys *held) {
    return thread_index() / TEAM * TEAM * held->turns + thread_index() % TEAM;
}

INLINE void load_keys(held_keys *held, const scatter_job *job, const key_order *order, uint count,
                      bool is_full) {
    /* Ordering costs the same in a turn with no keys, so teams share a short tile out evenly. */
    held->turns = STABLE && !is_full ? ceil_div(count, THREADS) : ITEMS;
    GLOBAL const key_bits *keys = job->from.keys + first_of_thread(held);
    assume_global(keys);
    held->count = is_full ? TILE : min((int)(count - first_of_thread(held)), held->turns * TEAM);
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        held->ranks[turn] = turn * TEAM < held->count ? keys[turn * TEAM] : 0;
    if (!order->is_identity) {
        UNROLL
        for (int turn = 0; turn < ITEMS; turn++)
            held->ranks[turn] = exact_rank(order, held->ranks[turn]);
    }
}

/* Turns the teams' counts into cursors in the tile, where the digits may lie in any order, and
 * claims their room in the region. A claim is not waited for until it is stored. */
INLINE void claim_room(LOCAL workspace *work, const scatter_job *job,
                       position claims[DIGIT_TURNS]) {
    sync_group();
    UNROLL
    for (uint turn = 0; turn < DIGIT_TURNS; turn++) {
        const uint digit = thread_index() + turn * THREADS;
        if (digit >= DIGITS)
            continue;
        uint total = 0;
        UNROLL
        for (uint team = 0; team < TEAMS; team++)
            total += work->cursors[team * DIGITS + digit];
#if ORDERED
        claims[turn] = ordered_cursor(job, digit);
#else
        claims[turn] = total ? add_global(&job->cursors[digit << job->idle_bits], total) : 0;
#endif
        uint slot = add_local(&work->used_slots, total);
        work->to_region[digit] = slot;
        UNROLL
        for (uint team = 0; team < TEAMS; team++) {
            const uint count = work->cursors[team * DIGITS + digit];
            work->cursors[team * DIGITS + digit] = slot;
            slot += count;
        }
    }
    sync_group();
}

INLINE void store_claims(LOCAL workspace *work, const position claims[DIGIT_TURNS]) {
    UNROLL
    for (uint turn = 0; turn < DIGIT_TURNS; turn++) {
        const uint digit = thread_index() + turn * THREADS;
        if (digit < DIGITS)
            work->to_region[digit] = claims[turn] - work->to_region[digit];
    }
    sync_group();
}

INLINE void put_key(LOCAL workspace *work, int slot, held_keys *held, int turn) {
    work->ranks[slot] = held->ranks[turn];
    held->slots[turn] = slot;
}

/* Values are read only now, into the registers that the keys have left. */
INLINE void put_values(LOCAL workspace *work, const held_keys *held, const scatter_job *job) {
    GLOBAL const value_bits *values = job->from.values + first_of_thread(held);
    value_bits own[ITEMS];
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++) {
        own[turn] = (value_bits)(job->first_index + first_of_thread(held)) + turn * TEAM;
        if (turn * TEAM < held->count && !job->makes_indices) {
            assume_global(values);
            own[turn] = values[turn * TEAM];
        }
    }
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        if (turn * TEAM < held->count)
            work->values[held->slots[turn]] = own[turn];
}

#if STABLE

/* How many threads of the team have this digit, before this thread and in all. */
INLINE void count_equals(LOCAL workspace *work, uint digit, uint *earlier, uint *all) {
#if WARP_WIDTH == TEAM
    uint equals = 0xFFFFFFFFu;
    UNROLL
    for (uint bit = 0; bit < DIGIT_BITS; bit++)
        equals &= warp_agreeing(digit & 1 << bit);
    *earlier = count_ones(equals & ((1u << thread_index() % TEAM) - 1));
    *all = count_ones(equals);
#else
    LOCAL uint *digits = work->cursors + TEAMS * DIGITS;
    digits[thread_index()] = digit;
    sync_group();
    *earlier = *all = 0;
    for (uint other = 0; other < TEAM; other++) {
        const bool is_equal = digits[thread_index() / TEAM * TEAM + other] == digit;
        *earlier += is_equal && other < thread_index() % TEAM;
        *all += is_equal;
    }
#endif
}

/* Threads past the end come last in their team, so they can take part and push no key along. */
INLINE void group_by_digit(LOCAL workspace *work, held_keys *held, const scatter_job *job,
                           const key_order *order, position claims[DIGIT_TURNS]) {
    LOCAL uint *cursors = work->cursors + thread_index() / TEAM * DIGITS;

    /* A key's digit waits where its slot will go. */
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++) {
        held->slots[turn] = held_digit(held, turn, job, order);
        if (turn * TEAM < held->count)
            add_local(&cursors[held->slots[turn]], 1u);
    }
    claim_room(work, job, claims);

    UNROLL
    for (int turn = 0; turn < ITEMS; turn++) {
        if (WARP_WIDTH == TEAM && turn >= held->turns)
            break;
        const uint digit = held->slots[turn];
        uint earlier, all;
        count_equals(work, digit, &earlier, &all);
        const uint slot = cursors[digit] + earlier;
        sync_lanes(TEAM);
        if (earlier + 1 == all)
            cursors[digit] = slot + 1;
        if (turn * TEAM < held->count)
            put_key(work, slot, held, turn);
        sync_lanes(TEAM);
    }
}

#else

/* Threads that take slots from one cursor must queue, and skewed keys would make them all. So each
 * has a cursor of its own for a digit that it seems to have often, and takes those slots in one go.
 */
INLINE void group_by_digit(LOCAL workspace *work, held_keys *held, const scatter_job *job,
                           const key_order *order, position claims[DIGIT_TURNS]) {
    const uint middle = held_digit(held, ITEMS / 2, job, order);
    const uint likely = middle == held_digit(held, ITEMS - 1, job, order)
                            ? middle
                            : held_digit(held, 0, job, order);
    const uint own = DIGITS + thread_index();
    LOCAL uint *cursors[ITEMS];
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++) {
        const uint digit = held_digit(held, turn, job, order);
        cursors[turn] = &work->cursors[digit == likely ? own : digit];
    }
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        if (turn * TEAM < held->count)
            add_local(cursors[turn], 1u);
    const uint likely_keys = work->cursors[own];
    add_local(&work->cursors[likely], likely_keys);
    claim_room(work, job, claims);

    work->cursors[own] = add_local(&work->cursors[likely], likely_keys);
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        if (turn * TEAM < held->count)
            put_key(work, add_local(cursors[turn], 1u), held, turn);
}

#endif

INLINE void store_keys(LOCAL const workspace *work, const scatter_job *job, const key_order *order,
                       uint count, bool is_full) {
    const int thread = (int)fresh_thread_index();
    const int own_keys = is_full ? TILE : (int)count - thread;
    key_bits keys[ITEMS];
    position places[ITEMS];
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++) {
        const int slot = thread + turn * THREADS;
        keys[turn] = work->ranks[slot];
        places[turn] = work->to_region[digit_for(job, order, keys[turn])] + slot;
    }
    if (!order->is_identity) {
        UNROLL
        for (int turn = 0; turn < ITEMS; turn++)
            keys[turn] = bits_of_rank(order, keys[turn]);
    }
    assume_global(job->to.keys);
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++)
        if (turn * THREADS < own_keys)
            job->to.keys[places[turn]] = keys[turn];
#if VALUE_BYTES > 0
    assume_global(job->to.values);
    UNROLL
    for (int turn = 0; turn < ITEMS; turn++) {
        const value_bits value = work->values[thread + turn * THREADS];
        if (turn * THREADS < own_keys)
            job->to.values[places[turn]] = value;
    }
#endif
}

INLINE void scatter_tile(const scatter_job *job, const key_order *order, LOCAL workspace *work,
                         uint count, bool is_full) {
    held_keys held;
    load_keys(&held, job, order, count, is_full);
    FOR_EACH_SLOT (nth, TEAMS * DIGITS + THREADS)
        work->cursors[nth] = 0;
    if (thread_index() == 0)
        work->used_slots = 0;
    sync_group();
    position claims[DIGIT_TURNS];
    group_by_digit(work, &held, job, order, claims);
    if (VALUE_BYTES > 0)
        put_values(work, &held, job);
    store_claims(work, claims);
    store_keys(work, job, order, count, is_full);
    rejoin();
}

INLINE void scatter_keys(const scatter_job *job, const key_order *order, LOCAL workspace *work,
                         uint count) {
    if (count == TILE)
        scatter_tile(job, order, work, TILE, true);
    else
        scatter_tile(job, order, work, count, false);
}

#endif

INLINE void scatter_piece(arrays io, const radix_arguments *radix, LOCAL workspace *work,
                          uint piece) {
    /* Backwards, since the keys that were counted last are still in the cache. */
    const uint tile_number = *(GLOBAL const uint *)io.work_list - 1 - piece;
    const uint nth = tile_number / radix->chunk_tiles;
    const uint done = tile_number % radix->chunk_tiles * radix->tile_keys;
    GLOBAL const radix_chunk *chunks = chunks_at(io, radix->chunks);
    const radix_chunk chunk = chunks[nth];
    if (done >= keys_in(radix, chunk))
        return;
    const radix_chunk region = chunks[nth - chunk.index];
    if (region.unequal_bits <= chunk.shift)
        return;

    const ulong first = first_key_of(radix, chunk) + done;
    const scatter_job job = {
        pairs_from(buffer_of(io, chunk.home), chunk.start + first),
        pairs_from(buffer_of(io, home_after_scatter(chunk.home)), chunk.start),
        tally_at(io, radix->tallies, nth - chunk.index),
        tally_at(io, radix->tallies, nth),
        partial_tally_at(io, radix, chunk.start + first),
        chunk.index == 0,
        done == 0,
        first,
        radix->makes_indices && chunk.home == HOME_INPUT,
        {chunk.shift + region.idle_bits, (DIGITS - 1) >> region.idle_bits, guide_of(io, radix)},
        region.idle_bits};
    scatter_keys(&job, &radix->rows.order, work,
                 min(keys_in(radix, chunk) - done, radix->tile_keys));
}
