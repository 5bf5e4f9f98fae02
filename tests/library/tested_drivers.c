#include "harness/commands/tested_drivers.h"
#include "tests/library/testing.h"

static void a_driver_is_known_by_its_version_and_kind_of_device(void **state) {
    (void)state;
    assert_true(is_tested_driver("CUDA 13.0, NVRTC 13.0", true));
    assert_true(is_tested_driver("NVIDIA CUDA 580.178.04", true));
    assert_true(is_tested_driver("Portable Computing Language 3.1+debian", false));
    assert_true(is_tested_driver("Portable Computing Language 7.1", false));
    assert_true(is_tested_driver("Intel(R) OpenCL 2026.22.10.0.01_160000", false));
    assert_false(is_tested_driver("rusticl 25.0.7-2+deb13u1", false));

    assert_false(is_tested_driver("CUDA 12.4, NVRTC 12.4", true));
    assert_false(is_tested_driver("Portable Computing Language 7.10", false));
    assert_false(is_tested_driver("Portable Computing Language 7.1", true));
    assert_false(is_tested_driver("Intel(R) OpenCL Graphics 26.01", true));
    assert_false(is_tested_driver("rusticl 25.0.7", true));
    assert_false(is_tested_driver("rusticl 25.0.7", false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_driver_is_known_by_its_version_and_kind_of_device)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
