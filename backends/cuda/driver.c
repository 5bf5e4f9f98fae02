#include "backends/cuda/driver.h"

#include <pthread.h>
#include <stdio.h>

struct driver_functions driver;
struct nvrtc_functions nvrtc;

static char driver_advice[256], nvrtc_advice[256];

/* cuda.h renames functions to their current versions, so a name is expanded before it is quoted. */
#define QUOTE(name) #name
#define DRIVER_SYMBOL(name) {QUOTE(name), &driver.name},
#define NVRTC_SYMBOL(name) {QUOTE(name), &nvrtc.name},

static void open_driver(void) {
    static const symbol symbols[] = {DRIVER_FUNCTIONS(DRIVER_SYMBOL){0}};
    int version = 0;
    if (!resolve(dlopen("libcuda.so.1", RTLD_NOW), symbols) ||
        driver.cuDriverGetVersion(&version) != CUDA_SUCCESS ||
        version / 1000 < CUDA_VERSION / 1000) {
        (void)snprintf(driver_advice, sizeof driver_advice,
                       "install an NVIDIA driver for CUDA %d or later", CUDA_VERSION / 1000);
        return;
    }
    CUresult code = driver.cuInit(0);
    if (code != CUDA_SUCCESS) {
        const char *cause = NULL;
        (void)driver.cuGetErrorString(code, &cause);
        (void)snprintf(driver_advice, sizeof driver_advice, "the NVIDIA driver did not start: %s",
                       cause ? cause : "unknown error");
    }
}

static void open_nvrtc(void) {
    static const symbol symbols[] = {NVRTC_FUNCTIONS(NVRTC_SYMBOL){0}};
    void *library = dlopen(NVRTC_SONAME, RTLD_NOW);
    if (!library) {
        /* Toolkits often lie off the loader's path. NVRTC opens its built-ins by name alone. */
        (void)dlopen(TOOLKIT_LIBRARIES "/libnvrtc-builtins.so", RTLD_NOW);
        library = dlopen(TOOLKIT_LIBRARIES "/" NVRTC_SONAME, RTLD_NOW);
    }
    if (!resolve(library, symbols))
        (void)snprintf(nvrtc_advice, sizeof nvrtc_advice,
                       "install the CUDA Toolkit's %s, or add its folder to LD_LIBRARY_PATH",
                       NVRTC_SONAME);
}

const char *load_driver(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, open_driver);
    return driver_advice[0] ? driver_advice : NULL;
}

const char *load_nvrtc(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, open_nvrtc);
    return nvrtc_advice[0] ? nvrtc_advice : NULL;
}
