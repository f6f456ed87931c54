planner:
  pddl:
    domain: "$source/courier.pddl"
    private: [carried, delivered]
    tasks:
      deliver(?parcel): {goal: "delivered(?parcel)", together: true}
