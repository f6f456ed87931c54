# The language level, warnings and sanitizers that every target is built with.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(CKIT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

add_compile_definitions(_POSIX_C_SOURCE=200809L)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wformat=2 -Wundef -Wvla)
if(CKIT_WERROR)
  add_compile_options(-Werror)
endif()

if(CKIT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(CKIT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Each library's objects are joined, and their inner names hidden, with tools that need machine code.
add_compile_options(-fno-lto)

# ckit_count_lines(TARGET) has tests/coverage measure the target's sources.
function(ckit_count_lines target)
  if(CKIT_COVERAGE)
    target_compile_options(${target} PRIVATE --coverage -fprofile-abs-path)
  endif()
endfunction()
if(CKIT_COVERAGE)
  add_link_options(--coverage LINKER:--exclude-libs,libgcov.a)
endif()
