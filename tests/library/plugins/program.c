/* A program that tells its arguments and fails. Its own sleep() must not be taken for the system's.
 */
#include <ckit/plugin.h>

static ckit_client *client;
CKIT_PLUGIN_MAIN(&client);

void sleep(const char *word);
void sleep(const char *word)
{
    ckit_client_tell(client, "heard(%s)", word);
    ckit_client_sleep(client, CKIT_SECONDS(1));
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        sleep(argv[i]);
        argv[i] = "overwritten";
    }
    return 3;
}
