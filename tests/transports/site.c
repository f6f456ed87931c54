/* Sets up and clears away a test's folder, loop and broker. */
#include "site.h"

#include "scratch.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct site site;

static char texts[1 << 16];
static size_t texts_used;
static uv_timer_t tick;
static pid_t broker;
static FILE *broker_log;

static void on_tick(uv_timer_t *timer)
{
    (void)timer;
}

void site_begin(void)
{
    unsigned pid = (unsigned)getpid();

    snprintf(site.address, sizeof site.address, "127.%u.%u.%u", 64 + (pid >> 16 & 63),
             pid >> 8 & 255, pid & 255);
    enter_scratch_folder();
    cr_assert_eq(ckit_keygen("team.pem", NULL), CKIT_OK);
    uv_loop_init(&site.loop);
    uv_timer_init(&site.loop, &tick);
    uv_timer_start(&tick, on_tick, 5, 5);
}

void site_end(void)
{
    broker_kill();
    remove_scratch_folder();
    uv_close((uv_handle_t *)&tick, NULL);
    uv_run(&site.loop, UV_RUN_NOWAIT);
    uv_run(&site.loop, UV_RUN_NOWAIT);
    uv_loop_close(&site.loop);
    /* Whatever is still open is now a leak, which the sanitizer reports. */
    memset(&site.loop, 0, sizeof site.loop);
    memset(&tick, 0, sizeof tick);
}

const char *text(const char *format, ...)
{
    char *made = texts + texts_used;
    va_list arguments;

    va_start(arguments, format);
    texts_used += (size_t)vsnprintf(made, sizeof texts - texts_used, format, arguments) + 1;
    va_end(arguments);
    cr_assert_lt(texts_used, sizeof texts);
    return made;
}

const char *url_of(const char *scheme, int number)
{
    char folder[256];

    if (strcmp(scheme, "unix") == 0)
        return text("unix://%s/%d.sock", getcwd(folder, sizeof folder), number);
    return text("%s://%s:%d", scheme, site.address,
                strcmp(scheme, "nats") == 0 ? BROKER_PORT : FIRST_PORT + number);
}

void shell(const char *command)
{
    /* NOLINTNEXTLINE(cert-env33-c): the commands are the tests' own. */
    int status = system(text("(%s) >shell.log 2>&1 || ! cat shell.log", command));

    cr_assert_eq(status, 0, "%s", command);
}

void certify(const char *name, const char *authority)
{
    shell(
        text("openssl req -x509 -newkey ed25519 -noenc -subj /CN=%s -keyout %s.key -out %s.pem %s",
             name, name, name,
             authority ? text("-CA %s.pem -CAkey %s.key -addext subjectAltName=IP:%s", authority,
                              authority, site.address)
                       : ""));
}

void broker_start(const char *configuration)
{
    FILE *file = fopen("broker.conf", "w");
    char line[512] = "";
    int ends[2];

    fprintf(file, "listen: \"%s:%d\"\n%s\n", site.address, BROKER_PORT, configuration);
    fclose(file);
    cr_assert_eq(pipe2(ends, O_CLOEXEC), 0);
    broker = fork();
    if (broker == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(ends[1], STDERR_FILENO);
        execl(NATS_SERVER, NATS_SERVER, "-c", "broker.conf", NULL);
        _exit(1);
    }
    close(ends[1]);
    broker_log = fdopen(ends[0], "r");
    while (!strstr(line, "Server is ready"))
        cr_assert_not_null(fgets(line, sizeof line, broker_log), "nats-server: %s", line);
}

void broker_kill(void)
{
    if (broker <= 0)
        return;
    kill(broker, SIGKILL);
    waitpid(broker, NULL, 0);
    fclose(broker_log);
    broker = 0;
}

void log_to(const char *line, void *log)
{
    size_t used = strlen(log);

    snprintf((char *)log + used, LOG_SIZE - used, "%s\n", line);
}

size_t count_in(const char *text, const char *part)
{
    size_t count = 0;

    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}
