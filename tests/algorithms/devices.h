/* Devices as their backends describe them, for planning without one. */
#ifndef SORTLAB_TESTS_DEVICES_H
#define SORTLAB_TESTS_DEVICES_H

#include "support/capabilities.h"

typedef struct known_device {
    const char *name;
    capabilities limits;
} known_device;

#define NVIDIA(units, group_kib, unit_kib, threads, groups, reserved)                              \
    {                                                                                              \
        true, units, 1024, INT32_MAX, 32, (group_kib) << 10, .subgroup_widths = 32,                \
                                                             .groups_may_wait = true, .unit = {    \
                                                                 65536,                            \
                                                                 (unit_kib) << 10,                 \
                                                                 threads,                          \
                                                                 groups,                           \
                                                                 reserved,                         \
                                                                 (unit_kib) == 228                 \
                                                             }                                     \
    }
#define OPENCL_GPU(units, threads, width, group_kib, unit_kib, may_wait)                           \
    {                                                                                              \
        true, units, threads, INT32_MAX, width, ((group_kib) << 10) - 128,                         \
            .subgroup_widths = (width), .groups_may_wait = (may_wait), .unit = {                   \
                .local_bytes = (unit_kib) << 10,                                                   \
                .reserved_bytes = 128                                                              \
            }                                                                                      \
    }

/* The first four are an H100 through CUDA and through OpenCL, a small GPU and a CPU. */
static const known_device known_devices[] = {
    {"sm_90", NVIDIA(132, 227, 228, 2048, 32, 1024)},
    {"sm_90-opencl", OPENCL_GPU(132, 1024, 32, 48, 96, true)},
    {"small", OPENCL_GPU(8, 256, 1, 32, 32, false)},
    {"cpu", {false, 16, 4096, INT32_MAX, 1, .local_bytes = 1 << 20}},
    {"sm_75", NVIDIA(40, 64, 64, 1024, 16, 0)},
    {"sm_86", NVIDIA(82, 99, 100, 1536, 16, 1024)},
    {"sm_120", NVIDIA(170, 99, 100, 1536, 24, 1024)},
    {"gfx90a", OPENCL_GPU(104, 256, 64, 64, 64, false)},
    {"gfx1100", OPENCL_GPU(48, 256, 32, 64, 64, false)},
};

#endif
