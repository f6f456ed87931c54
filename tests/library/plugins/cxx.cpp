// A C++ loop that never ends by itself. Its destructor leaves the file that its argument names.
#include <ckit/plugin.h>
#include <fstream>
#include <string>

namespace
{
struct Logbook {
    std::string path;
    ~Logbook()
    {
        std::ofstream(path) << "closed";
    }
};

void loop(ckit_client *client, const char *const *arguments)
{
    Logbook logbook{arguments[0]};
    for (int cycle = 0;; cycle++) {
        ckit_client_tell(client, "cycle = %s", std::to_string(cycle).c_str());
        ckit_client_sleep(client, CKIT_SECONDS(1));
    }
}
} // namespace

CKIT_PLUGIN_LOOP(loop);
