#include "data.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

const char *test_data(const char *name)
{
    static char path[4096];
    const char *folder = getenv("CKIT_TEST_DATA");

    if (!folder) {
        cr_assert_null(getenv("CI"), "CKIT_TEST_DATA must be set when CI is");
        fprintf(stderr, "skipped: %s needs CKIT_TEST_DATA\n", name);
        cr_skip_test();
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}
