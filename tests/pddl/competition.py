"""Has `ckit plan` solve each competition task, and checks the plans with a validator that shares
nothing with it, not even the reader.

Usage: competition.py CKIT
"""

import os
import re
import subprocess
import sys
from pathlib import Path

SKIPPED = 77
# As pyperplan finds them.
SHORTEST = {
    "blocks": {"probBLOCKS-4-0": 6, "probBLOCKS-6-2": 20, "probBLOCKS-8-0": 18},
    "gripper": {"prob01": 11, "prob02": 17},
    "logistics00": {"probLOGISTICS-4-0": 20, "probLOGISTICS-5-0": 27},
    "miconic": {"s3-0": 10, "s5-0": 17},
    "rovers": {"p01": 10, "p03": 11},
}


def read(text):
    stack = [[]]
    for token in re.findall(r"[()]|\??[^\s()?]+", re.sub(r";.*", "", text.lower())):
        if token == "(":
            stack.append([])
        else:
            item = tuple(stack.pop()) if token == ")" else token
            stack[-1].append(item)
    return stack[0]


def section(definition, name):
    return next((part[1:] for part in definition if part[0] == name), ())


def typed(words):
    types, waiting, words = {}, [], iter(words)
    for word in words:
        if word == "-":
            types.update(dict.fromkeys(waiting, next(words)))
            waiting = []
        else:
            waiting.append(word)
    return {**types, **dict.fromkeys(waiting, "object")}


def atoms(formula, binding, positive):
    if formula[0] == "and":
        return set().union(*(atoms(part, binding, positive) for part in formula[1:]))
    if formula[0] == "not":
        return atoms(formula[1], binding, not positive)
    return {tuple(binding.get(word, word) for word in formula)} if positive else set()


def holds(formula, binding, state):
    return atoms(formula, binding, True) <= state and not atoms(formula, binding, False) & state


def is_valid(domain, problem, plan):
    actions = {p[1]: dict(zip(p[2::2], p[3::2])) for p in domain if p[0] == ":action"}
    objects, state = typed(section(problem, ":objects")), set(section(problem, ":init"))
    for name, *arguments in plan:
        action = actions[name]
        parameters = typed(action[":parameters"])
        binding = dict(zip(parameters, arguments, strict=True))
        if any(parameters[each] not in ("object", objects[binding[each]]) for each in binding):
            return False
        if not holds(action[":precondition"], binding, state):
            return False
        state -= atoms(action[":effect"], binding, False)
        state |= atoms(action[":effect"], binding, True)
    return holds(section(problem, ":goal")[0], {}, state)


def solve(ckit, path, *options):
    files = [path.with_name("domain.pddl"), path]
    plan = read(subprocess.check_output([ckit, "plan", *files, *options], text=True))
    print(path.parent.name, path.stem, *options, len(plan))
    domain, problem = (read(file.read_text())[0] for file in files)
    assert is_valid(domain, problem, plan)
    # Neither search leaves in a step that can be spared, so this shows that the check can fail.
    assert not is_valid(domain, problem, plan[1:]) and not is_valid(domain, problem, plan[:-1])
    return len(plan)


def main(ckit):
    if not os.environ.get("CKIT_TEST_DATA"):
        print("CKIT_TEST_DATA is not set, so this test is skipped.")
        return 1 if os.environ.get("CI") else SKIPPED
    folder = Path(os.environ["CKIT_TEST_DATA"], "data", "pddl")
    for path in sorted(folder.glob("*/*.pddl")):
        if path.stem != "domain":
            solve(ckit, path)
    for name, lengths in SHORTEST.items():
        for task, length in lengths.items():
            assert solve(ckit, folder / name / f"{task}.pddl", "--optimal") == length
    return 0


sys.exit(main(*sys.argv[1:]))
