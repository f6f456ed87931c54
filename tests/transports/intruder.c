/* Plain sockets, with none of the product's code. */
#include "intruder.h"

#include "site.h"

#include <errno.h>
#include <malloc.h>
#include <unistd.h>

int intrude(int host_number, const void *bytes, size_t size)
{
    int opened = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address;

    cr_assert_geq(opened, 0);
    uv_ip4_addr(site.address, FIRST_PORT + host_number, &address);
    cr_assert_eq(connect(opened, (struct sockaddr *)&address, sizeof address), 0);
    cr_assert_eq(send(opened, bytes, size, MSG_NOSIGNAL), (ssize_t)size);
    return opened;
}

size_t await_hang_up(int socket)
{
    size_t total = 0;
    char bytes[4096];

    for (ssize_t size; (size = recv(socket, bytes, sizeof bytes, MSG_DONTWAIT)) != 0;) {
        if (size > 0)
            total += (size_t)size;
        else if (errno == EAGAIN)
            uv_run(&site.loop, UV_RUN_ONCE);
        else
            break;
    }
    close(socket);
    return total;
}

/* It is there only under the address sanitizer, whose heap mallinfo2() does not see. */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

size_t memory_in_use(void)
{
    if (__sanitizer_get_current_allocated_bytes)
        return __sanitizer_get_current_allocated_bytes();
    return mallinfo2().uordblks + mallinfo2().hblkhd;
}
