"""A night guard for one robot. Ten times a second it looks, and it inspects each new intrusion.

Run by itself, it guards a toy site for two seconds.
"""

import sys
import time

TOY_INTRUSIONS = {"gate": range(3, 8), "shed": range(6, 12)}
ticks = 0


def sense() -> set[str]:
    """The places where an intruder is now."""
    return {place for place, during in TOY_INTRUSIONS.items() if ticks in during}


def act(action: str, place: str) -> object:
    return print(action, place)


def sleep(seconds: float) -> None:
    global ticks
    ticks += 1
    if ticks == 20:
        sys.exit()
    time.sleep(seconds)


def main() -> None:
    known: set[str] = set()
    while True:
        places = sense()
        for place in sorted(places - known):
            act("inspect", place)
        for place in sorted(known - places):
            act("lock", place)
        known = places
        sleep(0.1)


if __name__ == "__main__":
    main()
