#include "support/system.h"

#include "support/text.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

uint64_t host_memory_bytes(void) {
    uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    FILE *file = fopen("/sys/fs/cgroup/memory.max", "r"); /* a container's limit, or "max" */
    if (!file)
        return bytes;
    char line[32];
    uint64_t limit = fgets(line, sizeof line, file) ? strtoull(line, NULL, 10) : 0;
    (void)fclose(file);
    return limit && limit < bytes ? limit : bytes;
}

char *host_processor_name(void) {
    char *name = NULL;
    char line[256];
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && !name && fgets(line, sizeof line, file)) {
        const char *rest = text_after(line, "model name\t: ");
        if (rest)
            name = text_format("%.*s", (int)strcspn(rest, "\n"), rest);
    }
    if (file)
        (void)fclose(file);
    return name ? name : text_copy("CPU");
}

static const char *named_program;

void set_program_path(const char *path) {
    named_program = path;
}

char *program_path(void) {
    if (named_program)
        return text_copy(named_program);
    char link[4096] = "/proc/self/exe";
#ifdef __APPLE__
    _NSGetExecutablePath(link, &(uint32_t){sizeof link});
#endif
    char *path = realpath(link, NULL);
    return path ? path : text_copy(link);
}

bool is_same_file(const char *one, const char *other) {
    struct stat a;
    struct stat b;
    return one && other && stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool make_folders(const char *path) {
    (void)make_folders_above(path, 0777); /* a failure shows in the last one */
    if (mkdir(path, 0777) == 0)
        return true;
    struct stat about;
    if (errno != EEXIST || stat(path, &about) != 0)
        return false;
    errno = ENOTDIR;
    return S_ISDIR(about.st_mode);
}

bool write_all(int file, const char *bytes, size_t count) {
    while (count > 0) {
        ssize_t written = write(file, bytes, count);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return false;
        bytes += written;
        count -= (size_t)written;
    }
    return true;
}

bool hash_file(const char *path, uint64_t *hash) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    *hash = EMPTY_HASH;
    char block[1 << 16];
    for (size_t count; (count = fread(block, 1, sizeof block, file)) > 0;)
        *hash = hash_more(*hash, block, count);
    bool whole = !ferror(file);
    (void)fclose(file);
    return whole;
}
