"""A host that speaks wire format 1 is understood, and gets the messages that it did."""
import unittest

from wire_sample import EXCHANGE, replay

RECORDED = EXCHANGE.read_text()


class Exchange(unittest.TestCase):
    def test_a_group_of_today_leads_members_of_then(self):
        replay(RECORDED, "base")

    def test_members_of_today_follow_a_group_of_then(self):
        replay(RECORDED, "far")

    def test_a_break_is_noticed(self):
        for host, old, new in [
            ("far", '"scout", "site"]', '"site", "scout"]'),  # what it says
            ("base", "far [3, ", "far [99, "),  # what it understands
        ]:
            with self.subTest(new):
                self.assertIn(old, RECORDED)
                with self.assertRaisesRegex(AssertionError, "never sent"):
                    replay(RECORDED.replace(old, new), host, patience_s=1)
