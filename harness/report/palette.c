/* Colours are Okabe and Ito's for sortlab's sorts and mostly Paul Tol's for peers, both made for
 * colour blindness. Marker and dash alone tell any two apart, for greyscale. */
#include "harness/report/palette.h"

#include <string.h>

enum {
    PLUS = 1,
    CROSS,
    STAR,
    OPEN_SQUARE,
    SQUARE,
    OPEN_CIRCLE,
    CIRCLE,
    OPEN_UP,
    UP,
    OPEN_DOWN,
    DOWN,
    OPEN_DIAMOND,
    DIAMOND,
    OPEN_PENTAGON,
    PENTAGON,
    MARKERS = PENTAGON
};
enum { SOLID = 1, DASHED, DOTTED, DASH_DOT, DASH_DOT_DOT };

static const struct known {
    const char *name;
    sorter_role role;
    look look;
} known[] = {
    {"bitonic", ROLE_OWN, {"#0072b2", SQUARE, SOLID}},
    {"odd-even-merge", ROLE_OWN, {"#56b4e9", UP, SOLID}},
    {"odd-even-transposition", ROLE_OWN, {"#cc79a7", DOWN, SOLID}},
    {"rank-merge", ROLE_OWN, {"#009e73", DIAMOND, SOLID}},
    {"merge-path", ROLE_OWN, {"#d55e00", CIRCLE, SOLID}},
    {"radix", ROLE_OWN, {"#e69f00", STAR, SOLID}},
    {"auto", ROLE_OWN, {"#000000", CROSS, DOTTED}}, /* lies on the line of its pick */
    {"cub-merge", ROLE_PEER, {"#332288", OPEN_CIRCLE, DASHED}},
    {"cub-radix", ROLE_PEER, {"#117733", OPEN_SQUARE, DASHED}},
    {"cub-segmented", ROLE_PEER, {"#882255", OPEN_UP, DASHED}},
    {"cub-segmented-radix", ROLE_PEER, {"#44aa99", OPEN_DOWN, DASHED}},
    {"cub-block", ROLE_PEER, {"#999933", OPEN_DIAMOND, DASHED}},
    {"cub-topk", ROLE_PEER, {"#555599", PENTAGON, DASHED}},
    {"boost-compute", ROLE_PEER, {"#aa4499", OPEN_PENTAGON, DASHED}},
    {"std-sort", ROLE_PEER, {"#663333", CROSS, DASHED}},
    {"vqsort", ROLE_PEER, {"#225555", PLUS, DASHED}},
    {"ips4o", ROLE_PEER, {"#666633", DIAMOND, DASHED}},
    {"torch-sort", ROLE_PEER, {"#cc6677", STAR, DASHED}},
    {"torch-topk", ROLE_PEER, {"#994455", UP, DASHED}},
    {"cupy-sort", ROLE_PEER, {"#668866", DOWN, DASHED}},
    {"numpy-sort", ROLE_PEER, {"#446688", SQUARE, DASHED}},
    {"copy", ROLE_COPY, {"#777777", PLUS, DOTTED}},
};
enum { KNOWN = sizeof known / sizeof *known };

/* Far more vivid than any above, since a plug-in is what its author looks for. */
static const look for_plugins[] = {
    {"#ff0066", PENTAGON, DASH_DOT},  {"#8800ff", OPEN_DIAMOND, DASH_DOT},
    {"#00c000", PLUS, DASH_DOT},      {"#ff22ee", OPEN_UP, DASH_DOT},
    {"#2255ff", OPEN_DOWN, DASH_DOT}, {"#aacc00", OPEN_PENTAGON, DASH_DOT},
};
enum { PLUGIN_LOOKS = sizeof for_plugins / sizeof *for_plugins };

/* KNOWN for a plug-in. */
static int position_of(const char *algorithm) {
    int position = 0;
    while (position < KNOWN && strcmp(known[position].name, algorithm) != 0)
        position++;
    return position;
}

sorter_role role_of(const char *algorithm) {
    int position = position_of(algorithm);
    return position < KNOWN ? known[position].role : ROLE_PLUGIN;
}

int compare_algorithms(const char *a, const char *b) {
    int order = (int)role_of(a) - (int)role_of(b);
    if (order == 0)
        order = position_of(a) - position_of(b);
    return order ? order : strcmp(a, b);
}

look look_variant(look base, size_t n) {
    base.marker = (int)(((size_t)base.marker - 1 + n) % MARKERS) + 1;
    if (n > 0)
        base.dash = n <= MARKERS ? DASH_DOT_DOT : DOTTED;
    return base;
}

look palette_pick(palette *colours, const char *algorithm) {
    int position = position_of(algorithm);
    if (position < KNOWN)
        return known[position].look;

    if (colours->plugins % PLUGIN_LOOKS == 0)
        colours->taken = 0;
    unsigned slot = 0;
    for (const char *c = algorithm; *c; c++)
        slot = (slot * 31 + (unsigned char)*c) % 65521;
    for (slot %= PLUGIN_LOOKS; colours->taken & (1U << slot);)
        slot = (slot + 1) % PLUGIN_LOOKS;
    colours->taken |= 1U << slot;
    return look_variant(for_plugins[slot], colours->plugins++ / PLUGIN_LOOKS);
}
