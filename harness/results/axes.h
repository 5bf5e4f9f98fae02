/* The axes of a sweep, which are also the filters of a report. Every value is kept as text in one
 * canonical spelling: sizes and seeds in decimal, "yes" or "no", "rows:1024". */
#ifndef HARNESS_RESULTS_AXES_H
#define HARNESS_RESULTS_AXES_H

#include "harness/results/bits.h"
#include "support/text.h"
#include <sortlab/sortlab.h>

typedef enum axis {
    AXIS_ALGORITHM,
    AXIS_DEVICE,
    AXIS_SIZE,
    AXIS_DISTRIBUTION,
    AXIS_KEY,
    AXIS_VALUE,
    AXIS_ORDER,
    AXIS_STABLE,
    AXIS_LAYOUT,
    AXIS_SEED,
    AXIS_BITS,
    AXIS_TOP,
    AXIS_COUNT
} axis;

#define AXIS_BIT(which) (1U << (which))
#define ALL_AXES (AXIS_BIT(AXIS_COUNT) - 1)
#define CONFIGURATION_AXES (AXIS_BIT(AXIS_ALGORITHM) | AXIS_BIT(AXIS_DEVICE))
#define INPUT_AXES                                                                                 \
    (AXIS_BIT(AXIS_SIZE) | AXIS_BIT(AXIS_DISTRIBUTION) | AXIS_BIT(AXIS_KEY) |                      \
     AXIS_BIT(AXIS_LAYOUT) | AXIS_BIT(AXIS_SEED))
#define DEFAULT_SEED "1"
#define WHOLE_ROWS "all" /* on AXIS_TOP */

/* Zeroed, no axis is given. */
typedef struct axes {
    text_list values[AXIS_COUNT];
} axes;

/* The name of the option, and of the field in a record. */
const char *axis_name(axis which);
const char *axis_help(axis which);

/* Adds a comma-separated list, without repeats. Algorithms are not checked, since plug-ins bring
 * their own names, nor are the files of "file:NAME" and "record:FILE". */
sortlab_status axes_add(axes *set, axis which, const char *list, sortlab_error *error);
/* Gives the axis a list that is known to be sound, unless it has values already. */
void axes_default(axes *set, axis which, const char *list);
/* How many combinations the `varied` axes have. One without values counts once. */
double axes_product(const axes *set, unsigned varied);
void axes_free(axes *set);

/* Whether a --device value ("all", "opencl:gpu", "cuda:0") can mean that device. */
bool device_matches(const char *selector, const char *device, bool is_gpu);

/* For canonical names. */
sortlab_key key_named(const char *name);
sortlab_value value_named(const char *name);
size_t value_bytes_named(const char *name);
sortlab_order order_named(const char *name);

/* A list of key types with the folders taken out of each "record:FILE". The caller frees it. */
char *shorten_keys(const char *list);

/* The name at that index of distribution_name_at, with a usual value for any parameter. */
const char *typical_distribution(size_t index);

/* "2^20" for powers of two from 2^10 up, and else decimal. */
enum { NUMBER_TEXT_BYTES = 24 };
const char *size_label(uint64_t size, char label[NUMBER_TEXT_BYTES]);

/* Fails with SORTLAB_INVALID, naming the valid values. */
sortlab_status refuse_name(const char *what, const char *name, const text_list *valid,
                           sortlab_error *error);

#endif
