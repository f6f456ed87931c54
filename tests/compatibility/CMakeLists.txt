# What is promised to programs and files: the C surface, and samples of format 1.
set(libraries $<TARGET_FILE:ckit_shared>:$<TARGET_FILE:ckit_static>)
get_property(adapters GLOBAL PROPERTY CKIT_ADAPTERS)
foreach(name IN LISTS adapters)
  string(APPEND libraries :$<TARGET_FILE:ckit_${name}>)
endforeach()
file(GENERATE OUTPUT libraries.txt CONTENT "${libraries}") # for `record`

set(subjects surface)
set(environment "LIBRARIES=${libraries}" "CC=${CMAKE_C_COMPILER}")
if(TARGET ckit_cli AND TARGET ckit_clips)
  list(APPEND subjects mission protocol wire)
  list(APPEND environment "CKIT=$<TARGET_FILE:ckit_cli>")
endif()
foreach(subject IN LISTS subjects)
  # Debian's own Python, which has its msgpack module.
  add_test(NAME compatibility/${subject} COMMAND /usr/bin/python3 -B -m unittest ${subject}_test
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(compatibility/${subject} PROPERTIES TIMEOUT 300 ENVIRONMENT "${environment}")
endforeach()
