"""A planner for one robot gardener: it waters the driest bed, and refills its tank when it must.

Run by itself, it prints what a toy robot does, and has finished when it may rest.
"""

import sys

DRY, LITRES_FOR_A_BED = 30, 15
toy = {"tank": 20.0, "moisture(0)": 25.0, "moisture(1)": 60.0, "moisture(2)": 10.0}


def sense(gauge: str) -> float:
    return toy[gauge]


def act(task: str) -> bool:
    """Returns when the task is over, and says whether it was done."""
    print(task)
    toy["tank"] = 20
    if task.startswith("water"):
        toy["tank"], toy[task.replace("water", "moisture")] = 0, 80
    return True


def sleep(seconds: float) -> None:
    sys.exit()


def main() -> None:
    while True:
        moisture, bed = min((sense(f"moisture({bed})"), bed) for bed in range(3))
        if moisture >= DRY:
            sleep(1)
        else:
            act(f"refill({bed})" if sense("tank") < LITRES_FOR_A_BED else f"water({bed})")


if __name__ == "__main__":
    main()
