ckit_conformance(ckit_pddl)
