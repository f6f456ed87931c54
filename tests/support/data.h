/* Finds the public maps and missions that some tests run on. */
#ifndef TESTS_DATA_H
#define TESTS_DATA_H

/* The path of `name` under $CKIT_TEST_DATA, valid until the next call. Without that variable the
 * calling test is skipped, or fails if $CI is set. */
const char *test_data(const char *name);

#endif
