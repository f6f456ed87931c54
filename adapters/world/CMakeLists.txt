# Maps, routes, movers and targets. It knows nothing of the kit.
file(GLOB sources CONFIGURE_DEPENDS *.c)
ckit_adapter(world SOURCES ${sources} PRIVATE m)
