# The planner key `clips`: a rule base in the CLIPS engine, version 6.30.
find_library(CLIPS_LIBRARY clips)
find_path(CLIPS_INCLUDE_DIR clips/clips.h)
if(NOT CLIPS_LIBRARY OR NOT CLIPS_INCLUDE_DIR)
  message(NOTICE "Leaving out ckit_clips: it needs CLIPS (libclips-dev)")
  return()
endif()

ckit_adapter(clips
  SOURCES action.c adapter.c engine.c glue.c guard.c mapping.c mirror.c planner.c rulebook.c scan.c
          source.c task.c value.c
  PUBLIC ckit_blocking
  PRIVATE ${CLIPS_LIBRARY} m
  INNER ckit_plumbing)
if(TARGET ckit_clips)
  target_include_directories(ckit_clips_objects SYSTEM PRIVATE "${CLIPS_INCLUDE_DIR}")
endif()
