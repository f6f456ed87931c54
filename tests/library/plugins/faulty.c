/* Libraries that are no plug-ins of ours, each in another way. */
#include <ckit/plugin.h>

#if defined(OTHER_VERSION)
const ckit_plugin ckit_plugin_entry = {.version = CKIT_PLUGIN_VERSION + 1};
#elif defined(EMPTY)
static const ckit_role_table table;
CKIT_PLUGIN_CALLBACKS(&table);
#elif defined(NO_MAIN)
static ckit_client *client;
CKIT_PLUGIN_MAIN(&client);
#elif defined(UNLINKED)
void left_behind(ckit_client *client, const char *const *arguments);
CKIT_PLUGIN_LOOP(left_behind);
#endif
