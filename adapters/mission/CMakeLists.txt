# The mission file: its loader, its checks, and the descriptor through which adapters own its keys.
ckit_find_module(libyaml yaml-0.1)
file(GLOB sources CONFIGURE_DEPENDS *.c)
ckit_adapter(mission SOURCES ${sources} PUBLIC ckit_static PRIVATE PkgConfig::libyaml m
  INNER ckit_plumbing)
