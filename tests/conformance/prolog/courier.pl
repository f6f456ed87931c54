% Delivers a parcel by fetching and dropping it.
:- use_module('../../../examples/prolog/ckit').

main :-
    call_kit(offer, _{task: "deliver(?parcel)", together: true}, _),
    repeat,
    call_kit(next, _{}, Event),
    Event.event == "instruction",
    json_term(Event.task, deliver(Parcel)),
    deliver(Event.id, Parcel, Outcome),
    call_kit(finish, _{id: Event.id, outcome: Outcome}, _),
    fail.

deliver(Order, Parcel, done) :-
    perform(fetch(Parcel), _{serves: Order}, done),
    perform(drop(Parcel), _{serves: Order}, done), !.
deliver(Order, _, cancelled) :-
    call_kit(next, _{id: Order, timeout: 0}, Event),
    Event.event == "cancel", !.
deliver(_, _, failed).
