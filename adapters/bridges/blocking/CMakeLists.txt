# The blocking C API: a planner that owns its loop calls the kit from threads of its own.
ckit_adapter(blocking
  SOURCES call.c client.c parcel.c phrase.c threads.c verbs_execution.c verbs_knowledge.c
          verbs_waiting.c
  PUBLIC ckit_session
  PRIVATE PkgConfig::libuv pthread
  INNER ckit_plumbing)
