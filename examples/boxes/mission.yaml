# Two agents move boxes between rooms. Neither can give the other an order, so they ask and agree.
# In person.yaml you are A2.
ckit: 1
agents:
  house:
    members: [A1, A2]
    team: {heave: 2}                # a heavy box takes both at once
    facts:
      in(box1): room1
      in(box2): room3
      in(piano): room1
      heavy(piano): true
  A1:
    agreements: {with: A2, recipes: boxes.recipes, via: house}
    actions: &body
      go(?room): {takes: 5s, tell: {in(?self): "?room"}}
      push(?box, ?room): {takes: 10s, tell: {in(?self): "?room", in(?box): "?room"}}
      heave(?box, ?room): {takes: 30s, tell: {in(?self): "?room", in(?box): "?room"}}
  A2:
    agreements: {with: A1, recipes: boxes.recipes, via: house, follows: true}
    actions: *body
script:
  - {at: 1s, agent: A1, do: "share(deliver(box1, box2, room2))"}    # "Let's move the boxes."
  - {at: 30s, agent: A2, do: "share(deliver(piano, room3))"}        # Either side may begin.
  - {at: 80s, agent: A1, do: "request(deliver(box1, room1))"}       # A favour: nothing is shared.
  - {at: 2m, agent: house, ask: in(_)}
