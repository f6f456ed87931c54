/* Serves the page, on a thread of its own: a simulation has no loop to share, and a real one should
 * not spend its time on browsers. */
#include "access.h"
#include "feed.h"
#include "page.h"
#include "system.h"

#include <ckit/inspector.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TICK_MS = 50, MOST_CONNECTIONS = 64, IDLE_LIMIT_S = 60 };
#define FAREWELL_S 0.5

struct ckit_inspector {
    struct MHD_Daemon *daemon;
    struct MHD_Response *page;
    struct feed feed; /* has no file unless the page is live */
    struct token token;
    char url[sizeof "http://127.0.0.1:65535//" + TOKEN_LENGTH];
    pthread_t thread;
    bool has_thread;
    atomic_bool stopping;
};

static struct MHD_Response *with_headers(struct MHD_Response *response, const char *type)
{
    const char *const headers[][2] = {
        {"Content-Type", type},
        {"Allow", "GET, HEAD"},
        {"Cache-Control", "no-store"},
        {"Referrer-Policy", "no-referrer"},
        {"X-Content-Type-Options", "nosniff"},
        {"X-Frame-Options", "DENY"},
    };

    for (size_t i = 0; response && i < sizeof headers / sizeof *headers; i++) {
        if (MHD_add_response_header(response, headers[i][0], headers[i][1]) != MHD_YES) {
            MHD_destroy_response(response);
            return NULL;
        }
    }
    return response;
}

static enum MHD_Result send_once(struct MHD_Connection *connection, unsigned status,
                                 struct MHD_Response *response, const char *type)
{
    if (!with_headers(response, type))
        return MHD_NO;

    enum MHD_Result result = MHD_queue_response(connection, status, response);

    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *why)
{
    return send_once(
        connection, status,
        MHD_create_response_from_buffer(strlen(why), (void *)why, MHD_RESPMEM_PERSISTENT),
        "text/plain");
}

static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **request)
{
    ckit_inspector *inspector = context;
    const char *resource = token_strip(&inspector->token, path);

    (void)version, (void)upload, (void)upload_size, (void)request;
    if (!is_loopback_host(MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host")))
        return refuse(connection, MHD_HTTP_FORBIDDEN, "The host must be 127.0.0.1 or localhost.\n");
    if (!resource)
        return refuse(connection, MHD_HTTP_FORBIDDEN, "Open the whole URL that ckit printed.\n");
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "The inspector only reads.\n");
    if (strcmp(resource, "/") == 0 || !*resource)
        return MHD_queue_response(connection, MHD_HTTP_OK, inspector->page);
    if (strcmp(resource, "/events") == 0 && inspector->feed.file)
        return send_once(connection, MHD_HTTP_OK, feed_respond(&inspector->feed, connection),
                         "text/event-stream");
    return refuse(connection, MHD_HTTP_NOT_FOUND, "There is no such page.\n");
}

/* Streams look for new lines once a tick, so the mission's thread never has to wake this one. */
static void *serve(void *context)
{
    ckit_inspector *inspector = context;
    struct feed *feed = &inspector->feed;

    for (double tick_s = 0; !inspector->stopping;) {
        if (now_s() >= tick_s) {
            tick_s = now_s() + TICK_MS / 1e3;
            feed_wake(feed);
        }
        MHD_run_wait(inspector->daemon, TICK_MS);
    }
    /* No stream is suspended from here on: libmicrohttpd would abort when it is stopped. */
    feed->ended = true;
    feed_wake(feed);
    for (double last_s = now_s() + FAREWELL_S; feed->streams && now_s() < last_s;)
        MHD_run_wait(inspector->daemon, TICK_MS);
    return NULL;
}

/* Signals are the caller's business, so the thread starts with all of them blocked. */
static bool start_thread(ckit_inspector *inspector)
{
    sigset_t all, before;

    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);

    int failure = pthread_create(&inspector->thread, NULL, serve, inspector);

    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = failure;
    inspector->has_thread = !failure;
    return inspector->has_thread;
}

static bool listen_on_loopback(ckit_inspector *inspector)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};

    inspector->daemon = MHD_start_daemon(
        MHD_USE_AUTO | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, answer, inspector,
        MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_LIMIT_S, MHD_OPTION_END);
    if (!inspector->daemon)
        return false;
    snprintf(inspector->url, sizeof inspector->url, "http://127.0.0.1:%u/%s/",
             MHD_get_daemon_info(inspector->daemon, MHD_DAEMON_INFO_BIND_PORT)->port,
             inspector->token.text);
    return true;
}

static bool take_page(ckit_inspector *inspector, FILE *page)
{
    struct stat status;
    int file = fstat(fileno(page), &status) == 0 ? fcntl(fileno(page), F_DUPFD_CLOEXEC, 0) : -1;

    if (file < 0)
        return false;

    struct MHD_Response *response = MHD_create_response_from_fd64((uint64_t)status.st_size, file);

    if (!response)
        close(file);
    inspector->page = with_headers(response, "text/html; charset=utf-8");
    return inspector->page != NULL;
}

static bool go_live(ckit_inspector *inspector, const ckit_inspector_options *options)
{
    FILE *page = feed_open(&inspector->feed, options->realtime) ? open_scratch_file() : NULL;

    if (!page)
        return false;
    page_write_live(page, options->title);

    bool taken = fflush(page) == 0 && !ferror(page) && take_page(inspector, page);

    fclose(page);
    return taken;
}

/* Returns what it could not do, with errno, or NULL. */
static const char *set_up(ckit_inspector *inspector, const ckit_inspector_options *options)
{
    if (!token_draw(&inspector->token))
        return "draw a token";
    if (!(options->page ? take_page(inspector, options->page) : go_live(inspector, options)))
        return "keep the page in a temporary file";
    if (!listen_on_loopback(inspector))
        return "listen on 127.0.0.1";
    return start_thread(inspector) ? NULL : "start a thread";
}

ckit_inspector *ckit_inspector_serve(const ckit_inspector_options *options, ckit_error *error)
{
    static const ckit_inspector_options defaults;
    ckit_inspector *inspector = calloc(1, sizeof *inspector);
    const char *failure = inspector ? set_up(inspector, options ? options : &defaults) : "start";

    if (!failure)
        return inspector;
    if (error) {
        *error = (ckit_error){.status = errno == ENOMEM ? CKIT_NO_MEMORY : CKIT_SYSTEM};
        snprintf(error->message, sizeof error->message, "the inspector cannot %s: %s", failure,
                 strerror(errno));
    }
    ckit_inspector_free(inspector);
    return NULL;
}

const char *ckit_inspector_url(const ckit_inspector *inspector)
{
    return inspector->url;
}

void ckit_inspector_take(const char *line, void *inspector)
{
    struct feed *feed = &((ckit_inspector *)inspector)->feed;

    if (feed->file)
        feed_append(feed, line);
}

void ckit_inspector_free(ckit_inspector *inspector)
{
    if (!inspector)
        return;
    inspector->stopping = true;
    if (inspector->has_thread)
        pthread_join(inspector->thread, NULL);
    if (inspector->daemon)
        MHD_stop_daemon(inspector->daemon);
    if (inspector->page)
        MHD_destroy_response(inspector->page);
    feed_close(&inspector->feed);
    free(inspector);
}
