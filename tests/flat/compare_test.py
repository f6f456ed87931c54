"""`ckit compare`, and through it the flat teams."""

import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "examples/coalition/mission.yaml"
FLAT = ("mesh", "leader")
ALL = ("tree", "tree-polling", *FLAT)


def ckit(*arguments):
    command = [os.environ["CKIT"], *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def crew(size=4, script=(), takes="10s", **group):
    """The group is on R1's host, and R1 is the dearest."""
    agents = {
        f"R{n}": {"host": f"R{n}", "actions": {"dig": {"takes": takes, "price": 100 - n}}}
        for n in range(1, size + 1)
    }
    agents["crew"] = {"host": "R1", "members": list(agents), **group}
    return {"agents": agents, "script": list(script)}


def at(time, agent="crew", **keys):
    return {"at": time, "agent": agent, **keys}


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def save(self, mission):
        if isinstance(mission, Path):
            return mission
        (self.folder / "mission.json").write_text(json.dumps(mission))
        return self.folder / "mission.json"

    def output(self, *arguments):
        done = ckit(*arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def compare(self, mission, *options):
        return json.loads(self.output("compare", self.save(mission), "--json", *options))

    def agree(self, mission, *starts):
        """All four must make the same assignments, and start the tasks at about these seconds."""
        result = self.compare(mission)
        for name in ALL:
            self.assertNotIn("difference", result[name], name)
            tasks = result[name]["tasks"]
            began = [t["arrived"] + t["wait"] for t in tasks if t["wait"] is not None]
            if starts:
                self.assertEqual(sorted(map(round, began)), list(starts), name)
        self.assertTrue(result["same_assignments"])
        return result

    def summary(self, mission, *options):
        lines = self.output("run", self.save(mission), "--json", *options).splitlines()
        return json.loads(lines[-1])["messages"]


class Counting(Case):
    def test_one_task_costs_what_each_protocol_says(self):
        result = self.agree(crew(5, [at(1, do="dig")]), 1)
        self.assertEqual(result["mesh"]["by_kind"], {"bid": 20, "done": 1})
        self.assertEqual(result["leader"]["by_kind"], {"call": 4, "bid": 4, "award": 1, "done": 1})
        self.assertEqual([result[name]["channels"] for name in ALL], [5, 5, 10, 4])
        self.assertEqual([result[name]["arbitrators"] for name in ALL], [6, 6, 5, 5])
        self.assertEqual([result[name]["start_median"] for name in ALL], [1e-3, 1e-3, 2e-3, 3e-3])
        self.assertEqual(result["leader"]["busiest_host"], "R1")
        self.assertEqual(result["leader"]["busiest_load"], 10)

    def test_the_tree_sends_what_ckit_run_says(self):
        counts = self.summary(EXAMPLE)
        tree = self.compare(EXAMPLE, "--without=tree-polling")["tree"]
        self.assertEqual(tree["messages"], counts.pop("total"))
        self.assertEqual(tree["by_kind"], {kind: n for kind, n in counts.items() if n})

    def test_relays_add_crossings_and_a_shared_host_adds_none(self):
        mission = crew(3, [at(1, do="dig")])
        mission["network"] = {"only_links": True, "links": [["R1", "R2"], ["R2", "R3"]]}
        result = self.compare(mission)
        keys = ("messages", "between_hosts", "crossings", "busiest_host")
        self.assertEqual([result["tree"][key] for key in keys], [6, 5, 9, "R2"])
        self.assertEqual([result["mesh"][key] for key in keys], [7, 7, 10, "R2"])

    def test_a_lease_costs_the_tree_its_greetings_and_a_flat_team_nothing(self):
        mission = crew(4, [at(1, do="dig"), at(20, do="dig")])
        mission["agents"]["crew"]["host"] = "base"
        plain, leased = self.compare(mission), self.compare(mission | {"lease": "3s"})
        for key in "messages", "between_hosts", "crossings", "busiest_load":
            self.assertEqual(leased["tree"][key], plain["tree"][key] + 7 * 4, key)
            for name in FLAT:
                self.assertEqual(leased[name][key], plain[name][key], (name, key))

    def test_heartbeats_are_those_that_hosts_with_that_lease_send(self):
        mission = crew(4, [at(1, do="dig")]) | {"lease": "2s", "until": "5m"}
        sent = self.summary(mission)["heartbeat"]
        result = self.compare(mission, "--without=tree-polling")
        self.assertAlmostEqual(result["tree"]["heartbeats"] / sent, 1, delta=0.02)
        self.assertAlmostEqual(result["mesh"]["heartbeats"] / sent, 6 / 3, delta=0.04)

    def test_polling_costs_a_query_a_cycle_and_its_delay_is_counted(self):
        mission = crew(3, [at(1.05, "R2", tell="hole")], goals=[{"when": "hole", "do": "dig"}])
        polling = self.compare(mission, "--until=9.99")["tree-polling"]
        self.assertEqual(polling["by_kind"]["query"], 3 * 100)
        self.assertNotIn("hook", polling["by_kind"])
        self.assertAlmostEqual(polling["start_median"], 0.053, delta=0.002)

    def test_a_condition_that_one_can_judge_costs_nothing_until_it_holds(self):
        script = [at(n, "R2", tell={"fuel(R2)": 60 - 10 * n}) for n in range(1, 6)]
        result = self.agree(crew(3, script, goals=[{"when": "fuel(?r) < 25", "do": "dig"}]), 4)
        self.assertEqual(result["mesh"]["by_kind"], {"bid": 6, "done": 1})
        self.assertEqual(result["leader"]["by_kind"]["want"], 1)

    def test_only_the_able_take_part(self):
        mission = crew(5, [at(1, do="dig")])
        mission["agents"]["R2"]["actions"] = mission["agents"]["R3"]["actions"] = {"rest": {}}
        self.assertEqual(self.agree(mission, 1)["mesh"]["by_kind"]["bid"], 6)


class Assigning(Case):
    def test_the_coalition_of_ground_and_air(self):
        self.agree(EXAMPLE, 0, 0, 40)

    def test_work_waits_its_turn_by_priority(self):
        script = [at(1 + n, do=f"dig({n})", priority=-abs(n - 1) * n) for n in range(4)]
        self.agree(crew(2, script), 1, 2, 11, 12)

    def test_displaced_work_is_placed_again(self):
        self.agree(crew(1, [at(1, do="dig(a)"), at(3, do="dig(b)", priority=1)]), 1, 3)

    def test_a_team_waits_until_it_is_whole(self):
        script = [at(1, do="dig(a)"), at(2, do="dig(b)")]
        self.agree(crew(3, script, team={"dig": 2}), 1, 11)

    def test_a_coalition_is_a_team_of_its_size(self):
        result = self.agree(crew(4, [at(1, do="dig", form=3)]), 1)
        self.assertEqual(result["leader"]["by_kind"]["award"], 3)

    def test_coalitions_that_form_together_share_out_the_crew(self):
        script = [at(1, do="dig(a)", form=2, priority=2), at(1, do="dig(b)", form=2)]
        self.agree(crew(4, script), 1, 1)

    def test_cancel_and_timeout_stop_the_holder(self):
        script = [at(1, do="dig(a)"), at(2, do="dig(b)", timeout=6), at(3, do="dig(c)")]
        mission = crew(1, [*script, at(5, cancel="dig(a)")], takes="forever")
        self.agree(mission, 1, 5, 8)

    def test_failed_work_is_tried_again_only_if_asked(self):
        mission = crew(2, [at(1, do="dig(a)"), at(20, do="dig(b)", retry=5)]) | {"until": 45}
        mission["agents"]["R2"]["actions"]["dig"]["fails"] = True
        self.assertEqual(self.agree(mission, 1, 20)["mesh"]["by_kind"]["failed"], 2)

    def test_a_sum_is_judged_when_all_are_heard_and_until_ends_the_work(self):
        goal = {"when": "water < 50", "do": "dig(well)", "until": "water > 70"}
        script = [at(3, "R2", tell={"water": 0}), at(4, do="dig(b)", actuator="R3")]
        mission = crew(3, [*script, at(6, "R3", tell={"water": 90})], goals=[goal])
        for name in "R1", "R2", "R3":
            mission["agents"][name]["facts"] = {"water": 20}
        self.agree(mission | {"merge": {"water": "sum"}}, 3, 6)

    def test_a_goal_fires_again_for_another_witness_but_once_for_two(self):
        script = [at(1, "R2..R3", tell="hole"), at(15, "R2..R3", forget="hole")]
        goals = [{"when": "hole", "do": "dig"}]
        self.agree(crew(4, [*script, at(20, "R4", tell="hole")], goals=goals), 1, 20)

    def test_a_fact_told_to_the_group_fires_its_goal(self):
        self.agree(crew(3, [at(2, tell="hole")], goals=[{"when": "hole", "do": "dig"}]), 2)

    def test_a_goal_in_the_script_has_its_condition_watched(self):
        script = [at(1, do="dig(?p)", when="hole(?p)"), at(3, "R2", tell="hole(a)")]
        self.assertEqual(self.agree(crew(3, script), 3)["mesh"]["by_kind"]["watch"], 2)

    def test_an_individuals_own_goal_takes_it_away_and_gives_it_back(self):
        mission = crew(2, [at(1, do="dig(a)"), at(2, do="dig(b)")])
        mission["script"].append(at(4, "R2", do="dig(own)", priority=5, timeout=3))
        self.agree(mission, 1, 2)

    def test_a_task_of_the_whole_displaces_that_of_a_part(self):
        mission = crew(2, [at(1, do="dig(a)"), at(3, "site", do="dig(b)", priority=1)])
        mission["agents"]["crew"]["team"] = {"dig": 2}
        mission["agents"]["site"] = {"host": "R1", "members": ["crew"]}
        self.agree(mission, 1, 3)

    def random_mission(self, seed, team):
        draw = random.Random(seed)
        script = [
            at(time, do=f"dig({time})", priority=draw.randrange(3))
            for time in draw.sample(range(1, 20), 8)
        ]
        mission = crew(draw.randint(2, 5), script, team={"dig": team})
        for name in mission["agents"]["crew"]["members"]:  # so that no two finish together
            mission["agents"][name]["actions"]["dig"]["takes"] = round(draw.uniform(3, 5), 3)
        return mission

    def test_all_agree_in_random_missions(self):
        for seed in range(6):
            with self.subTest(seed=seed):
                self.agree(self.random_mission(seed, 1))

    def test_flat_teams_finish_everything_when_letters_race(self):
        for seed in range(6):
            mission = self.random_mission(seed, 2) | {"network": {"spread": "2s"}, "until": "5m"}
            result = self.compare(mission, f"--seed={seed}", "--without=tree-polling")
            for name in FLAT:
                with self.subTest(name, seed=seed):
                    self.assertLess(result[name]["messages"], 1000)
                    waits = [task["wait"] for task in result[name]["tasks"]]
                    self.assertEqual([wait is None for wait in waits], [False] * 8)


class Telling(Case):
    def test_a_difference_is_named(self):
        """The fact is gone before the next poll."""
        script = [at(1.02, "R2", tell="hole"), at(1.05, "R2", forget="hole")]
        mission = crew(2, script, goals=[{"when": "hole", "do": "dig"}])
        result = self.compare(mission)
        self.assertFalse(result["same_assignments"])
        difference = {"agent": "R2", "after": 0, "did": None, "tree": "dig"}
        self.assertEqual(result["tree-polling"]["difference"], difference)
        self.assertIn(
            'Under tree-polling, "R2" took up nothing more where in the tree it took up dig.',
            self.output("compare", self.save(mission)),
        )

    def test_what_a_flat_team_cannot_run_is_named_and_the_trees_still_run(self):
        shared = crew(2)
        shared["agents"]["other"] = {"host": "R1", "members": ["R1"]}
        for reason, mission in {
            "a fault in its script": crew(2, [{"at": 1, "crash": "R2"}]),
            "a member that leaves": crew(2, [at(1, "R2", leave="crew")]),
            "a member of several groups": shared,
            "a group with a body of its own": crew(2, actions={"dig": {}}),
            "an `ask` of a group in its script": crew(2, [at(1, ask="hole")]),
            "a role with several slots": crew(2, slots=2),
        }.items():
            with self.subTest(reason):
                result = self.compare(mission, "--until=2")
                self.assertEqual([result[name] for name in FLAT], [{"cannot_run": reason}] * 2)
                self.assertGreater(result["tree"]["messages"], 0)

    def test_the_plots_show_the_figures(self):
        plots = self.folder / "plots.svg"
        self.compare(crew(5, [at(1, do="dig")]), f"--plots={plots}")
        panel = ElementTree.parse(plots).find("{*}g")
        texts = [text.text for text in panel.findall("{*}text")]
        self.assertEqual(texts[:1] + texts[5:], ["Messages", "mesh", "21", "leader", "10"])
        self.assertEqual([bar.get("width") for bar in panel.findall("{*}rect")][2:], ["211", "101"])

    def test_several_organisations_can_be_left_out(self):
        result = self.compare(EXAMPLE, "--without=tree-polling", "--without=mesh")
        self.assertEqual({"tree", "tree-polling", "mesh", "leader"} & {*result}, {"tree", "leader"})
        for names, words in (("mess leader", '"mess"'), ("mesh " * 4, "at most three")):
            done = ckit("compare", EXAMPLE, *(f"--without={name}" for name in names.split()))
            self.assertEqual(done.returncode, 2)
            self.assertIn(words, done.stderr)

    def test_bad_usage_is_refused_and_a_warning_comes_once(self):
        path = self.save(crew(2, [at(1, do="fly")]))
        self.assertEqual(ckit("compare", path).stderr.count("fly"), 1)
        for option, status, words in (
            ("--without=tree", 2, "--without takes"),
            (f"--plots={path}", 2, "would overwrite"),
            ("--plots=/dev/full", 1, "/dev/full"),
        ):
            done = ckit("compare", path, option)
            self.assertEqual(done.returncode, status, option)
            self.assertIn(words, done.stderr)
