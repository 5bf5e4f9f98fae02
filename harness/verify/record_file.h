/* A user's own record and `less`, compiled for the host so that the reference can call it. */
#ifndef HARNESS_VERIFY_RECORD_FILE_H
#define HARNESS_VERIFY_RECORD_FILE_H

#include "datasets/records.h"

/* Runs $CC, or `cc`. The type is named after the file's base name. Close it after a failure too. */
sortlab_status record_file_open(const char *path, record_type *type, sortlab_error *error);
void record_file_close(record_type *type);

#endif
