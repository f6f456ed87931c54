/* Makes subjects. In one, a dot, a space, `*` and `>` all have a meaning, so a name is escaped. */
#include "subject.h"

#include "fault.h"

#include <stdio.h>
#include <string.h>

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

bool subject_check_prefix(const char *prefix, ckit_error *error)
{
    size_t length = strlen(prefix);

    if (length > 0 && length <= CKIT_MAX_NETWORK_NAME && strspn(prefix, PLAIN ".") == length &&
        prefix[0] != '.' && prefix[length - 1] != '.' && !strstr(prefix, ".."))
        return true;
    return fail(error, CKIT_INVALID,
                "a prefix is words of ASCII letters, digits, - and _ with dots between, such as "
                "fleet.north, and at most %d bytes",
                CKIT_MAX_NETWORK_NAME);
}

void subject_make(char subject[static SUBJECT_SIZE], const char *prefix, const char *host)
{
    char *end = stpcpy(stpcpy(subject, prefix), ".");

    for (; *host; host++) {
        if (strchr(PLAIN, *host))
            *end++ = *host;
        else
            end += snprintf(end, sizeof "%FF", "%%%02X", (unsigned char)*host);
    }
    *end = '\0';
}
