/* Criterion lets a test pass after a leak report unless the sanitizer aborts. */
const char *__asan_default_options(void);

const char *__asan_default_options(void)
{
    return "abort_on_error=1";
}
