#include "datasets/records.h"

#include "support/text.h"

#include <string.h>

#define GLOBAL

/* Each order is compiled here as it stands, under a name of its own. */
#define record pair_record
#define less pair_less
#include "datasets/orders/pair.cl"
#undef record
#undef less
#define record fields_record
#define less fields_less
#include "datasets/orders/fields.cl"
#undef record
#undef less
#define record lookup_record
#define less lookup_less
#include "datasets/orders/lookup.cl"
#undef record
#undef less
#define record terasort_record
#define less terasort_less
#include "datasets/orders/terasort.cl"
#undef record
#undef less

#define ON_HOST(name)                                                                              \
    extern const char embedded_orders_##name##_cl[];                                               \
    static bool name##_on_host(const void *left, const void *right, const void *table) {           \
        return name##_less(*(const name##_record *)left, *(const name##_record *)right, table);    \
    }
ON_HOST(pair)
ON_HOST(fields)
ON_HOST(lookup)
ON_HOST(terasort)

#define ORDER(name)                                                                                \
    RECORD_PREFIX #name, sizeof(name##_record), embedded_orders_##name##_cl, name##_on_host

static const sortlab_field cell_then_depth[] = {
    {.type = SORTLAB_U32}, {.type = SORTLAB_F32, .order = SORTLAB_DESCENDING, .offset = 4}};

static const record_type types[] = {
    {ORDER(pair),
     .parts = {{.type = SORTLAB_U32}, {SORTLAB_F32, .offset = 4}, {SORTLAB_U64, .offset = 8}}},
    {ORDER(fields), cell_then_depth, COUNT_OF(cell_then_depth),
     .parts = {{.type = SORTLAB_U32}, {SORTLAB_F32, .offset = 4}, {SORTLAB_U64, .offset = 8}}},
    {ORDER(lookup), .parts = {{.type = SORTLAB_U32}}, .has_table = true},
    {ORDER(terasort), .parts = {{SORTLAB_U64, 0, true}, {SORTLAB_U16, 8, true}}},
};

const record_type *record_type_at(size_t index) {
    return index < COUNT_OF(types) ? &types[index] : NULL;
}

const record_type *record_type_named(const char *name) {
    for (const record_type *type = types; type < types + COUNT_OF(types); type++)
        if (text_equal(type->name, name))
            return type;
    return NULL;
}
