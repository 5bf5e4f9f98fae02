/* A stand-in between the library and a driver, which counts calls and can fail one of them. */
#ifndef SORTLAB_TESTS_LIBRARY_FAULTS_H
#define SORTLAB_TESTS_LIBRARY_FAULTS_H

#include <sortlab/sortlab.h>
#include <stdbool.h>

typedef struct driver_watch {
    long calls, failing_call; /* counted from 1 */
    const char *failed;       /* the name of the call that was made to fail */
    long live_objects;        /* made and not yet released */
    long allocations, waits, launches, compilations;
    uint32_t kernel_threads; /* if not 0, the limit that every built kernel reports */
    uint32_t most_threads;   /* in any launch */
    bool fakes_time;         /* so that the timer's marks lie fake_nanoseconds apart */
    int64_t fake_nanoseconds;
    bool is_stranger;     /* OpenCL's platform gives an unknown name, and stamps markers 0 */
    int architectures[2]; /* of the mock's GPUs; 0 for 90 */
    long buffers;         /* that hold memory of their own */
} driver_watch;

SORTLAB_API extern driver_watch watch;

static inline bool fails_now(const char *name) {
    if (++watch.calls != watch.failing_call)
        return false;
    watch.failed = name;
    return true;
}

#endif
