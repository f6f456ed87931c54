/* Who may read the page. Loopback keeps other machines out, the token keeps this machine's other
 * users out, and the check of `Host` keeps out a web site that points its own name at loopback. */
#ifndef INSPECTOR_ACCESS_H
#define INSPECTOR_ACCESS_H

#include <stdbool.h>

enum { TOKEN_LENGTH = 32 };

struct token {
    char text[TOKEN_LENGTH + 1];
};

/* False, with errno, if the system has no random bytes. */
bool token_draw(struct token *token);

/* What follows `/TOKEN` in the path, or NULL if it does not begin so. */
const char *token_strip(const struct token *token, const char *path);

/* Whether a `Host` header, which may be NULL, names loopback. Any port will do, as a tunnel may
 * have another. */
bool is_loopback_host(const char *host);

#endif
