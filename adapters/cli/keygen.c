/* `ckit keygen`: makes a team key. */
#include "command.h"
#include "complain.h"

#include <ckit/transports.h>

static enum exit_status perform(const struct arguments *arguments)
{
    ckit_error error;
    ckit_status status = ckit_keygen(arguments->operands[0], &error);

    if (status == CKIT_OK)
        return EXIT_RAN;
    complain("%s", error.message);
    return status == CKIT_EXISTS ? EXIT_BAD_INPUT : EXIT_COULD_NOT_RUN;
}

const struct command keygen_command = {
    .name = "keygen",
    .operands = {"a file for the key"},
    .help = "ckit keygen FILE\n"
            "  Makes a team key for tls://. Copy it to every host, and to nobody else.\n",
    .perform = perform,
};
