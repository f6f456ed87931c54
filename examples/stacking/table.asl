// The table, standing in for the real one. It lets a move happen only if it can, and tells what
// there is to see.

cone(cone1).
cone(cone2).

!lay.

+!lay <-
    for (.member([Thing, Who], [[cube1, person], [cube3, person], [cone1, person],
                                [cube2, robot], [cube4, robot], [cone2, robot]])) {
        ckit.tell(near(Thing, Who));
        ckit.tell(lying(Thing));
    };
    ckit.tell(free(person));
    ckit.tell(free(robot));
    ckit.tell(top(pile)).

+!take(Who, Thing) : free(Who) & near(Thing, Who) & lying(Thing) <-
    !move(Who, take(Thing), [free(Who), lying(Thing)], [holding(Who, Thing)]).

+!leave(Who, Thing) : holding(Who, Thing) & near(Thing, Who) <-
    !move(Who, leave(Thing), [holding(Who, Thing)], [free(Who), lying(Thing)]).

+!put(Who, Thing, Under) : holding(Who, Thing) & top(Under) & not cone(Under) <-
    !move(Who, put(Thing, Under), [holding(Who, Thing), top(Under)],
          [free(Who), top(Thing), on(Thing, Under)]).

+!take_off(Who, Thing, Under) : free(Who) & top(Thing) & on(Thing, Under) <-
    !move(Who, take_off(Thing, Under), [free(Who), top(Thing), on(Thing, Under)],
          [holding(Who, Thing), top(Under)]).

+!give(Who, Thing, Other) : holding(Who, Thing) & free(Other) <-
    !move(Who, give(Thing, Other), [holding(Who, Thing), free(Other)],
          [holding(Other, Thing), free(Who)]).

+!support(Who) : free(Who) <- !move(Who, support, [free(Who)], [supporting(Who)]).
+!let_go(Who) : supporting(Who) <- !move(Who, let_go, [supporting(Who)], [free(Who)]).

+!move(Who, Move, Gone, New) <-
    .wait(1000);
    for (.member(Fact, Gone)) { ckit.forget(Fact); };
    for (.member(Fact, New)) { ckit.tell(Fact); };
    ckit.tell(did(Who), Move).
