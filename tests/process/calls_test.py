"""The protocol, line by line. A wrong call gets an error, and the planner goes on."""

import json
import unittest

from harness import TEAM, play

PARSE, REQUEST, METHOD, PARAMS, NOT_FOUND, CYCLE = -32700, -32600, -32601, -32602, -32001, -32003


def call(method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": 7, "method": method, "params": params})


def converse(lines, replies=None):
    """Says the lines, and returns the replies and the rest of the log."""
    said = "".join(line + "\n" for line in lines).encode(errors="surrogateescape")
    planner = f"""
        import sys
        sys.stdout.buffer.write({said!r})
        sys.stdout.flush()
        print(*[input() for _ in range({replies or len(lines)})], sep="\\n", file=sys.stderr)
    """
    log = play(TEAM, planner).log
    return (
        [json.loads(line) for line in log if line.startswith("{")],
        [line for line in log if not line.startswith("{")],
    )


def nested(depth):
    return [nested(depth - 1)] if depth else 1


MISTAKES = [
    (call("dance"), METHOD, 'unknown method "dance"; the methods are: ask tell'),
    ('{"id": 7}', REQUEST, "a call needs a `method`"),
    ('{"id": 7, "jsonrpc": "1.0", "method": "next"}', REQUEST, '`jsonrpc` must be "2.0"'),
    ('{"id": 7, "method": "ask", "params": ["p"]}', PARAMS, "each parameter by name"),
    ('{"id": 7, "method": "ask", "method": "tell"}', PARSE, "duplicate object key"),
    (call("tell", fact="p", value=2**64), PARSE, "too big integer"),
    (call("tell", fact="p", value="a\0b"), PARSE, "a string cannot have a NUL in it"),
    (call("ask"), PARAMS, "ask: `condition`: it is required"),
    (call("ask", condtion="p"), PARAMS, "`condtion`: no such parameter; the parameters are: cond"),
    (call("ask", condition="p(a"), PARAMS, '`condition`: at byte 3 of "p(a"'),
    (call("ask", condition=3), PARAMS, "condition"),
    (call("ask", condition="p", fresh="yes"), PARAMS, "`fresh`: expected true or false"),
    (call("ask", condition="p", via=1), PARAMS, "`via`: expected a string"),
    (call("tell"), PARAMS, "give either it, or `facts`"),
    (call("tell", fact="p", facts=[]), PARAMS, "give either it, or `facts`"),
    (call("tell", facts="p"), PARAMS, "`facts`: expected a list"),
    (call("tell", fact="p(?x)"), PARAMS, "p(?x)"),
    (call("tell", fact="water", value="wet"), PARAMS, "water"),
    (call("tell", fact="p", value=None), PARAMS, "a fact's value cannot be null"),
    (call("tell", facts=[{"fact": "p", "value": None}]), PARAMS, "a fact's value cannot be null"),
    (call("tell", fact="p", value=[None]), PARAMS, "a term cannot have null in it"),
    (call("tell", fact="p", value={"x": 1}), PARAMS, "an object must be a term"),
    (call("tell", fact="p", value=nested(500)), PARAMS, "a term can be nested at most"),
    (call("tell", facts=["p", {"fact": "q", "tll": 1}]), PARAMS, 'unknown key "tll"'),
    (call("ask", condition={"name": "p", "args": [{"var": "a b"}]}), PARAMS, "a variable is"),
    (call("offer", task="p", slots=0), PARAMS, "`slots`: expected a whole number from 1 to"),
    (call("offer", task="p", price="low"), PARAMS, '`price`: expected a number, or "ask"'),
    (call("act", task="sweep(?x)"), PARAMS, "sweep(?x)"),
    (call("act", task="sweep", priority=1.5), PARAMS, "`priority`: expected a whole number"),
    (call("act", task="sweep", priority=2**40), PARAMS, "`priority`: expected a whole number"),
    (call("act", task="sweep", serves=999), NOT_FOUND, "999"),
    (call("finish", id=999, outcome="ok"), PARAMS, "`outcome`: expected done, failed"),
    (call("finish", id=999, outcome="done"), NOT_FOUND, "999"),
    (call("cancel", id="one"), PARAMS, "`id`: expected an id"),
    (call("cancel", id=999.0), NOT_FOUND, "the planner has taken no action 999"),
    (call("cancel", id=999), NOT_FOUND, "the planner has taken no action 999"),
    (call("unwatch", id=1), NOT_FOUND, "the planner has no watch 1"),
    (call("sleep", seconds=-1), PARAMS, "`seconds`: expected seconds, 0 or more"),
    (call("join", group="R1"), CYCLE, "R1"),
]


class Calls(unittest.TestCase):
    def test_a_whole_number_may_have_a_point_and_a_blank_line_is_nothing(self):
        (reply,), log = converse([" \t", call("act", task="sweep", priority=3.0)], replies=1)
        self.assertEqual((list(reply["result"]), log), (["id"], []))

    def test_a_mistake_is_named_and_changes_nothing(self):
        replies, log = converse([line for line, _, _ in MISTAKES] + [call("ask", condition="p")])
        self.assertEqual((len(replies), log), (len(MISTAKES) + 1, []))
        for (line, code, message), reply in zip(MISTAKES, replies):
            with self.subTest(line[:100]):
                self.assertEqual((repr(reply["id"]), reply["error"]["code"]), ("7", code), reply)
                self.assertIn(message, reply["error"]["message"])
        self.assertEqual(replies[-1]["result"]["facts"], [])

    def test_a_line_with_no_readable_id_is_answered_and_logged(self):
        lines = ["{oops", '{"id": 7} {}', '{"id": 7, "method": "\udcff"}', '{"id": []}']
        replies, log = converse(lines)
        self.assertEqual(
            [(each["id"], each["error"]["code"]) for each in replies],
            [(None, PARSE)] * 3 + [(None, REQUEST)],
        )
        self.assertEqual(len(log), 4)

    def test_a_notification_gets_no_reply_and_its_mistake_is_logged(self):
        lines = ['{"method": "tell", "params": {"fact": "p"}}', '{"method": "tell"}']
        (reply,), (logged,) = converse(lines + [call("ask", condition="p")], replies=1)
        self.assertIs(reply["result"]["holds"], True)
        self.assertIn("warning: head: tell: `fact`: give either it", logged)

    def test_an_id_comes_back_as_it_was(self):
        ids = [0, -1, 1.5, "größe", None]
        replies, _ = converse([json.dumps({"id": id, "method": "actuators"}) for id in ids])
        self.assertEqual([each["id"] for each in replies], ids)

    def test_a_byte_order_mark_and_crlf_change_nothing(self):
        line = call("ask", condition="water")
        (clean, marked), log = converse([line, "\ufeff" + line + "\r"])
        self.assertEqual((marked, log), (clean, []))
        self.assertEqual(clean["result"]["facts"], [{"name": "water", "args": [], "value": 65}])

    def test_terms_that_look_alike_stay_distinct_in_both_forms(self):
        forms = {
            "p": [],
            "p(a)": ["a"],
            "p(a, b)": ["a", "b"],
            "p([a, b])": [["a", "b"]],
            'p("a, b")': ["a, b"],
            "p(1)": [1],
            'p("1")': ["1"],
        }
        tells = [call("tell", fact=text, value=text) for text in forms]
        asks = [call("ask", condition={"name": "p", "args": args}) for args in forms.values()]
        replies, _ = converse(tells + asks)
        self.assertEqual(
            [each["result"]["facts"] for each in replies[len(tells) :]],
            [[{"name": "p", "args": args, "value": text}] for text, args in forms.items()],
        )
