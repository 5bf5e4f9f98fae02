/* What an OpenCL device can do, from the core queries and from its vendor's. */
#include "backends/opencl/opencl.h"
#include "support/arithmetic.h"

#include <stdlib.h>
#include <string.h>

/* From cl_intel_required_subgroup_size, cl_amd_device_attribute_query and
 * cl_nv_device_attribute_query. */
enum {
    INTEL_SUBGROUP_SIZES = 0x4108,
    AMD_WAVEFRONT_WIDTH = 0x4043,
    AMD_UNIT_LOCAL_BYTES = 0x4047,
    NVIDIA_MAJOR = 0x4000
};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* A device that does not know the question leaves the answer as it was. */
static void ask(const opencl_device *self, cl_device_info what, void *answer, size_t bytes) {
    (void)opencl.clGetDeviceInfo(self->id, what, bytes, answer, NULL);
}

/* Subgroups are used only if their width is known before a kernel is built. PoCL's are only its
 * groups' barriers under another name. */
static uint32_t subgroup_widths(const opencl_device *self) {
    if (self->platform != PLATFORM_OTHER)
        return self->platform == PLATFORM_NVIDIA ? 32 : 0;
    size_t sizes[32] = {0};
    cl_uint widths = 0;
    ask(self, AMD_WAVEFRONT_WIDTH, &widths, sizeof widths);
    ask(self, INTEL_SUBGROUP_SIZES, sizes, sizeof sizes);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        widths |= is_power_of_two(sizes[i]) ? (cl_uint)sizes[i] : 0;
    return self->version >= 2 ? widths & (8 | 16 | 32 | 64) : 0;
}

/* NVIDIA gives a group 48 KiB, and from Ampere on a unit has room for two such. */
static uint32_t unit_local_bytes(const opencl_device *self, uint32_t group_bytes) {
    cl_uint bytes = group_bytes, major = 0;
    ask(self, AMD_UNIT_LOCAL_BYTES, &bytes, sizeof bytes);
    ask(self, NVIDIA_MAJOR, &major, sizeof major);
    return major >= 8 ? 2 * group_bytes : major ? 64 << 10 : bytes;
}

void opencl_learn_capabilities(opencl_device *self) {
    static const char pocl[] = "Portable Computing Language";
    const sortlab_device_info *info = &self->base.info;
    char version[1024] = "OpenCL 1.2";
    ask(self, CL_DEVICE_VERSION, version, sizeof version);
    self->version = (uint32_t)strtoul(version + strlen("OpenCL "), NULL, 10);
    if (starts_with(info->driver, pocl))
        self->platform = PLATFORM_POCL;
    if (starts_with(info->driver, "NVIDIA CUDA"))
        self->platform = PLATFORM_NVIDIA;

    const uint32_t local_bytes = (uint32_t)min64(info->local_bytes, INT32_MAX / 2);
    const uint32_t widths = subgroup_widths(self);
    self->base.capabilities = (capabilities){
        .is_gpu = info->is_gpu,
        .compute_units = info->compute_units,
        .max_threads = info->max_threads,
        .max_groups = INT32_MAX,
        .subgroup_width = widths & 32 ? 32 : max32((uint32_t)next_power_of_two(widths + 1) / 2, 1),
        .subgroup_widths = widths,
        .local_bytes = local_bytes - min32(local_bytes, OPENCL_LOCAL_OVERHEAD),
        .unit = {.local_bytes = info->is_gpu ? unit_local_bytes(self, local_bytes) : 0,
                 .reserved_bytes = OPENCL_LOCAL_OVERHEAD},
        .miscompiling_driver = starts_with(info->driver, "rusticl") ? "Rusticl" : NULL,
        .groups_may_wait = self->platform == PLATFORM_NVIDIA,
        .breaks_loops_of_barriers = self->platform == PLATFORM_POCL};
}
