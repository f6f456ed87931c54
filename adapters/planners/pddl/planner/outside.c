/* Runs an outside solver on files in a temporary folder. */
#define _GNU_SOURCE /* pipe2(), and posix_spawn() with a folder and a session */
#include "planner/outside.h"

#include "language/problem.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

/* The shell sets the memory limit as the competition does, and gives way to the solver, whose words
 * it never reads. It leaves a guardian, which kills the solver's whole group when the shell's
 * input, the lifeline, closes: at the end of the search, or when this process dies, however it
 * does. */
static const char launcher[] = "exec 3<&0 </dev/null; (read _ <&3; kill -s KILL 0) & "
                               "ulimit -v \"$1\"; shift; exec \"$@\" 3<&-";

enum { DOMAIN_FILE, PROBLEM_FILE, PLAN_FILE, LOG_FILE, FILE_COUNT };
enum { LOOK_MILLISECONDS = 2, LAST_WORDS_BYTES = 128 };

typedef struct run {
    pool memory;
    const char *const *command;
    const char *folder;
    const ckit_pddl_problem *problem;
    const ckit_pddl_options *options;

    char *scratch, *paths[FILE_COUNT];
    int lifeline[2];
    pid_t solver;
    ckit_pddl_plan *plan;
} run;

static _Noreturn void fail_to(run *self, const char *what, int fault)
{
    pool_fail(&self->memory, CKIT_PDDL_GAVE_UP, NOWHERE, "cannot %s: %s", what, strerror(fault));
}

/* ---- Files ---- */

static char *join(run *self, const char *first, const char *second)
{
    char *joined = pool_allocate(&self->memory, strlen(first) + strlen(second) + 1, 1);
    stpcpy(stpcpy(joined, first), second);
    return joined;
}

static void write_domain(FILE *file, const ckit_pddl_problem *problem)
{
    fwrite(problem->domain->source.text, 1, problem->domain->source.size, file);
}

static void write_file(run *self, int which, void (*writer)(FILE *, const ckit_pddl_problem *))
{
    FILE *file = fopen(self->paths[which], "we");
    if (!file)
        fail_to(self, "write the solver's files", errno);
    writer(file, self->problem);
    if (ferror(file) | fclose(file))
        fail_to(self, "write the solver's files", errno);
}

static void write_files(run *self)
{
    static const char *const names[] = {"/domain.pddl", "/problem.pddl", "/plan", "/log"};
    char temporary[PATH_MAX], absolute[PATH_MAX];
    int fault = -uv_os_tmpdir(temporary, &(size_t){sizeof temporary});
    if (fault || !realpath(temporary, absolute))
        fail_to(self, "find the temporary folder", fault ? fault : errno);
    self->scratch = mkdtemp(join(self, absolute, "/ckit-pddl-XXXXXX"));
    if (!self->scratch)
        fail_to(self, "make a temporary folder", errno);
    for (int i = 0; i < FILE_COUNT; i++)
        self->paths[i] = join(self, self->scratch, names[i]);
    write_file(self, DOMAIN_FILE, write_domain);
    write_file(self, PROBLEM_FILE, problem_write);
}

static void remove_files(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(path);
}

/* ---- The process ---- */

static char **list_arguments(run *self)
{
    static const char *const places[] = {"$domain", "$problem", "$plan"};
    char kibibytes[24];
    snprintf(kibibytes, sizeof kibibytes, "%zu", self->options->memory_limit >> 10);
    const char *shell[] = {"/bin/sh", "-c", launcher, "solver", kibibytes};
    ARRAY(char *) arguments = {0};
    for (size_t i = 0; i < sizeof shell / sizeof *shell; i++)
        APPEND(&self->memory, &arguments, pool_copy(&self->memory, shell[i]));

    bool is_placed = false;
    for (const char *const *word = self->command; *word; word++) {
        int file = 0;
        while (file <= PLAN_FILE && strcmp(*word, places[file]) != 0)
            file++;
        is_placed |= file <= PLAN_FILE;
        APPEND(&self->memory, &arguments, file <= PLAN_FILE ? self->paths[file] : (char *)*word);
    }
    for (int file = 0; !is_placed && file <= PLAN_FILE; file++)
        APPEND(&self->memory, &arguments, self->paths[file]);
    APPEND(&self->memory, &arguments, NULL);
    return arguments.items;
}

static int arrange_files(posix_spawn_file_actions_t *files, const run *self)
{
    int fault = posix_spawn_file_actions_addchdir_np(files, self->folder);
    if (!fault)
        fault = posix_spawn_file_actions_adddup2(files, self->lifeline[0], STDIN_FILENO);
    if (!fault)
        fault = posix_spawn_file_actions_addopen(files, STDOUT_FILENO, self->paths[LOG_FILE],
                                                 O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
    if (!fault)
        fault = posix_spawn_file_actions_adddup2(files, STDOUT_FILENO, STDERR_FILENO);
    return fault ? fault : posix_spawn_file_actions_addclosefrom_np(files, STDERR_FILENO + 1);
}

static void start(run *self)
{
    char **arguments = list_arguments(self);
    if (pipe2(self->lifeline, O_CLOEXEC) != 0)
        fail_to(self, "start the solver", errno);
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    int fault = arrange_files(&files, self);
    if (!fault)
        fault = posix_spawn(&self->solver, arguments[0], &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (fault)
        fail_to(self, "start the solver", fault);
}

/* Whether it ends in time. It is left unreaped, so that its group's id cannot pass to a stranger.
 */
static bool await(const run *self, siginfo_t *status)
{
    const ckit_pddl_options *options = self->options;
    for (uint64_t began = uv_hrtime(); !options->interrupted(options->context);) {
        *status = (siginfo_t){0};
        if (waitid(P_PID, (id_t)self->solver, status, WEXITED | WNOHANG | WNOWAIT) != 0 ||
            status->si_pid)
            return true;
        if (uv_hrtime() - began > (uint64_t)options->time_limit)
            break;
        uv_sleep(LOOK_MILLISECONDS);
    }
    return false;
}

static void bury(pid_t solver)
{
    kill(-solver, SIGKILL);
    while (waitpid(solver, NULL, 0) < 0 && errno == EINTR)
        continue;
}

/* ---- The result ---- */

/* A solver that goes on to find better plans numbers them: plan.1, plan.2 and so on. */
static const char *find_plan_file(run *self)
{
    const char *last = access(self->paths[PLAN_FILE], F_OK) == 0 ? self->paths[PLAN_FILE] : NULL;
    for (unsigned number = 1;; number++) {
        char suffix[16];
        snprintf(suffix, sizeof suffix, ".%u", number);
        const char *path = join(self, self->paths[PLAN_FILE], suffix);
        if (access(path, F_OK) != 0)
            return last;
        last = path;
    }
}

static const char *last_words(run *self)
{
    char *text = pool_allocate(&self->memory, LAST_WORDS_BYTES + 1, 1);
    FILE *log = fopen(self->paths[LOG_FILE], "re");
    if (!log)
        return text;
    fseek(log, -LAST_WORDS_BYTES, SEEK_END); /* fails for a short log, which is then read whole */
    size_t length = fread(text, 1, LAST_WORDS_BYTES, log);
    fclose(log);
    while (length > 0 && (unsigned char)text[length - 1] <= ' ')
        text[--length] = '\0';
    const char *newline = strrchr(text, '\n');
    return newline ? newline + 1 : text;
}

static _Noreturn void fail_without_plan(run *self, const siginfo_t *status)
{
    const char *said = last_words(self);
    pool_fail(&self->memory, CKIT_PDDL_NO_PLAN, NOWHERE, "the solver wrote no plan, and %s %d%s%s",
              status->si_code == CLD_EXITED ? "exited with status" : "was ended by signal",
              status->si_status, *said ? ": " : "", said);
}

static void read_plan(run *self, const char *path)
{
    ckit_pddl_error error;
    self->plan = ckit_pddl_plan_read((ckit_pddl_source){.path = path}, &error);
    if (!self->plan || !ckit_pddl_validate(self->problem, self->plan, &error))
        pool_fail(&self->memory, error.status, NOWHERE, "the solver's plan is wrong: %s",
                  error.message);
    for (size_t i = 0; i < ckit_pddl_plan_length(self->plan); i++) {
        const ckit_pddl_step *step = ckit_pddl_plan_step(self->plan, i);
        if (!self->options->allows(step, self->options->context))
            pool_fail(&self->memory, CKIT_PDDL_NO_PLAN, NOWHERE,
                      "the solver's plan cannot be used: step %zu, \"%.60s\", has failed before or "
                      "is not offered",
                      i + 1, step->action);
    }
}

static void solve(void *context)
{
    run *self = context;
    siginfo_t status = {0};
    write_files(self);
    start(self);
    bool has_ended = await(self, &status);
    bury(self->solver);
    const char *path = find_plan_file(self);
    if (path)
        read_plan(self, path);
    else if (has_ended)
        fail_without_plan(self, &status);
    else
        pool_fail(&self->memory, CKIT_PDDL_GAVE_UP, NOWHERE,
                  "the solver was stopped at its time limit of %g s; a plan may still exist",
                  (double)self->options->time_limit / 1e9);
}

ckit_pddl_plan *outside_solve(const char *const *command, const char *folder,
                              const ckit_pddl_problem *problem, const ckit_pddl_options *options,
                              ckit_pddl_error *error)
{
    run self = {.command = command,
                .folder = folder,
                .problem = problem,
                .options = options,
                .lifeline = {-1, -1}};
    bool solved = pool_attempt(&self.memory, error, solve, &self);
    for (int i = 0; i < 2 && self.lifeline[i] >= 0; i++)
        close(self.lifeline[i]);
    if (self.scratch)
        remove_files(self.scratch);
    pool_free(&self.memory);
    if (!solved)
        ckit_pddl_plan_free(self.plan);
    return solved ? self.plan : NULL;
}
