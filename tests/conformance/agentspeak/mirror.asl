// Says what it hears.
+heard(X) <- ckit.tell(said(X)).
-heard(X) <- ckit.forget(said(X)).
