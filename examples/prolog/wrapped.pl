% The same medic, whose senses and actions are now those of everybody below it.
:- use_module(ckit).
:- consult(medic), abolish(sense/1), abolish(act/1), abolish(rest/1).

sense(Facts) :- findall(injured(Who, Injury), believes(injured(Who, Injury), true), Facts).
act(Action) :- perform(Action, _{}, _).
rest(Seconds) :- call_kit(sleep, _{seconds: Seconds}, _).
