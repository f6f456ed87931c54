/* Makes and checks the token, and checks `Host`. */
#include "access.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>

bool token_draw(struct token *token)
{
    unsigned char bytes[TOKEN_LENGTH / 2];

    if (getentropy(bytes, sizeof bytes) != 0)
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(token->text + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

const char *token_strip(const struct token *token, const char *path)
{
    unsigned difference = 0; /* of all the bytes, so that the time taken tells nothing */

    if (strlen(path) < 1 + TOKEN_LENGTH || path[0] != '/')
        return NULL;
    for (size_t i = 0; i < TOKEN_LENGTH; i++)
        difference |= (unsigned char)(path[1 + i] ^ token->text[i]);
    return difference ? NULL : path + 1 + TOKEN_LENGTH;
}

static bool is_port_or_nothing(const char *text)
{
    return !*text || (*text == ':' && !text[1 + strspn(text + 1, "0123456789")]);
}

bool is_loopback_host(const char *host)
{
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};

    for (size_t i = 0; host && i < sizeof names / sizeof *names; i++)
        if (strncasecmp(host, names[i], strlen(names[i])) == 0)
            return is_port_or_nothing(host + strlen(names[i]));
    return false;
}
