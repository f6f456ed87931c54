% Makes one kind of call so many times, and reports what it learnt.
:- use_module('../../examples/prolog/ckit').

main(Call, Count) :- calls(Call, Count, Total), perform(report(Total), _{}, _), halt.

calls(ask, Count, Total) :-
    aggregate_all(sum(Water), (between(1, Count, _), believes(water, Water)), Total).
calls(tell, Count, Total) :-
    forall(between(1, Count, Number), call_kit(tell, _{fact: "count", value: Number}, _)),
    believes(count, Total).
