planner:
  clips: "$source/courier.clp"
  tasks:
    deliver(?parcel):
      fact: (deliver ?parcel)
      together: true
  actions:
    (fetch ?parcel): fetch(?parcel)
    (drop ?parcel): drop(?parcel)
