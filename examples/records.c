/* Sorts structs twice: by a comparison of our own, and by fields. */
#include <sortlab/sortlab.h>
#include <stdio.h>

typedef struct particle {
    uint32_t cell;
    float depth;
    uint64_t id;
} particle;

enum { COUNT = 4 };

static int sort_and_print(sortlab_options options) {
    particle particles[COUNT] = {{2, 0.5F, 100}, {1, -3, 101}, {2, 8, 102}, {1, 1.5F, 103}};
    options.size = sizeof options;
    options.key = SORTLAB_RECORD;
    options.record_bytes = sizeof(particle);
    sortlab_error error;
    if (sortlab_sort(&options, particles, NULL, COUNT, &error) != SORTLAB_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (int i = 0; i < COUNT; i++)
        printf("%d%c", (int)particles[i].id, i + 1 < COUNT ? ' ' : '\n');
    return 0;
}

int main(void) {
    const char *nearest_first =
        "typedef struct { uint32_t cell; float depth; uint64_t id; } record;\n"
        "bool less(record a, record b, GLOBAL const void *data) {\n"
        "    return fabs(a.depth) < fabs(b.depth);\n"
        "}\n";
    const sortlab_field by_cell_then_deepest[] = {
        {.type = SORTLAB_U32, .offset = offsetof(particle, cell)},
        {.type = SORTLAB_F32, .offset = offsetof(particle, depth), .order = SORTLAB_DESCENDING}};
    return sort_and_print((sortlab_options){.less = nearest_first}) ||
           sort_and_print((sortlab_options){.fields = by_cell_then_deepest, .field_count = 2});
}
