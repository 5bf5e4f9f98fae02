/* What the harness asks of the operating system. */
#ifndef HARNESS_SYSTEM_H
#define HARNESS_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* On a steady clock that all processes share. */
double seconds_now(void);
uint64_t host_memory_bytes(void);
/* The caller frees both. */
char *host_processor_name(void);
char *program_path(void);

/* Whether both exist and are one file, by whatever links. Either may be NULL. */
bool is_same_file(const char *one, const char *other);

/* These leave the cause of a failure in errno. */
bool make_folders(const char *path);
bool write_all(int file, const char *bytes, size_t count);
/* The file appears whole or not at all. */
bool replace_file(const char *path, const char *text);

enum { HASH_TEXT_BYTES = 17 };
/* In hexadecimal. */
void hash_text(const char *text, char hash[HASH_TEXT_BYTES]);
bool hash_file(const char *path, char hash[HASH_TEXT_BYTES]);

#endif
