/* Makes one kind of call so many times, and reports what it learnt. Its arguments: CALL COUNT. */
#include <ckit/plugin.h>
#include <stdlib.h>
#include <string.h>

static void caller(ckit_client *client, const char *const *arguments)
{
    long count = strtol(arguments[1], NULL, 10), total = 0;

    if (strcmp(arguments[0], "ask") == 0) {
        for (long number = 1; number <= count; number++)
            total += (long)ckit_client_number(client, 0, "water");
    } else {
        for (long number = 1; number <= count; number++)
            ckit_client_tell(client, "count = %ld", number);
        total = (long)ckit_client_number(client, 0, "count");
    }
    ckit_client_do(client, NULL, "report(%ld)", total);
}

CKIT_PLUGIN_LOOP(caller);
