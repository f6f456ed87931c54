// Delivers a parcel by fetching and dropping it.
@delivery[together]
+!deliver(Parcel) <- fetch(Parcel); drop(Parcel).
