example_test(jump windup_host)
target_sources(test-jump PRIVATE ../play.c)
