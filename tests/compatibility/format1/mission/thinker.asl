+!tidy(What) : room(Room) <- dust(What, Room); .print(What, " is tidy").
