example_test(idle windup_host)
target_sources(test-idle PRIVATE ../play.c)
