% Says what it hears.
:- use_module('../../../examples/prolog/ckit').

main :-
    call_kit(watch, _{condition: "heard(?x)"}, _),
    repeat,
    call_kit(next, _{}, Change),
    repeat_all(forget, Change.removed),
    repeat_all(tell, Change.added),
    fail.

repeat_all(Method, Facts) :-
    findall(Said,
            (member(Fact, Facts), json_term(Fact, heard(X)), json_term(Said, said(X))),
            All),
    call_kit(Method, _{facts: All}, _).
