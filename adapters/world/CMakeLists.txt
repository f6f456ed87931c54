# Maps, routes, movers and targets. Of the kit it uses only the basic types.
file(GLOB sources CONFIGURE_DEPENDS *.c)
ckit_adapter(world SOURCES ${sources} PUBLIC ckit_static PRIVATE m
  INNER ckit_plumbing)
