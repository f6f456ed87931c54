if(TARGET ckit_process)
  ckit_test(session SOURCES fixture.c extension_test.c life_test.c lockstep_test.c queue_test.c
            LINK ckit_process)
endif()
