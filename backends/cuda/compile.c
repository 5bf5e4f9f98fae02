#include "backends/cuda/compile.h"

#include "backends/binary_cache.h"
#include "backends/cuda/driver.h"

#include <stdlib.h>

static sortlab_status report_log(nvrtcProgram program, nvrtcResult code, const char *name,
                                 sortlab_error *error) {
    size_t bytes = 0;
    char *log = NULL;
    if (program && nvrtc.nvrtcGetProgramLogSize(program, &bytes) == NVRTC_SUCCESS)
        log = calloc(bytes + 1, 1);
    if (log)
        (void)nvrtc.nvrtcGetProgramLog(program, log);
    sortlab_status status =
        fail_with(error, SORTLAB_BUILD_FAILED, "kernel %s did not compile (%s):\n%s", name,
                  nvrtc.nvrtcGetErrorString(code), log ? log : "");
    free(log);
    return status;
}

int cuda_target(int architecture) {
    enum { MOST_KNOWN = 256 };
    int known[MOST_KNOWN];
    int count = 0;
    int target = 0;
    if (nvrtc.nvrtcGetNumSupportedArchs(&count) != NVRTC_SUCCESS || count > MOST_KNOWN ||
        nvrtc.nvrtcGetSupportedArchs(known) != NVRTC_SUCCESS)
        return architecture;
    for (int i = 0; i < count; i++)
        if (known[i] <= architecture && known[i] > target)
            target = known[i];
    return target;
}

static nvrtcResult fetch_image(nvrtcProgram program, bool as_ptx, blob *image) {
    nvrtcResult code =
        (as_ptx ? nvrtc.nvrtcGetPTXSize : nvrtc.nvrtcGetCUBINSize)(program, &image->bytes);
    if (code != NVRTC_SUCCESS)
        return code;
    image->data = malloc(image->bytes);
    if (!image->data)
        return NVRTC_ERROR_OUT_OF_MEMORY;
    return (as_ptx ? nvrtc.nvrtcGetPTX : nvrtc.nvrtcGetCUBIN)(program, image->data);
}

static sortlab_status run_nvrtc(const char *name, const binary_origin *origin, bool as_ptx,
                                blob *image, sortlab_error *error) {
    /* Warnings would crowd the error out of the message. A caller's `less` is plain C, with no
     * __device__ before it. */
    const char *options[] = {origin->options, "--disable-warnings",
                             "--device-as-default-execution-space", "--device-int128"};
    nvrtcProgram program = NULL;
    nvrtcResult code = nvrtc.nvrtcCreateProgram(&program, origin->source, name, 0, NULL, NULL);
    if (code == NVRTC_SUCCESS)
        code = nvrtc.nvrtcCompileProgram(program, sizeof options / sizeof *options, options);
    if (code == NVRTC_SUCCESS)
        code = fetch_image(program, as_ptx, image);

    sortlab_status status = SORTLAB_OK;
    if (code != NVRTC_SUCCESS) {
        status = report_log(program, code, name, error);
        free(image->data);
        *image = (blob){0};
    }
    if (program)
        (void)nvrtc.nvrtcDestroyProgram(&program);
    return status;
}

sortlab_status cuda_compile(const char *name, const char *source, int architecture,
                            const sortlab_device_info *info, blob *image, sortlab_error *error) {
    const int target = cuda_target(architecture);
    const bool as_ptx = target != architecture;
    if (!target)
        return fail_with(error, SORTLAB_UNSUPPORTED,
                         "%s is sm_%d, which is too old for this NVRTC (%s): use the GPU as "
                         "opencl:gpu, or build sortlab with an older CUDA Toolkit",
                         info->name, architecture, info->driver);
    char option[48];
    (void)snprintf(option, sizeof option, "--gpu-architecture=%s_%d", as_ptx ? "compute" : "sm",
                   target);

    binary_origin origin = {info, option, source};
    sortlab_status status = SORTLAB_OK;
    *image = binary_cache_load(&origin);
    if (!image->data) {
        status = run_nvrtc(name, &origin, as_ptx, image, error);
        if (status == SORTLAB_OK)
            binary_cache_store(&origin, *image);
    }
    return status;
}
