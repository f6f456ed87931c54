/* `ckit view`: shows saved traces in a browser, or writes them as one page. */
#include "view.h"

#include "complain.h"
#include "interrupt.h"
#include "load.h"
#include "sink.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern char **environ;

ckit_inspector *view_serve(const ckit_inspector_options *options)
{
    ckit_error error;
    ckit_inspector *inspector = ckit_inspector_serve(options, &error);

    if (!inspector)
        complain("%s", error.message);
    return inspector;
}

/* The browser keeps off the terminal, and has a process group of its own so that Ctrl-C spares it.
 * If it does not start, the URL is there to be opened by hand. */
static void open_browser(const char *browser, const char *url)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    pid_t child;

    posix_spawn_file_actions_init(&files);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawnp(&child, browser, &files, &attributes,
                 (char *[]){(char *)browser, (char *)url, NULL}, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
}

void view_announce(const ckit_inspector *inspector)
{
    const char *browser = getenv("BROWSER");

    fprintf(stderr, "The inspector is at %s\n", ckit_inspector_url(inspector));
    if (!browser && isatty(STDERR_FILENO))
        browser = "xdg-open";
    if (browser && *browser)
        open_browser(browser, ckit_inspector_url(inspector));
}

void view_linger(void)
{
    if (!was_interrupted())
        fputs("Press Ctrl-C to stop serving the page.\n", stderr);
    await_interrupt();
}

static enum exit_status serve(FILE *page)
{
    ckit_inspector *inspector = view_serve(&(ckit_inspector_options){.page = page});

    if (!inspector)
        return EXIT_COULD_NOT_RUN;
    catch_interrupts();
    view_announce(inspector);
    view_linger();
    ckit_inspector_free(inspector);
    return EXIT_RAN;
}

static enum exit_status save(FILE *page, const char *path)
{
    struct sink sink = {0};
    char block[BUFSIZ];

    if (!sink_open(&sink, path, false))
        return EXIT_COULD_NOT_RUN;
    rewind(page);
    for (size_t size; !sink.error && (size = fread(block, 1, sizeof block, page)) > 0;)
        if (fwrite(block, 1, size, sink.stream) < size)
            sink.error = errno;
    if (ferror(page))
        sink.error = EIO;
    return sink_close(&sink) ? EXIT_RAN : EXIT_COULD_NOT_RUN;
}

static enum exit_status cannot_keep_page(void)
{
    complain("cannot keep the page in a temporary file: %s", strerror(errno));
    return EXIT_COULD_NOT_RUN;
}

static enum exit_status show(FILE *page, const struct arguments *arguments)
{
    ckit_status status = ckit_inspector_write(page, arguments->operands, arguments->operand_count,
                                              print_diagnostic, NULL);

    if (status != CKIT_OK)
        return exit_status_of(status);
    if (fflush(page) != 0 || ferror(page))
        return cannot_keep_page();
    return arguments->output ? save(page, arguments->output) : serve(page);
}

/* The page is made in a temporary file, so that a bad trace leaves an earlier page as it was. */
static enum exit_status perform(const struct arguments *arguments)
{
    for (size_t i = 0; arguments->output && i < arguments->operand_count; i++) {
        if (is_same_file(arguments->output, arguments->operands[i])) {
            complain("-o would overwrite a trace; name another file");
            return EXIT_BAD_INPUT;
        }
    }

    FILE *page = tmpfile();

    if (!page)
        return cannot_keep_page();
    fcntl(fileno(page), F_SETFD, FD_CLOEXEC);

    enum exit_status status = show(page, arguments);

    fclose(page);
    return status;
}

const struct command view_command = {
    .name = "view",
    .options = " output ",
    .operands = {"a trace"},
    .repeats = true,
    .help = "ckit view TRACE... [-o PAGE.html]\n"
            "  Replays a run in a browser, from the trace of each of its hosts.\n"
            "  -o, --output PAGE.html  write the page as one file to share, and do not serve it\n",
    .perform = perform,
};
