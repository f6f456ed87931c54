/* Reads standard input. A simulation stands still meanwhile, and a live mission does not. */
#include "input.h"

#include "editor.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* libuv makes the file non-blocking, which would reach a terminal's output and the shell too. */
void input_open(struct input *input, struct console *console)
{
    uv_loop_t *loop = ckit_loop_of(console->kit);
    int flags = fcntl(STDIN_FILENO, F_GETFL);

    *input = (struct input){.console = console, .poll = loop ? malloc(sizeof *input->poll) : NULL};
    if (input->poll && uv_poll_init(loop, input->poll, STDIN_FILENO) == 0) {
        input->poll->data = input;
        fcntl(STDIN_FILENO, F_SETFL, flags);
    } else {
        free(input->poll);
        input->poll = NULL;
    }
}

static void on_closed(uv_handle_t *poll)
{
    free(poll);
}

void input_close(struct input *input)
{
    if (input->poll)
        uv_close((uv_handle_t *)input->poll, on_closed);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    struct input *input = poll->data;
    input->ready = true;
    uv_poll_stop(poll);
    wake(input->console);
}

static void await_input(struct input *input)
{
    struct console *console = input->console;

    input->ready = false;
    uv_poll_start(input->poll, UV_READABLE, on_readable);
    while (!input->ready && console_goes_on(console)) {
        tick(console, CKIT_FOREVER);
        show_events(console);
        editor_show(console->editor);
    }
    uv_poll_stop(input->poll);
}

int input_byte(struct input *input)
{
    while (input->taken == input->size) {
        if (input->poll)
            await_input(input);
        if (!console_goes_on(input->console))
            return INPUT_END;

        ssize_t size = read(STDIN_FILENO, input->bytes, sizeof input->bytes);

        if (size < 0 && errno == EINTR)
            continue;
        if (size < 0 && !input->console->editor)
            fail(input->console, "cannot read standard input: %s", strerror(errno));
        if (size <= 0)
            return INPUT_END;
        input->taken = 0;
        input->size = (size_t)size;
    }
    return (unsigned char)input->bytes[input->taken++];
}

/* CR, LF and both together are each one LF. */
static int text_byte(struct input *input)
{
    int byte = input_byte(input);

    if (byte == '\n' && input->after_return)
        byte = input_byte(input);
    input->after_return = byte == '\r';
    return byte == '\r' ? '\n' : byte;
}

char *input_line(struct input *input)
{
    struct console *console = input->console;
    char *line = malloc(CKIT_MAX_CONSOLE_LINE + 1);
    size_t length = 0;
    int byte = INPUT_END;

    console->line_number++;
    while (line && (byte = text_byte(input)) > 0 && byte != '\n' &&
           length < CKIT_MAX_CONSOLE_LINE) {
        line[length++] = (char)byte;
        if (byte_order_mark_length(line, length) == length)
            length = 0;
    }
    if (!line)
        fail(console, "out of memory");
    else if (byte == 0)
        object(console, "a command must be UTF-8, with no NUL");
    else if (byte != '\n' && byte != INPUT_END)
        object(console, "a command can be at most 1 MiB long");
    if (line && console_goes_on(console) && (length > 0 || byte == '\n')) {
        line[length] = '\0';
        return line;
    }
    free(line);
    return NULL;
}
