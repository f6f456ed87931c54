!a. !b. !c. +!a <- .wait(1); !a. +!b <- .suspend; .drop_intention. +!c : .desire(G) & .intend(H, I) <-
  .suspend(a); .suspended(a, R); .resume(_); .intention(N, S, M); .current_intention(C); .at("now +1 s", {+!a});
  .succeed_goal(b); .signal({+s}); +impossible(a); .fail_goal(a, why); .drop_event(a); .drop_desire(b); .drop_all_desires.
+s <- .add_plan({@k +!d(X) : p(X) <- !e}, me, begin); .relevant_plans({+!_}, P, L); .plan_label(Q, k); .remove_plan(k, me); .add_plan("+x <- y.").
