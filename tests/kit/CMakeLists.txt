ckit_test(kit
  SOURCES body.c fixture.c record.c
          actions.c choice.c coalitions.c desires.c fleets.c goals.c hooks.c hosts.c loop.c memory.c merges.c organisation.c
          polling.c preemption.c queries.c running.c serving.c teams.c terms.c
  LINK ckit_static PkgConfig::libuv)
