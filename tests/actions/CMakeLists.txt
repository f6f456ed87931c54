ckit_test(actions SOURCES command_test.c simulated_test.c LINK ckit_test_rehearsal)
