// Douses each fire, and refills first if the water is low.
+fire(Place) : water(Litres) & Litres < 35 <- refill; douse(Place).
+fire(Place) <- douse(Place).
