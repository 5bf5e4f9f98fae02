/* The drivers on which `sortlab check` is known to pass. */
#ifndef SORTLAB_TESTED_DRIVERS_H
#define SORTLAB_TESTED_DRIVERS_H

#include <stdbool.h>

/* The text is that of a sortlab_device_info. */
bool is_tested_driver(const char *driver, bool is_gpu);

#endif
