"""Makes one kind of call so many times, and reports what it learnt. Usage: caller.py CALL COUNT"""

import sys

import ckit

call, count = sys.argv[1], int(sys.argv[2])
if call == "ask":
    total = sum(ckit.ask("water").value() for _ in range(count))
else:
    for number in range(1, count + 1):
        ckit.tell("count", number)
    total = ckit.ask("count").value()
ckit.wait(ckit.act(ckit.term("report", total)))
