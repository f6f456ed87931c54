# You are A2:  ckit console examples/boxes/person.yaml --as A2
# A1 wants two boxes and a piano moved. docs/agreements.md has a session.
ckit: 1
agents:
  house:
    members: [A1, A2]
    team: {heave: 2}
    facts: {in(box1): room1, in(box2): room3, in(piano): room1, heavy(piano): true}
  A1:
    agreements: {with: A2, recipes: boxes.recipes, via: house}
    goals:
      - do: share(deliver(box1, box2, room2))
      - when: shared(A1, _, deliver(box1, box2, room2)) = done
        do: share(deliver(piano, room3))
    actions: &body
      go(?room): {takes: 5s, tell: {in(?self): "?room"}}
      push(?box, ?room): {takes: 10s, tell: {in(?self): "?room", in(?box): "?room"}}
      heave(?box, ?room): {takes: 30s, tell: {in(?self): "?room", in(?box): "?room"}}
  A2:
    agreements: {with: A1, recipes: boxes.recipes, via: house, follows: true, manual: true}
    actions: *body
