/* An echo by the quickest means that libuv has: uv_try_write(), and no allocation. */
#include "echo.h"

#include <unistd.h>
#include <uv.h>

enum { MESSAGE_BYTES = 100 }; /* about a query's, or an answer's */

struct end {
    uv_loop_t loop;
    uv_tcp_t tcp;
    char message[MESSAGE_BYTES];
    int reads_left; /* negative for no end */
};

void echo_pair(int sockets[2])
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct sockaddr *any = (struct sockaddr *)&address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);

    sockets[0] = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(bind(listener, any, sizeof address) == 0 && listen(listener, 1) == 0);
    REQUIRE(getsockname(listener, any, &(socklen_t){sizeof address}) == 0);
    REQUIRE(connect(sockets[0], any, sizeof address) == 0);
    sockets[1] = accept(listener, NULL, NULL);
    close(listener);
}

static void write_message(struct end *end)
{
    uv_buf_t bytes = uv_buf_init(end->message, MESSAGE_BYTES);

    REQUIRE(uv_try_write((uv_stream_t *)&end->tcp, &bytes, 1) == MESSAGE_BYTES);
}

/* Given no more room than it fills, libuv would read again to see whether there is more. */
static void lend_room(uv_handle_t *handle, size_t wanted, uv_buf_t *bytes)
{
    static char room[2 * MESSAGE_BYTES];

    (void)handle, (void)wanted;
    *bytes = uv_buf_init(room, sizeof room);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *bytes)
{
    struct end *end = stream->data;

    (void)bytes;
    if (size < 0 || (size > 0 && end->reads_left > 0 && --end->reads_left == 0))
        uv_close((uv_handle_t *)stream, NULL);
    else if (size > 0)
        write_message(end);
}

static void converse(int socket, int reads)
{
    struct end end = {.reads_left = reads};

    REQUIRE(uv_loop_init(&end.loop) == 0 && uv_tcp_init(&end.loop, &end.tcp) == 0);
    end.tcp.data = &end;
    REQUIRE(uv_tcp_open(&end.tcp, dup(socket)) == 0 && uv_tcp_nodelay(&end.tcp, 1) == 0);
    uv_read_start((uv_stream_t *)&end.tcp, lend_room, on_read);
    if (reads > 0)
        write_message(&end);
    uv_run(&end.loop, UV_RUN_DEFAULT);
    uv_loop_close(&end.loop);
}

void echo_serve(int socket)
{
    converse(socket, -1);
}

void echo_call(int socket, int count)
{
    converse(socket, count);
}
