/* Turns the fields of records into words that any sort of numbers can take. No field is split, and
 * the first lies at the top of the first word. */
#include "algorithms/shapes/shapes.h"

static const kernel_source encoder = {"encode", "algorithms/shapes/encode.cl", NULL, 0, 0};

static uint32_t bytes_of(const sortlab_field *field) {
    return (uint32_t)sortlab_key_bytes(field->type);
}

/* The first field of the word after the one that starts with `first`. */
static uint32_t word_end(const problem *task, uint32_t first) {
    for (uint32_t bytes = 0;
         first < task->field_count && bytes + bytes_of(&task->fields[first]) <= 8;)
        bytes += bytes_of(&task->fields[first++]);
    return first;
}

uint32_t field_words(const problem *task) {
    uint32_t words = 0;
    for (uint32_t first = 0; first < task->field_count; first = word_end(task, first))
        words++;
    return words;
}

sortlab_key field_word_type(const problem *task) {
    uint32_t bytes = 0;
    for (uint32_t nth = 0; nth < task->field_count; nth++)
        bytes += bytes_of(&task->fields[nth]);
    return bytes <= 2 ? SORTLAB_U16 : bytes <= 4 ? SORTLAB_U32 : SORTLAB_U64;
}

static field_code code_for(const problem *task, const sortlab_field *field, uint32_t shift) {
    const uint32_t bytes = bytes_of(field);
    const uint64_t sign = UINT64_C(1) << (8 * bytes - 1);
    const key_order rising = key_order_of(field->type, false);
    return (field_code){.sign = rising.is_identity ? 0 : sign,
                        .infinity = is_float_key(field->type) ? rising.negative_zero : 0,
                        .complement = field->order == SORTLAB_DESCENDING ? 2 * sign - 1 : 0,
                        .offset = field->is_column ? 0 : field->offset,
                        .bytes = bytes,
                        .is_aligned =
                            field->is_column || (field->offset | task->record_bytes) % bytes == 0,
                        .shift = shift};
}

static strides in_bytes(strides elements, uint32_t bytes) {
    elements.along *= bytes;
    for (uint32_t dimension = 0; dimension < BATCH_DIMENSIONS; dimension++)
        elements.across[dimension] *= bytes;
    return elements;
}

/* One launch for each input: a merge has two. */
static void add_encoding(schedule step, kernel_spec kernel, encode_arguments *encode,
                         uint32_t first_field) {
    const problem *task = step.problem;
    const sortlab_field *field = &task->fields[first_field];
    const uint32_t bytes = field->is_column ? bytes_of(field) : task->record_bytes;
    const uint64_t left = task->kind == PROBLEM_MERGE ? task->left_count : task->count;
    const role roles[2][2] = {{ROLE_KEYS_IN, ROLE_RIGHT_KEYS},
                              {ROLE_COLUMNS + first_field, ROLE_RIGHT_COLUMNS + first_field}};
    encode->from = in_bytes(strides_of(task, &task->keys_in), bytes);
    for (uint32_t side = 0; side < 2; side++) {
        encode->count = side ? task->count - left : left;
        step.input.keys = (place){roles[field->is_column != 0][side], 0};
        step.problem = &(problem){.count = encode->count};
        if (encode->count)
            add_launch(&step, kernel, ceil_div(encode->count, tile_slots(&kernel)), encode,
                       sizeof *encode, 1 + (uint32_t)ceil_div(bytes, kernel.key_bytes));
        step.output.keys.byte_offset += left * encode->word_stride * kernel.key_bytes;
    }
}

/* Neighbouring fields of the record share a launch, and each column has its own. */
void add_field_word(schedule *job, uint32_t word, place to, uint32_t stride, place positions) {
    const problem *task = job->problem;
    kernel_spec kernel = plain_kernel(job->strategy, &encoder, 256, 1024);
    kernel.key_bytes = (uint32_t)sortlab_key_bytes(field_word_type(task));
    kernel.wide = job->strategy->inner_position_bytes == 8;
    schedule step = *job;
    step.output.keys = to;
    step.spare.keys = positions;

    uint32_t next = 0, shift = 8 * kernel.key_bytes;
    for (; word > 0; word--)
        next = word_end(task, next);
    for (const uint32_t end = word_end(task, next); next < end;) {
        encode_arguments encode = {.batch = batch_of(task),
                                   .length =
                                       task->kind == PROBLEM_ROWS ? task->length : task->count,
                                   .word_stride = stride,
                                   .has_positions = positions.role != ROLE_NONE,
                                   .adds_to_word = shift < 8 * kernel.key_bytes};
        const uint32_t first = next;
        do {
            shift -= 8 * bytes_of(&task->fields[next]);
            encode.fields[next - first] = code_for(task, &task->fields[next], shift);
        } while (++next < end && !task->fields[first].is_column && !task->fields[next].is_column);
        add_encoding(step, kernel, &encode, first);
    }
}
