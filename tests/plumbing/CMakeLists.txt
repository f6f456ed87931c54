ckit_test(plumbing SOURCES plumbing_test.c LINK ckit_plumbing ckit_test_scarcity)
