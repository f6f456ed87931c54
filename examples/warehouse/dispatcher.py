"""The warehouse's planner. It hands out the orders, and lends a robot to a zone that is behind."""

import ckit

ROBOTS_IN_A_ZONE = 8

backlog = {way["zone"]: way["count"] for way in ckit.ask("orders(?zone) = ?count").solutions}
zone_of: dict[int, str] = {}  # of each order that is under way
loan, borrower = 0, ""


def give(task: ckit.Term, zone: str) -> None:
    zone_of[ckit.act(task, actuator=zone)] = zone


def best_charged(zone: str) -> str:
    robots = ckit.ask("home(?robot) = ?zone and battery(?robot) = ?level").solutions
    _, best = max((way["level"], way["robot"]) for way in robots if way["zone"] == zone)
    return str(best)


for zone, count in backlog.items():
    for number in range(1, count + 1):
        give(ckit.term("ship", f"{zone}-{number}"), zone)

while zone_of or loan:
    report = ckit.next()
    if report.kind != "report":
        continue
    if report.id == loan:
        loan = 0
        continue
    zone = zone_of.pop(report.id)
    if report.outcome != "done":  # its host may not be up yet
        ckit.sleep(0.1)
        give(report.task, zone)
        continue
    backlog[zone] -= 1
    busiest = max(backlog, key=lambda each: int(backlog[each]))
    if not loan and backlog[zone] == 0 and backlog[busiest] > ROBOTS_IN_A_ZONE:
        borrower = busiest
        loan = ckit.act(ckit.term("lend", zone, best_charged(zone), borrower))
    elif loan and zone == borrower and backlog[zone] == 0:
        ckit.cancel(loan)  # which sends the robot home

print(ckit.ask("shipped").value(0), "orders shipped")
