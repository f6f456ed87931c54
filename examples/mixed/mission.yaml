# Four levels, each in its own language. `examples/run mixed` builds van.so.
#
#     rescue        Prolog   whom to treat first: the medic of ../prolog, as it stands
#       transport   CLIPS    which hospital
#         ambulance Python   when to refuel
#           van     C        drives, and tells what it meets on the way
#
# What the van tells on its first trip changes a decision at each of the levels above.
ckit: 1
until: 5m

agents:
  rescue:
    members: [scout, nurse, transport]
    planner: {run: [swipl, -g, main, ../prolog/wrapped.pl]}
  transport:
    members: [bearers, ambulance]
    planner:
      clips: transport.clp
      tasks:
        carry(?who): (patient ?who)
      facts:
        blocked(?place): (blocked ?place)
      actions:
        (lift ?who): lift(?who)
        (take-to ?place): take_to(?place)
  ambulance:
    members: [van]
    planner: {run: [python3, ambulance.py], offers: [take_to]}
  van:
    planner: {library: van.so, offers: [drive, refuel]}

  scout:
    facts: ["injured(ann, sprain)", "injured(bo, bleeding)"]
  nurse:
    actions: {bandage: {takes: 10s}, splint: {takes: 20s}}
  bearers:
    actions: {lift: {takes: 5s}}
