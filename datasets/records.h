/* The records that a sweep can sort: four with names, and any that a user's file defines. */
#ifndef SORTLAB_DATASETS_RECORDS_H
#define SORTLAB_DATASETS_RECORDS_H

#include <sortlab/sortlab.h>
#include <stdbool.h>

#define RECORD_PREFIX "record:"

/* A number in a record that is drawn from the cell's distribution. */
typedef struct record_part {
    sortlab_key type; /* 0 ends the parts */
    uint32_t offset;
    bool is_big_endian;
} record_part;

typedef bool record_less(const void *left, const void *right, const void *table);

typedef struct record_type {
    const char *name; /* "record:pair" */
    uint32_t bytes;
    const char *source;
    record_less *less;           /* the same source, compiled for the host */
    const sortlab_field *fields; /* if there are any, the library gets them and not the source */
    uint32_t field_count;
    record_part parts[4];
    bool has_table;   /* of one u32 for each record, which its first part is an index into */
    const char *path; /* of a user's file */
} record_type;

/* Both give NULL if there is no such built-in type. */
const record_type *record_type_at(size_t index);
const record_type *record_type_named(const char *name);

#endif
