/* Sums up an array of pairs, so that a run can be checked where it ran and without a reference. The
 * host compiles this text too. A sum does not depend on how threads share the work. */

/* The kernel's buffers and numbers. A key's `SIGN` bit and `INFINITE` bits are 0 if it has none. */
enum { SUMS_BUFFER, KEYS_BUFFER, VALUES_BUFFER, OFFSETS_BUFFER };
enum {
    POSITIONS,
    KEY_BYTES,
    VALUE_BYTES,
    SIGN,
    INFINITE,
    IGNORED_BITS, /* those outside an unsigned key's bit range */
    IS_DESCENDING,
    VALUES_ARE_INDICES, /* yet to be made: take each key's index in its row for its value */
    LENGTH,
    STRIDE,
    SEGMENTS,
    OFFSET_BYTES,
    TEAM, /* threads that read neighbouring positions */
    SHARE /* positions for each thread */
};

/* Each has SUM_COPIES words, so that a warp's atomic additions do not collide. */
enum { DESCENTS, PAIRS_LOW, PAIRS_HIGH, PLACES_LOW, PLACES_HIGH, SUM_COUNT };
enum { SUM_COPIES = 32 };

/* One that no integer fits gives a digest. */
INLINE ulong element(GLOBAL const void *array, ulong bytes, ulong index) {
    if (bytes == 4)
        return ((GLOBAL const uint *)array)[index];
    if (bytes == 8)
        return ((GLOBAL const ulong *)array)[index];
    if (bytes == 2)
        return ((GLOBAL const ushort *)array)[index];
    ulong digest = 0;
    for (ulong byte = 0; byte < bytes; byte++)
        digest = (digest ^ digest >> 29) * 0xbf58476d1ce4e5b9UL +
                 ((GLOBAL const uchar *)array)[index * bytes + byte];
    return digest;
}

/* A number in the key's order, equal for keys that tie. */
INLINE ulong ordinal(ulong key, const ulong *numbers) {
    const ulong sign = numbers[SIGN], magnitude = key & ~sign;
    if (!numbers[INFINITE])
        return (key & ~numbers[IGNORED_BITS]) ^ sign;
    if (magnitude > numbers[INFINITE])
        return ~(ulong)0;
    return key & sign ? sign - magnitude : sign + magnitude;
}

INLINE ulong hash_pair(ulong row, ulong key, ulong value) {
    ulong bits = (key + row * 0x9e3779b97f4a7c15UL) * 0xbf58476d1ce4e5b9UL;
    bits = ((bits ^ (bits >> 29)) + value) * 0x94d049bb133111ebUL;
    bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93UL;
    return bits ^ (bits >> 32);
}

/* The positions of one segment, or of STRIDE rows that interleave. */
typedef struct span {
    ulong start, end, segment;
    bool is_outside; /* of every segment, and one position long */
} span;

/* Positions only rise, so the search gallops on from the last segment. */
INLINE span span_at(ulong position, ulong segment, GLOBAL const void *offsets,
                    const ulong *numbers) {
    const ulong bytes = numbers[OFFSET_BYTES], segments = numbers[SEGMENTS];
    span found = {position, position + 1, segment, false};
    if (!bytes) {
        found.start -= position % (numbers[LENGTH] * numbers[STRIDE]);
        found.end = found.start + numbers[LENGTH] * numbers[STRIDE];
        return found;
    }
    found.is_outside =
        position < element(offsets, bytes, 0) || position >= element(offsets, bytes, segments);
    if (found.is_outside)
        return found;
    ulong step = 1;
    for (; segment + step < segments && element(offsets, bytes, segment + step) <= position;
         step *= 2)
        segment += step;
    for (step /= 2; step > 0; step /= 2)
        if (segment + step < segments && element(offsets, bytes, segment + step) <= position)
            segment += step;
    found.start = element(offsets, bytes, segment);
    found.end = element(offsets, bytes, segment + 1);
    found.segment = segment;
    return found;
}

INLINE void add_share(uint *sums, ulong thread, GLOBAL void *const *buffers, const ulong *numbers,
                      ulong key_bytes, ulong value_bytes, ulong stride) {
    GLOBAL const void *keys = buffers[KEYS_BUFFER];
    const ulong team = numbers[TEAM], flip = numbers[IS_DESCENDING] ? ~(ulong)0 : 0;
    const ulong first = thread / team * team * numbers[SHARE],
                limit = first + team * numbers[SHARE];
    const ulong end = limit < numbers[POSITIONS] ? limit : numbers[POSITIONS];
    span here = {0, 0, 0, false};
    for (ulong position = first + thread % team; position < end; position += team) {
        if (position >= here.end)
            here = span_at(position, here.segment, buffers[OFFSETS_BUFFER], numbers);
        const ulong index = (position - here.start) / stride;
        const ulong key = element(keys, key_bytes, position);
        const ulong before = element(keys, key_bytes, index ? position - stride : position);
        const ulong value = value_bytes && numbers[VALUES_ARE_INDICES] && !here.is_outside
                                ? index
                                : element(buffers[VALUES_BUFFER], value_bytes, position);
        const ulong pair = hash_pair(position - index * stride + 1, key, value);
        const ulong place = pair * (2 * position + 1);
        sums[DESCENTS] |= (ordinal(key, numbers) ^ flip) < (ordinal(before, numbers) ^ flip);
        sums[PAIRS_LOW] += (uint)pair;
        sums[PAIRS_HIGH] += (uint)(pair >> 32);
        sums[PLACES_LOW] += (uint)place;
        sums[PLACES_HIGH] += (uint)(place >> 32);
    }
}

INLINE void run(ulong thread, GLOBAL void *const *buffers, const ulong *numbers) {
    const ulong key_bytes = numbers[KEY_BYTES], value_bytes = numbers[VALUE_BYTES];
    uint sums[SUM_COUNT] = {0};
    /* Constants make the usual cases faster. */
    if (numbers[STRIDE] > 1)
        add_share(sums, thread, buffers, numbers, key_bytes, value_bytes, numbers[STRIDE]);
    else if (key_bytes == 4 && value_bytes == 0)
        add_share(sums, thread, buffers, numbers, 4, 0, 1);
    else
        add_share(sums, thread, buffers, numbers, key_bytes, value_bytes, 1);
    GLOBAL uint *totals = (GLOBAL uint *)buffers[SUMS_BUFFER] + thread % SUM_COPIES;
    for (int sum = 0; sum < SUM_COUNT; sum++)
        add_global(totals + sum * SUM_COPIES, sums[sum]);
}
