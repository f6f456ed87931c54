// Guards a depot. It is written as if for one vehicle that can do several things at once: it names
// no group and no member, and says only what is to be done and how much that matters.

importance(yard, 2).
importance(fence, 1).

!guard(yard).
!guard(fence).

+!guard(Area) : importance(Area, P) <- patrol(Area)[priority(P)].

// A patrol that gives way to more urgent work is taken up again as soon as somebody is free.
-!guard(Area)[outcome(preempted)] <- !!guard(Area).

+target(Who) <-
    .print("Intruder: ", Who);
    pursue(Who)[priority(3), by(Pursuers)];
    .print(Who, " was caught by ", Pursuers);
    !hand_back(yard).

// Starting a patrol afresh gives it to whoever is idle, and so frees the one that stood in.
+!hand_back(Area) <- .drop_desire(guard(Area)); !!guard(Area).
