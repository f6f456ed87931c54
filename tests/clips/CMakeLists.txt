if(TARGET ckit_clips)
  ckit_test(clips SOURCES guard_test.c main.c mapping_test.c mistakes_test.c rules.c
                  LINK ckit_clips ckit_test_rehearsal)
endif()
