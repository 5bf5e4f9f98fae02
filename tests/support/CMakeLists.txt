# An oracle and seeded cases, for any test. They need neither cmocka nor the library's internals.
add_library(sortlab_test_support STATIC random_keys.c random_case.c records.c
                                        reference.c sort_case.c)
target_link_libraries(sortlab_test_support PRIVATE m)
