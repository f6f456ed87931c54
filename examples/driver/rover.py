"""A rover on a straight track, which knows nothing of the kit. Put your own hardware here.

Run by itself, it drives to the 6 m mark.
"""

import math
import sys
import threading

TOP_SPEED = 2.0  # m/s
ACCELERATION = 1.0  # m/s², so stopping from top speed takes 2 s
TICK = 0.1  # s


class Rover:
    def __init__(self) -> None:
        self.position = self.speed = 0.0
        self.goal: float | None = None  # with none, it brakes
        self.watchdog: threading.Timer | None = None

    def allow(self, seconds: float | None) -> None:
        """Sets the watchdog, which works even if the caller hangs. None turns it off."""
        if self.watchdog:
            self.watchdog.cancel()
        if seconds is not None:
            self.watchdog = threading.Timer(seconds, self.halt)
            self.watchdog.daemon = True
            self.watchdog.start()

    def halt(self) -> None:
        self.goal, self.speed = None, 0.0
        print("the watchdog has cut the rover's power", file=sys.stderr)

    def tick(self) -> None:
        distance = 0.0 if self.goal is None else self.goal - self.position
        if abs(distance) < 0.05:
            self.goal, distance = None, 0.0
        safe = min(TOP_SPEED, math.sqrt(ACCELERATION * abs(distance)))
        change, most = math.copysign(safe, distance) - self.speed, ACCELERATION * TICK
        self.speed = round(self.speed + max(-most, min(most, change)), 6)
        self.position += self.speed * TICK

    def is_parked(self) -> bool:
        return self.goal is None and self.speed == 0


if __name__ == "__main__":
    rover = Rover()
    rover.goal = 6
    while not rover.is_parked():
        rover.tick()
    print(f"parked at {rover.position:.0f} m")
