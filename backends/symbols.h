/* Tables of a driver's functions, which are looked up when it is first needed. */
#ifndef SORTLAB_SYMBOLS_H
#define SORTLAB_SYMBOLS_H

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

#define FUNCTION_POINTER(name) __typeof__(name) *(name);

typedef struct symbol {
    const char *name; /* NULL ends a list */
    void *pointer;
} symbol;

static inline bool resolve(void *library, const symbol *symbols) {
    for (; library && symbols->name; symbols++) {
        void *address = dlsym(library, symbols->name);
        if (!address)
            return false;
        memcpy(symbols->pointer, &address, sizeof address);
    }
    return library != NULL;
}

#endif
