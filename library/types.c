/* The names and sizes of the key and value types. */
#include <sortlab/sortlab.h>

typedef struct type {
    const char *name;
    size_t bytes;
} type;

static type key_type(sortlab_key key) {
    static const type keys[] = {
        [SORTLAB_U8] = {"u8", 1},   [SORTLAB_I8] = {"i8", 1},   [SORTLAB_U16] = {"u16", 2},
        [SORTLAB_I16] = {"i16", 2}, [SORTLAB_F16] = {"f16", 2}, [SORTLAB_BF16] = {"bf16", 2},
        [SORTLAB_U32] = {"u32", 4}, [SORTLAB_I32] = {"i32", 4}, [SORTLAB_F32] = {"f32", 4},
        [SORTLAB_U64] = {"u64", 8}, [SORTLAB_I64] = {"i64", 8}, [SORTLAB_F64] = {"f64", 8}};
    if (key == SORTLAB_RECORD)
        return (type){"record", 0};
    return (size_t)key < sizeof keys / sizeof *keys ? keys[key] : (type){0};
}

static type value_type(sortlab_value value) {
    static const type values[] = {[SORTLAB_VALUE_NONE] = {"none", 0},
                                  [SORTLAB_VALUE_U32] = {"u32", 4},
                                  [SORTLAB_VALUE_U64] = {"u64", 8},
                                  [SORTLAB_VALUE_INDEX] = {"index", 4},
                                  [SORTLAB_VALUE_INDEX64] = {"index64", 8}};
    if (value == SORTLAB_VALUE_BYTES)
        return (type){"bytes", 0};
    return (size_t)value < sizeof values / sizeof *values ? values[value] : (type){0};
}

const char *sortlab_key_name(sortlab_key key) {
    return key_type(key).name;
}

size_t sortlab_key_bytes(sortlab_key key) {
    return key_type(key).bytes;
}

const char *sortlab_value_name(sortlab_value value) {
    return value_type(value).name;
}

size_t sortlab_value_bytes(sortlab_value value) {
    return value_type(value).bytes;
}

const char *sortlab_version(void) {
    return SORTLAB_VERSION;
}
