{ register_function("my.f", 1, "f") } f(X, X). !go. +!go <- .findall(X + my.f(1), .member(X, [3, 1|[2]]), L); .sort(L, S); .nth(I, S, 2); .reverse("añb", R);
  .concat(L, S, C); .delete(0, C, D); .sublist(U, D); .prefix([A], L); .union(L, S, W); .max(W, M); .shuffle(W, V); .random(V, Y, 2);
  .substring("b", R, P); .replace(R, "a", "\n", T); .upper_case(T, Up); .term2string(K, "k(_)[z]"); .type(K, Ty); .add_annot(K, y, K2);
  .set.add_all(Z, L); .set.union(Z, S); .queue.create(Q, priority); .queue.add(Q, Z); .queue.remove(Q, _); .map.create(Mp); .map.put(Mp, k, Q); .map.get(Mp, j, J, 0);
  +{r(N) :- N > .count(f(_, _))}; .relevant_rules(r(_), Rs); .asserta(K2); .setof(E, E[source(self)], Es); .abolish(_[y]); .time(H, _, _); .print(Mp, Es, math.std_dev(L)).
