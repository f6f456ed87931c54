/* Visitors to a host. The two kits hand each other their packets, so no socket is opened. */
#include <ckit/private/visit.h>
#include <ckit/remote.h>
#include <ckit/transports.h>
#include <criterion/criterion.h>
#include <string.h>
#include <uv.h>

static void hand_over(const char *host, const void *packet, size_t size, void *other)
{
    (void)host;
    cr_assert_eq(ckit_deliver(other, packet, size, NULL), CKIT_OK);
}

static void count_refusal(const char *reason, void *refusals)
{
    cr_expect(strstr(reason, "no room for another visitor"), "%s", reason);
    ++*(int *)refusals;
}

static ckit *create_host(const char *name)
{
    return ckit_loop_create(&(ckit_loop_options){.kit.lease = CKIT_SECONDS(3600), .host = name});
}

Test(guests, one_too_many_is_turned_away)
{
    static const ckit_transport transport = {.size = sizeof transport, .send = hand_over};
    static const ckit_visit_table table = {.size = sizeof table, .ended = count_refusal};
    const ckit_adapter *hosts = ckit_hosts_adapter();
    ckit_mission_options options = {.adapters = &hosts, .adapter_count = 1, .host = "hq"};
    ckit_mission *mission =
        ckit_mission_load(SOURCE_DIR "/tests/limits/guests.yaml", &options, NULL);
    ckit *kits[] = {create_host("hq"), create_host("street")};
    ckit_visit *visits[CKIT_MAX_GUESTS + 1];
    ckit_error error;
    int refusals = 0;

    cr_assert_not_null(mission);

    ckit_reception *reception = ckit_reception_create(kits[0], mission);

    for (int i = 0; i < 2; i++)
        ckit_set_transport(kits[i], &transport, kits[!i]);
    for (int i = 0; i <= CKIT_MAX_GUESTS; i++) {
        visits[i] = ckit_visit_host(
            kits[1], "hq", &(ckit_visit_options){.table = &table, .context = &refusals}, &error);
        cr_assert_not_null(visits[i], "%s", error.message);
    }
    for (int turn = 0; turn < 200; turn++)
        uv_run(ckit_loop_of(kits[turn % 2]), UV_RUN_NOWAIT);
    cr_expect_eq(refusals, 1);
    for (int i = 0; i < CKIT_MAX_GUESTS; i++)
        ckit_visit_end(visits[i]);
    ckit_destroy(kits[1]);
    ckit_destroy(kits[0]);
    ckit_reception_free(reception);
    ckit_mission_free(mission);
}
