+!count <- ckit.progress(1); .wait(1000).
