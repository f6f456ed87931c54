% Douses each fire, and refills first if the water is low.
:- use_module('../../../examples/prolog/ckit').

main :- guard([]).

guard(Doused) :-
    findall(Place, believes(fire(Place), true), Fires),
    subtract(Fires, Doused, New),
    maplist(douse, New),
    call_kit(sleep, _{seconds: 0.1}, _),
    guard(Fires).

douse(Place) :-
    (   believes(water, Water), Water < 35
    ->  perform(refill, _{}, _)
    ;   true
    ),
    json_term(Task, douse(Place)),
    call_kit(act, _{task: Task}, _).
