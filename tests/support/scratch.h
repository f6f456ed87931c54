/* A folder for a test's files, which goes when the test ends. */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

/* For a suite's .init and .fini. The folder is the working directory in between. */
void enter_scratch_folder(void);
void remove_scratch_folder(void);

void write_file(const char *path, const char *text);
/* The text lasts until the folder is removed. */
const char *read_file(const char *path);
/* Makes a text from malloc() last as long, and returns it. */
const char *keep_text(char *text);

#endif
