/* Inputs from the user's files. docs/files.md describes the formats. */
#ifndef SORTLAB_DATASETS_FORMATS_LOAD_H
#define SORTLAB_DATASETS_FORMATS_LOAD_H

#include "datasets/dataset.h"

/* The flags that settle what a file's name or a table's contents leave open. */
typedef enum file_setting {
    SETTING_FORMAT,
    SETTING_DELIMITER,
    SETTING_DECIMAL,
    SETTING_HEADER,
    SETTING_COUNT
} file_setting;

/* The flag's name, such as "format". */
const char *setting_name(file_setting which);

/* Zero means "as the file has it" in every field but `path`. */
typedef struct dataset_source {
    const char *path;
    const char *column; /* of a table: a name, or a number from 1 */
    sortlab_key key; /* the type of .bin keys; others are converted, or refused if they can't be */
    const record_type *record;           /* for SORTLAB_RECORD */
    const char *settings[SETTING_COUNT]; /* as the user wrote them */
    bool shares_settings; /* with another file, so those for a table need not fit this one */
    bool is_companion;    /* it holds the values or offsets of other keys, and so is never SOSD */

    /* Of these three, at most one may be given. */
    bool has_axis;
    int64_t axis; /* negative counts from the end */
    const char *offsets_path;
    const layout *layout; /* cuts the keys anew, taken in C order; segments are drawn by `seed` */

    bool shuffle_rows; /* of a .mtx file, by `seed`; other formats are left as they are */
    uint64_t seed;
} dataset_source;

sortlab_status dataset_load(const dataset_source *source, dataset *data, sortlab_error *error);

#endif
