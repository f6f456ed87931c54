% The planner protocol for SWI-Prolog: calls, and terms to and from JSON.
:- module(ckit, [call_kit/3, json_term/2, believes/2, perform/3]).
:- use_module(library(http/json)).

:- set_stream(user_input, encoding(utf8)), set_stream(user_output, encoding(utf8)), prompt(_, '').

%!  call_kit(+Method, +Params:dict, -Result) is det.
%   Throws ckit(Message) if the kit refuses the call, and halts when the run has ended.
call_kit(Method, Params, Result) :-
    json_write_dict(user_output, _{jsonrpc: "2.0", id: 1, method: Method, params: Params},
                    [width(0)]),
    nl(user_output),
    flush_output(user_output),
    read_line_to_string(user_input, Line),
    (   Line == end_of_file
    ->  halt
    ;   atom_json_dict(Line, Reply, [])
    ),
    (   get_dict(error, Reply, Error)
    ->  throw(ckit(Error.message))
    ;   Result = Reply.result
    ).

%!  json_term(?Json, ?Term) is det.
%   Converts Json if it is given, and else Term. The kit's strings are atoms.
json_term(Json, Term) :- nonvar(Json), !, decode(Json, Term).
json_term(Json, Term) :- encode(Term, Json).

decode(Json, Term) :- string(Json), !, atom_string(Term, Json).
decode(Json, Term) :- is_list(Json), !, maplist(decode, Json, Term).
decode(Json, Term) :-
    is_dict(Json), !,
    decode([Json.name|Json.args], Parts),
    Term =.. Parts.
decode(Json, Json).

encode(Term, _{var: ""}) :- var(Term), !.
encode(Term, Term) :- (number(Term) ; Term == true ; Term == false), !.
encode(Term, Json) :- is_list(Term), !, maplist(encode, Term, Json).
encode(Term, _{name: Name, args: Args}) :-
    Term =.. [Functor|Parts],
    atom_string(Functor, Name),
    encode(Parts, Args).

%!  believes(?Key, ?Value) is nondet.
%   The agent and those below it hold this fact.
believes(Key, Value) :-
    encode(Key, Condition),
    call_kit(ask, _{condition: Condition}, Answer),
    member(Fact, Answer.facts),
    decode(Fact, Key),
    decode(Fact.value, Value).

%!  perform(+Task, +Options:dict, -Outcome) is det.
%   Has the task done, and waits for its report.
perform(Task, Options, Outcome) :-
    encode(Task, Json),
    call_kit(act, Options.put(task, Json), Action),
    repeat,
    call_kit(next, _{id: Action.id}, Event),
    Event.event == "report", !,
    decode(Event.outcome, Outcome).
