# The planner key `library`: a C or C++ planner or body as a plug-in.
ckit_adapter(library SOURCES adapter.c loader.c PUBLIC ckit_blocking
             PRIVATE PkgConfig::libuv ${CMAKE_DL_LIBS})

# A plug-in links nothing of ours: it finds the API in the program that loads it.
if(TARGET ckit_library)
  target_link_options(ckit_library INTERFACE "LINKER:--export-dynamic-symbol=ckit_*")
endif()

# ckit_plugin(TARGET NAME source...) builds NAME.so as a user would: with our headers and no library.
function(ckit_plugin target name)
  add_library(${target} MODULE ${ARGN})
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name})
  target_include_directories(${target} PRIVATE
                             $<TARGET_PROPERTY:ckit_library,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic)
endfunction()
