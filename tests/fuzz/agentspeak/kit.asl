!go. +!go : .my_name(a) <- job(1)[priority(2), by(B), timeout(50)]; .send(b, askOne, v(X), A, 9); .send([b, self], askAll, v(_), L);
  .broadcast(tell, [u, w("x")]); .send(b, achieve, job(2)); .send(b, unachieve, job(_)); .send(b, askHow, {+!job(_)}); .send(b, untell, u).
+!go <- ckit.tell(v, 3); .df_register(s); .df_subscribe(s); .df_search(s, L). @j[together, price(2)] +!job(N) <- ckit.progress(N); ckit.forget(v).
+v(X)[source(percept)] <- .print(X). +?v(0). +!kqml_received(S, odd, C, I) <- .send(S, tell, C, I).
