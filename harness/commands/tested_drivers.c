#include "harness/commands/tested_drivers.h"

#include "support/text.h"

#include <ctype.h>

static const struct {
    const char *driver; /* how it begins */
    bool is_gpu;
} tested[] = {{"CUDA 13.0", true},
              {"NVIDIA CUDA 580", true},
              {"Portable Computing Language 3.1", false},
              {"Portable Computing Language 7.1", false},
              {"Intel(R) OpenCL 2026", false}};

bool is_tested_driver(const char *driver, bool is_gpu) {
    for (size_t i = 0; i < sizeof tested / sizeof *tested; i++) {
        const char *rest = text_after(driver, tested[i].driver);
        if (rest && !isdigit((unsigned char)*rest) && is_gpu == tested[i].is_gpu)
            return true;
    }
    return false;
}
