n(0). big(X) :- n(X) & not X < 2 | X == 9.
!go. +!go <- while (n(N) & N < 3) { -+n(N + 1) }; for (.range(I, 1, 2)) { if (big(I)) { +~p(I)[a] } elif (I mod 2 == 1) { ++q } else { --q } };
  !a(X) |&| (!a(Y) ||| .wait(5)); ?t(Z); !!b[hard_deadline(3)]; X =.. L; B = {.print(L); !a(_)}; B.
@l[atomic] +!a(f(1, "s")). +?t(math.max(1, 2) ** 2). +!b <- .wait({+never}, 9). -!b[error(E)] <- .fail(E).
^!b[state(S)] <- .print(S).
