ckit_test(trace SOURCES json_test.c recording.c story_test.c
          LINK ckit_trace ckit_actions PkgConfig::jansson)
