# The one arbitrator type. It needs only libc, and is linked into libckit.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(ckit_arbitrator OBJECT ${sources})
target_include_directories(ckit_arbitrator PUBLIC . include)
set_target_properties(ckit_arbitrator PROPERTIES C_VISIBILITY_PRESET hidden)
ckit_count_lines(ckit_arbitrator)
