/* Whole missions give the results that their comments state. */
#include "data.h"
#include "play.h"

TestSuite(coalition, .fini = play_close);

/* One of two agents has the first history, and the other has the second. */
static void assert_split(const char *one, const char *other, const char *first, const char *second)
{
    bool is_first = strcmp(play_history(one), first) == 0;

    assert_text(play_history(is_first ? one : other), first);
    assert_text(play_history(is_first ? other : one), second);
}

Test(coalition, a_target_inside_takes_both_ground_vehicles_and_one_aircraft_covers_for_them)
{
    const char *ground = "+patrol(inner) -patrol(inner):preempted +pursue(t1) -pursue(t1):done "
                         "+patrol(inner)";

    play_file(test_data("missions/coalition-inner.yaml"));
    play_out();
    assert_text(play_history("G1"), ground);
    assert_text(play_history("G2"), ground);
    assert_split("A1", "A2", "+patrol(perimeter)",
                 "+patrol(perimeter) -patrol(perimeter):preempted +patrol(inner) "
                 "-patrol(inner):cancelled +patrol(perimeter)");
    assert_has(play_summary(), "vertices(25), captured([t1])");
}

Test(coalition, a_target_on_the_perimeter_takes_one_aircraft_and_disturbs_nobody_else)
{
    play_file(test_data("missions/coalition-perimeter.yaml"));
    play_out();
    assert_text(play_history("G1"), "+patrol(inner)");
    assert_text(play_history("G2"), "+patrol(inner)");
    assert_split("A1", "A2", "+patrol(perimeter)",
                 "+patrol(perimeter) -patrol(perimeter):preempted +pursue(t1) -pursue(t1):done "
                 "+patrol(perimeter)");
    assert_has(play_summary(), "captured([t1])");
}

Test(coalition, the_example_catches_its_fleeing_intruder_and_goes_back_to_work)
{
    const char *rover = "+patrol(yard) -patrol(yard):preempted +pursue(intruder) "
                        "-pursue(intruder):done +patrol(yard)";

    play_file(SOURCE_DIR "/examples/coalition/mission.yaml");
    play_out();
    assert_text(play_history("rover1"), rover);
    assert_text(play_history("rover2"), rover);
    assert_split("drone1", "drone2", "+patrol(fence)",
                 "+patrol(fence) -patrol(fence):preempted +patrol(yard) -patrol(yard):cancelled "
                 "+patrol(fence)");
    assert_has(play_notes("move"), "[target(intruder), position([45.0, 10.0]), vertex(11), to(");
    assert_has(play_summary(), "captured([intruder])");
}

Test(coalition, overlapping_coalitions_share_their_vehicles_by_priority)
{
    play_file(SOURCE_DIR "/examples/overlapping/mission.yaml");
    play_until(65);
    assert_text(play_history("pair2"), "+goto(4)");
    assert_text(play_history("pair1"), "+patrol(fence)");
    assert_text(play_history("rover1"), "+patrol(yard) -patrol(yard):cancelled +patrol(fence)");
    assert_text(play_history("drone1"), "+patrol(fence) -patrol(fence):preempted +patrol(yard)");
    play_out();
    assert_text(play_history("pair2"), "+goto(4) -goto(4):done");
    assert_text(play_history("ground"), "+patrol(yard) -patrol(yard):preempted +patrol(yard)");
    assert_text(strrchr(play_history("drone1"), ' '), " +patrol(fence)");
    assert_text(strrchr(play_history("drone2"), ' '), " +patrol(fence)");
}
