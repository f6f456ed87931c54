"""The check on the direction of includes passes a sound tree, and names each way to break one."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).parents[2] / "scripts/includes.py"
PARTS = """arbitrator ckit adapters/mission adapters/trace adapters/world adapters/planners/pddl
adapters/common/planning"""
SOUND = {
    "arbitrator/include/ckit/term.h": ["<stddef.h>"],
    "arbitrator/base/store.h": ["<ckit/term.h>"],
    "arbitrator/terms/term.h": ['"base/store.h"'],
    "arbitrator/step/context.h": ['"terms/term.h"'],
    "arbitrator/knowledge/hook.h": ['"step/context.h"'],
    "arbitrator/execution/goal.h": ['"knowledge/hook.h"'],
    "ckit/include/ckit/kit.h": ["<ckit/term.h>"],
    "ckit/state.h": ["<ckit/kit.h>", "<uv.h>", '"execution/goal.h"'],
    "adapters/world/include/ckit/world.h": [],
    "adapters/mission/include/ckit/mission.h": ["<ckit/kit.h>"],
    "adapters/mission/node.h": ["<ckit/mission.h>"],
    "adapters/trace/include/ckit/trace.h": ["<ckit/mission.h>"],
    "adapters/common/planning/outline.h": ["<ckit/mission.h>"],
    "adapters/planners/pddl/include/ckit/pddl.h": [],
    "adapters/planners/pddl/planner.c": ['"planning/outline.h"', "<ckit/trace.h>"],
    "examples/udp/udp.c": ["<ckit/kit.h>"],
}
# A file, what it comes to include, and what the check then says.
BREAKS = [
    ("arbitrator/step/context.h", "<ckit/kit.h>", "arbitrator/ must not include ckit/"),
    ("arbitrator/step/context.h", "<uv.h>", "the arbitrator needs only standard C"),
    ("arbitrator/step/context.h", "<time.h>", "the arbitrator needs only standard C"),
    ("arbitrator/base/store.h", '"terms/term.h"', "must not reach arbitrator/terms/term.h"),
    ("arbitrator/terms/term.h", '"step/context.h"', "must not reach arbitrator/step/context.h"),
    ("arbitrator/knowledge/hook.h", '"execution/goal.h"', "must not reach arbitrator/execution"),
    ("arbitrator/knowledge/hook.h", '"../execution/goal.h"', "must not reach arbitrator/execution"),
    ("ckit/state.h", "<ckit/mission.h>", "ckit/ must not include adapters/"),
    ("ckit/include/ckit/kit.h", '"state.h"', "a public header includes only public headers"),
    ("adapters/mission/node.h", '"state.h"', "it is private to ckit/"),
    ("adapters/mission/node.h", "<base/store.h>", "it is private to arbitrator/"),
    ("adapters/mission/node.h", '"planning/outline.h"', "part of a cycle between adapters"),
    ("examples/udp/udp.c", '"planning/outline.h"', "it is private to adapters/common/planning/"),
    ("adapters/mission/node.h", "<ckit/trace.h>", "part of a cycle between adapters"),
    ("adapters/mission/node.h", "<ckit/pddl.h>", "part of a cycle between adapters"),
    ("adapters/planners/pddl/planner.c", '"../../mission/node.h"', "private to adapters/mission/"),
    ("adapters/planners/pddl/planner.c", '"node.h"', "no such header"),
    ("adapters/world/include/ckit/world.h", "<ckit/kit.h>", "adapters/world/ must not reach"),
    ("examples/udp/udp.c", '"state.h"', "it is private to ckit/"),
]


def check(tree):
    with tempfile.TemporaryDirectory() as root:
        for name, includes in ({f"{p}/CMakeLists.txt": [] for p in PARTS.split()} | tree).items():
            path = Path(root, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("".join(f"#include {include}\n" for include in includes))
        done = subprocess.run([sys.executable, CHECK], cwd=root, capture_output=True, text=True)
    return done.returncode, done.stderr


def with_include(name, include):
    return SOUND | {name: [*SOUND[name], include]}


class Includes(unittest.TestCase):
    def test_a_sound_tree_passes(self):
        self.assertEqual(check(SOUND), (0, ""))

    def test_a_tree_with_no_source_fails(self):
        self.assertEqual(check({}), (1, "There is no source here.\n"))

    def test_each_break_is_named_with_its_place(self):
        for name, include, reason in BREAKS:
            with self.subTest(name=name, include=include):
                status, said = check(with_include(name, include))
                self.assertEqual(status, 1)
                self.assertRegex(said, f"{name}:{len(SOUND[name]) + 1}: .*{reason}")

    def test_knowledge_cannot_reach_execution_through_another_header(self):
        status, said = check(with_include("arbitrator/step/context.h", '"execution/goal.h"'))
        self.assertEqual(status, 1)
        self.assertIn("hook.h:1: step/context.h: arbitrator/knowledge/ must not reach", said)


unittest.main()
