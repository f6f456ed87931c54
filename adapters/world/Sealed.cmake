# ckit_sealed_library(NAME source...) makes the static library NAME, in which only `ckit_` symbols
# are global, so that none of its inner names can clash with a user's. Its sources are compiled with
# the include folders of NAME and of whatever NAME links.
function(ckit_sealed_library name)
  add_library(${name}_objects OBJECT ${ARGN})
  target_include_directories(${name}_objects PRIVATE $<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>)
  add_custom_command(
    OUTPUT ${name}.o
    COMMAND "${CMAKE_LINKER}" -r -o ${name}.o $<TARGET_OBJECTS:${name}_objects>
    COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=ckit_* ${name}.o
    DEPENDS ${name}_objects $<TARGET_OBJECTS:${name}_objects>
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(${name} STATIC "${CMAKE_CURRENT_BINARY_DIR}/${name}.o")
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
endfunction()
