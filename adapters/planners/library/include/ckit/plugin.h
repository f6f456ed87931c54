/* What a planner or a body includes to be a plug-in, for `planner: {library: ./libmine.so}`.
 *
 * It names its entry with one of the macros, and is built with `cc -shared -fPIC -Wl,-Bsymbolic`
 * and no library of ours. Each role gets a copy of its own, so global variables are not shared. It
 * runs in the kit's process, and is trusted: its crash ends the mission. */
#ifndef CKIT_PLUGIN_H
#define CKIT_PLUGIN_H

#include <ckit/blocking.h>
#include <stdlib.h>

/* Goes up when plug-ins must be built again. One of another version is refused. */
#define CKIT_PLUGIN_VERSION 1

typedef struct ckit_plugin {
    uint32_t version;
    void (*loop)(ckit_client *client, const char *const *arguments);
    const ckit_role_table *table;
    ckit_client **client;
} ckit_plugin;

CKIT_API const ckit_plugin ckit_plugin_entry;

/* On the thread of a plug-in's main(), ends that as if it had returned. Elsewhere it is exit(). */
CKIT_API __attribute__((noreturn)) void ckit_plugin_exit(int status);

/* A whole program. Its main() runs on a thread of its own, with the library's name and the
 * mission's `arguments`, once its client has been stored at `address`. The macro also gives the
 * plug-in an exit() of its own, which is ckit_plugin_exit(). */
#define CKIT_PLUGIN_MAIN(address) \
    void exit(int status)         \
    {                             \
        ckit_plugin_exit(status); \
    }                             \
    const ckit_plugin ckit_plugin_entry = {CKIT_PLUGIN_VERSION, NULL, NULL, (address)}

/* A planner that owns its loop. `function` runs on a thread of its own, as the `loop` of
 * ckit_client_options does, with the mission's `arguments`, which end with NULL. */
#define CKIT_PLUGIN_LOOP(function) \
    const ckit_plugin ckit_plugin_entry = {CKIT_PLUGIN_VERSION, (function), NULL, NULL}

/* A planner in callback style. `table` points to a ckit_role_table, whose functions get the same
 * `arguments` as their context. */
#define CKIT_PLUGIN_CALLBACKS(table) \
    const ckit_plugin ckit_plugin_entry = {CKIT_PLUGIN_VERSION, NULL, (table), NULL}

#endif
