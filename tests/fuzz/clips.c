/* Loads a mission with a CLIPS planner: the rule file, then `%`, then the mapping block. A mission
 * that is refused must say why. The rules are not run, as they could write files. */
#include <ckit/clips.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void remove_folder(const char *folder)
{
    unlink("r.clp");
    unlink("m.yaml");
    rmdir(folder);
}

static void save(const char *path, const char *head, const uint8_t *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    require(file);
    fputs(head, file);
    fwrite(bytes, 1, size, file);
    fclose(file);
}

static void count_error(const ckit_diagnostic *diagnostic, void *errors)
{
    require(diagnostic->file && *diagnostic->message);
    *(int *)errors += diagnostic->severity == CKIT_ERROR;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *divider = memchr(data, '%', size);
    if (!divider)
        return 0;
    int home = open(".", O_RDONLY), errors = 0;
    char folder[] = "/tmp/ckit-fuzz-XXXXXX";
    require(home >= 0 && mkdtemp(folder) && chdir(folder) == 0);
    size_t rules = (size_t)(divider - data);
    save("r.clp", "", data, rules);
    save("m.yaml", "agents:\n a:\n  planner:\n   clips: r.clp\n   step_limit: 10000", divider + 1,
         size - rules - 1);

    const ckit_adapter *adapter = ckit_clips_adapter();
    ckit_mission_options options = {
        .adapters = &adapter, .adapter_count = 1, .report = count_error, .context = &errors};
    ckit_mission *mission = ckit_mission_load("m.yaml", &options, NULL);
    require((mission == NULL) == (errors > 0));
    ckit_mission_free(mission);
    remove_folder(folder);
    require(fchdir(home) == 0);
    close(home);
    return 0;
}
