"""A planner that was written for format 1 of the protocol gets the replies that it did."""
import unittest

from protocol_sample import EXCHANGE, play

RECORDED = EXCHANGE.read_text()


def disagreements(exchange):
    old, new = exchange.splitlines(), play(exchange)
    faults = [f"{a}\n{b}" for a, b in zip(old, new) if b.startswith("!")]
    return faults + old[len(new) :]


class Exchange(unittest.TestCase):
    def test_every_reply_means_the_same(self):
        self.assertEqual(disagreements(RECORDED), [])

    def test_a_break_is_noticed(self):
        for old, new in [
            ('"by":', '"doers":'),
            ('"outcome":"done","by"', '"outcome":"finished","by"'),
            ('"max_age":', '"age":'),
            ('"code":-32601', '"code":-32600'),
        ]:
            with self.subTest(new):
                self.assertIn(old, RECORDED)
                self.assertEqual(len(disagreements(RECORDED.replace(old, new, 1))), 1)
