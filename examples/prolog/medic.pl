% Triage for one robot medic: it treats the worst injury first, and carries out those who cannot
% walk. By itself, `swipl -g main medic.pl`, it sees to three people in a toy ward.

:- dynamic injured/2, treated/1.

% sense(-Facts): all that the robot knows now.
sense(Facts) :- findall(injured(Who, Injury), injured(Who, Injury), Facts).

% act(+Action): returns when the action is over.
act(Action) :- print(Action), nl.

% rest(+Seconds)
rest(_) :- halt.

injured(ann, sprain).
injured(bo, bleeding).
injured(cy, fracture).

severity(bleeding, 3).
severity(fracture, 2).
severity(sprain, 1).

care(Who, bleeding, [bandage(Who), carry(Who)]).
care(Who, fracture, [splint(Who), carry(Who)]).
care(Who, sprain, [bandage(Who)]).

worst(Facts, Who, Injury) :-
    order_by([desc(Severity), asc(Who)],
             ( member(injured(Who, Injury), Facts),
               \+ treated(Who),
               severity(Injury, Severity) )).

main :-
    sense(Facts),
    (   worst(Facts, Who, Injury)
    ->  care(Who, Injury, Actions),
        maplist(act, Actions),
        assertz(treated(Who))
    ;   rest(0.5)
    ),
    !,
    main.
