# The mission key `actions`: tasks that take simulated time, or that run a command.
ckit_adapter(actions SOURCES body.c command.c repertoire.c settings.c
  PUBLIC ckit_mission PRIVATE PkgConfig::libuv)
