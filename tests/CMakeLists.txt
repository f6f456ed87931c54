pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)

# Tests take longer to optimise than to run. Those that play many seeds undo this.
add_compile_options(-O0)

add_library(ckit_test_support OBJECT support/sanitizers.c support/data.c)
target_include_directories(ckit_test_support PUBLIC support)
target_link_libraries(ckit_test_support PUBLIC ckit_test_scratch PkgConfig::criterion m)

add_library(ckit_test_scratch STATIC support/scratch.c)
target_link_libraries(ckit_test_scratch PRIVATE PkgConfig::criterion)

add_library(ckit_test_scarcity OBJECT support/scarcity.c)
target_link_options(ckit_test_scarcity INTERFACE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

# ckit_test(NAME SOURCES file... LINK target...) makes one Criterion program and runs it under ctest.
function(ckit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE ckit_test_support ${arg_LINK})
  target_compile_options(test_${name} PRIVATE -Wno-missing-prototypes -Wno-pedantic)
  target_compile_definitions(test_${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND test_${name} --jobs 1)
  # Criterion exits 0 when it ran nothing.
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 FAIL_REGULAR_EXPRESSION "Tested: 0 ")
endfunction()

ckit_add_subdirectories()
