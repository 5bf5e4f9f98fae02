/* What the program asks of the operating system. */
#ifndef SORTLAB_SYSTEM_H
#define SORTLAB_SYSTEM_H

#include "support/hash.h"
#include <stdbool.h>

/* On a steady clock that all processes share. */
double seconds_now(void);
uint64_t host_memory_bytes(void);
/* The caller frees both. */
char *host_processor_name(void);
char *program_path(void);
/* For when the process is an interpreter that has loaded the program. */
void set_program_path(const char *path);

/* Whether both exist and are one file, by whatever links. Either may be NULL. */
bool is_same_file(const char *one, const char *other);

/* These leave the cause of a failure in errno. */
bool make_folders(const char *path);
bool write_all(int file, const char *bytes, size_t count);
bool hash_file(const char *path, uint64_t *hash);

#endif
