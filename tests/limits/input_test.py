"""`ckit check` takes each file that reaches a limit, and refuses one that passes it."""

from harness import ROOT, Case

MAP = ROOT / "examples/coalition/depot.graph"
DOMAIN = "(define (domain d) (:types %s) (:predicates (lit %s)))"
YEAR_HOURS = 365 * 24


def numbered(form, count, separator=" "):
    return separator.join(form.replace("#", str(number)) for number in range(count))


class Limited(Case):
    def check(self, made):
        """`made` is a mission, or a map of file names to texts."""
        for name, text in (made if isinstance(made, dict) else {"m.yaml": made}).items():
            (self.folder / name).write_text(text)
        return self.ckit("check", "m.yaml")

    def assert_edge(self, make, most, complaint, past=None):
        with self.subTest(complaint):
            reached = self.check(make(most))
            self.assertEqual((reached.returncode, reached.errors), (0, []))
            self.assert_refused(make(most + 1 if past is None else past), complaint)

    def assert_refused(self, made, complaint):
        done = self.check(made)
        self.assertEqual(done.returncode, 2, done.errors)
        self.assertRegex(done.errors[0], rf"^\S+:(\d+:)* .*{complaint}")


class Mission(Limited):
    def test_numbers(self):
        agent = "agents: {A: {actions: {dig: {}}, %s}}"
        goal = agent % "goals: [{do: dig, priority: %d}]"
        self.assert_edge(lambda n: agent % f"slots: {n}", 10**6, "1 to 1000000")
        self.assert_edge(lambda n: goal % n, 10**9, "to 1000000000")
        self.assert_edge(lambda n: goal % -n, 10**9, "from -1000000000")

    def test_durations(self):
        top = "agents: {A: {}}\n%s"
        planner = "agents: {A: {planner: {run: [sh], think_limit: %dh}}}"
        self.assert_edge(lambda n: top % f"until: {n}h", 100 * YEAR_HOURS + 600, "100 years")
        self.assert_edge(lambda n: top % f"lease: {n}h", YEAR_HOURS, "lease .* a year")
        self.assert_edge(lambda n: planner % n, 1000, "1000")
        self.assert_edge(
            lambda n: top % f"lease: {n}ms\nnetwork: {{latency: 0}}", 1, "lease .* 1ms", past=0.9
        )

    def test_ranges(self):
        self.assert_edge(lambda n: "agents: {R%s..R%s: {}}" % ("1" * n, "1" * n), 18, "range")
        self.assert_edge(lambda n: "agents: {%s1..%s2: {}}" % ("R" * n, "R" * n), 200, "range")

    def test_mistakes_shown(self):
        done = self.check("agents:\n" + numbered(" A#: {slots: 0}", 1003, "\n"))
        self.assertEqual(len(done.errors), 1001)
        self.assertRegex(done.errors[-1], "3 more errors")

    def test_hosts(self):
        hosts = "insecure: true\nhosts: {%s: '%s'}\nagents: {A: {host: %s}}\n"
        here = "tcp://127.0.0.1:7401"
        self.assert_edge(lambda n: hosts % ("h" * n, here, "h" * n), 128, "at most 128 bytes")
        self.assert_edge(lambda n: hosts % ("h", f"tcp://{'m' * n}:1", "h"), 253, "253 bytes")
        self.assert_edge(
            lambda n: hosts % ("h", "nats://127.0.0.1:1", "h") + f"nats: {{prefix: {'p' * n}}}",
            255,
            "255",
        )

    def test_worlds(self):
        world = f"world: {{map: '{MAP}', %s}}\nagents: {{A: {{vehicle: {{at: 0, speed: %s}}}}}}"
        areas = world % ("areas: {%s}", 1)
        targets = world % ("targets: [%s]", 1)
        self.assert_edge(lambda n: areas % numbered("a#: [0],", n), 10000, "limit of 10000")
        self.assert_edge(
            lambda n: targets % numbered("{name: t#, at: 0},", n), 1000, "limit of 1000"
        )
        self.assert_edge(lambda n: world % ("", n), 1000, "to 1000")
        self.assert_edge(lambda n: world % ("", n), 0.001, "from 0.001", past=0.0009)

    def test_the_numbers_of_a_map(self):
        def graph(x):
            return {"m.yaml": "world: {map: g}\nagents: {A: {}}", "g": f"1 9 9 1 0 0\n0 {x} 0 0\n"}

        self.assert_edge(graph, 10**9, "the vertex's x")


class AgentSpeak(Limited):
    def program(self, text, **files):
        return {"m.yaml": "agents: {A: {planner: {agentspeak: a.asl}}}", "a.asl": text, **files}

    def test_clauses(self):
        rule = "p([%s]) :- q([%s])."
        function = '{ register_function("my.f#", 0, "f") }'
        self.assert_edge(
            lambda n: self.program(rule % ((numbered("V#", n, ","),) * 2)), 1000, "1000 variables"
        )
        self.assert_edge(lambda n: self.program(f'p("{"x" * n}").'), 2**20, "1048576 bytes")
        self.assert_edge(lambda n: self.program(numbered(function, n) + " f(1)."), 1000, "1000 t")

    def test_files(self):
        def chain(depth):
            files = {f"{i}.asl": f'{{ include("{i + 1}.asl") }}' for i in range(1, depth)}
            return self.program('{ include("1.asl") }', **files, **{f"{depth}.asl": "p."})

        def many(count):
            files = {f"{i}.asl": "p." for i in range(count - 1)}
            return self.program(numbered('{ include("#.asl") }', count - 1), **files)

        self.assert_edge(chain, 32, "32 deep")
        self.assert_edge(many, 1000, "1000 files")
        self.assert_refused(self.program(" " * (2**24 + 1)), "16 MiB")


class Planners(Limited):
    def test_pddl(self):
        def domain(types, parameters):
            return {
                "m.yaml": "agents: {A: {planner: {pddl: {domain: d.pddl}}}}",
                "d.pddl": DOMAIN % (numbered("t#", types), numbered("?p#", parameters)),
            }

        self.assert_edge(lambda n: domain(n - 1, 1), 1024, "1024")  # `object` is one
        self.assert_edge(lambda n: domain(1, n), 32, "32 parameters")

    def test_clips(self):
        def call(count):
            actions = f"(go {numbered('?p#', count)}): go"
            return {
                "m.yaml": f"agents:\n A:\n  planner:\n   clips: r.clp\n   actions:\n    {actions}",
                "r.clp": f"(defrule a => (go {numbered('#', count)}))",
            }

        self.assert_edge(call, 9, "9")

    def test_social_plans(self):
        def plan(count):
            variables = numbered("?v#", count - 1, ", ")  # and ?self
            return {
                "m.yaml": "agents: {A: {teamwork: {plans: p, depth: 64}}}",
                "p": f"plan job({variables})\nleader: tell busy\nend\n",
            }

        self.assert_edge(plan, 32, "32")
        self.assert_refused("agents: {A: {teamwork: {plans: p, depth: 65}}}", "1 to 64")

    def test_recipes(self):
        def recipes(text):
            return {"m.yaml": "agents: {A: {agreements: {with: B, recipes: r}}, B: {}}", "r": text}

        self.assert_edge(lambda n: recipes("recipe job\n" + "step go\n" * n), 32, "32 steps")
        self.assert_edge(lambda n: recipes("recipe job\n" * n), 4096, "4096 lines")

    def test_strategies(self):
        def strategies(goals, ways):
            return {
                "m.yaml": "agents: {A: {partner: {person: B, strategies: s, domain: d}}, B: {}}",
                "d": DOMAIN % ("", "?x"),
                "s": "perceive lit(_)\nstrategy all\n"
                + "goal on\n" * goals
                + "state on\n"
                + "holds lit(a)\n" * ways,
            }

        self.assert_edge(lambda n: strategies(n, 1), 256, "256 goals")
        self.assert_edge(lambda n: strategies(1, n), 8, "8 lines")


class Mistakes(Limited):
    def test_only_the_first_of_a_file_are_shown(self):
        for key, line, shown in (
            ("planner: {agentspeak: f}", "p(.", 100),
            ("teamwork: {plans: f}", "plan job(\nend", 100),
            ("agreements: {with: B, recipes: f}", "recipe job(", 20),
        ):
            with self.subTest(key):
                mission = f"agents: {{A: {{{key}}}, B: {{}}}}"
                errors = self.check({"m.yaml": mission, "f": f"{line}\n" * 150}).errors
                self.assertIn(len(errors), (shown, shown + 1), errors[-1])


class Command(Limited):
    def test_traces_in_one_page(self):
        self.write("t", '{"t":0,"event":"begin","format":1}\n')
        self.assertEqual(self.ckit("view", *["t"] * 256, "-o", "page").returncode, 0)
        done = self.ckit("view", *["t"] * 257, "-o", "page")
        self.assertEqual(done.returncode, 2)
        self.assertIn("one argument too many", done.errors[0])

    def test_a_file_as_a_value_at_the_console(self):
        self.write("m.yaml", "agents: {A: {}}")
        self.write("big", "#" * (2**20 + 1))
        done = self.ckit("console", "m.yaml", "--as", "A", input="call lead --plans @big\n")
        self.assertEqual(done.errors, ["<stdin>:1: big must be UTF-8, of 1 MiB at most"])
