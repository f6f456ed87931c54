/* Opens plug-ins. Each function reports at `node` what is wrong. */
#ifndef LIBRARY_LOADER_H
#define LIBRARY_LOADER_H

#include <ckit/plugin.h>

typedef struct plugin {
    const ckit_plugin *entry;           /* NULL if it cannot be used */
    int (*main)(int argc, char **argv); /* if the entry asks for that */
} plugin;

/* Whether the file is a plug-in that this program can run. It is closed again. */
bool loader_check(ckit_mission *mission, const ckit_config *node, const char *path);

/* Loads the plug-in with global variables of its own. It is never unloaded, since threads that it
 * starts may outlast the run. */
plugin loader_load(ckit_mission *mission, const ckit_config *node, const char *path);

#endif
