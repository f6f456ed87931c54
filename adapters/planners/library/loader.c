/* Opens plug-ins, and says why one cannot be used. */
#include "loader.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

/* Every symbol is looked up at once, so that a missing one is an error now and no crash later. */
enum { AT_ONCE = RTLD_NOW | RTLD_LOCAL };

static void *open_library(ckit_mission *mission, const ckit_config *node, const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0) {
        ckit_mission_error(mission, node, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    void *library = S_ISREG(file.st_mode) ? dlopen(path, AT_ONCE) : NULL;
    if (library)
        return library;
    const char *why = S_ISREG(file.st_mode) ? dlerror() : "it is not a file";
    ckit_mission_error(mission, node, "cannot load the plug-in: %s; %s", why,
                       strstr(why, "undefined symbol")
                           ? "link it with all its own sources and libraries"
                           : "it must be a library built with `cc -shared -fPIC`");
    return NULL;
}

static plugin find_entry(ckit_mission *mission, const ckit_config *node, void *library)
{
    const char *name = ckit_config_text(node);
    const ckit_plugin *entry = dlsym(library, "ckit_plugin_entry");
    plugin found = {.entry = entry};
    if (entry && entry->version == CKIT_PLUGIN_VERSION && entry->client)
        *(void **)&found.main = dlsym(library, "main");
    if (!entry)
        ckit_mission_error(mission, node,
                           "%s has no symbol ckit_plugin_entry; include <ckit/plugin.h> and add "
                           "CKIT_PLUGIN_MAIN, CKIT_PLUGIN_LOOP or CKIT_PLUGIN_CALLBACKS",
                           name);
    else if (entry->version != CKIT_PLUGIN_VERSION)
        ckit_mission_error(mission, node,
                           "%s is a plug-in of version %u, and this program runs version %d; build "
                           "it again with this program's headers",
                           name, (unsigned)entry->version, CKIT_PLUGIN_VERSION);
    else if (entry->client && !found.main)
        ckit_mission_error(mission, node,
                           "%s has CKIT_PLUGIN_MAIN but shows no main(); link the file that has "
                           "it, without -fvisibility=hidden",
                           name);
    else if (!entry->client && !entry->loop && (!entry->table || entry->table->size == 0))
        ckit_mission_error(mission, node,
                           "%s has neither a loop nor a table whose `size` is "
                           "sizeof(ckit_role_table)",
                           name);
    else
        return found;
    return (plugin){0};
}

bool loader_check(ckit_mission *mission, const ckit_config *node, const char *path)
{
    void *library = open_library(mission, node, path);
    bool sound = library && find_entry(mission, node, library).entry;
    if (library)
        dlclose(library);
    return sound;
}

/* Returns 0, or a libuv error. */
static int copy_file(const char *from, const char *to)
{
    uv_fs_t request;
    int error = uv_fs_copyfile(NULL, &request, from, to, 0, NULL);
    uv_fs_req_cleanup(&request);
    return error;
}

/* The dynamic linker loads a file only once, so a second instance needs a second file. The
 * libraries that it needs are found among those that the first has loaded. */
static void *open_copy(ckit_mission *mission, const ckit_config *node, const char *path)
{
    const char *folder = getenv("TMPDIR");
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s/ckit-plugin-XXXXXX", folder && *folder ? folder : "/tmp");
    int descriptor = mkstemp(copy);
    int error = descriptor < 0 ? uv_translate_sys_error(errno) : copy_file(path, copy);
    void *library = NULL;
    if (!error)
        library = open_library(mission, node, copy);
    else
        ckit_mission_error(mission, node,
                           "cannot copy the plug-in to %s for another role: %s; set TMPDIR to a "
                           "folder that can be written",
                           copy, uv_strerror(error));
    if (descriptor >= 0) {
        close(descriptor);
        unlink(copy);
    }
    return library;
}

plugin loader_load(ckit_mission *mission, const ckit_config *node, const char *path)
{
    void *in_use = dlopen(path, AT_ONCE | RTLD_NOLOAD);
    void *library = in_use ? open_copy(mission, node, path) : open_library(mission, node, path);
    if (in_use)
        dlclose(in_use);
    return library ? find_entry(mission, node, library) : (plugin){0};
}
