/* A program with the habits of one that had a process to itself: getopt(), printf() and exit(). */
#include <ckit/plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static ckit_client *client;
CKIT_PLUGIN_MAIN(&client);

int main(int argc, char **argv)
{
    int status = 0;
    for (int option; (option = getopt(argc, argv, "p:x:")) != -1;) {
        if (option == 'p')
            puts(optarg);
        else if (option == 'x')
            status = (int)strtol(optarg, NULL, 10);
    }
    ckit_client_sleep(client, CKIT_SECONDS(1));
    exit(status);
}
