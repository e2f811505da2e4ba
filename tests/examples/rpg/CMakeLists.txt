example_test(rpg windup_host)
target_sources(test-rpg PRIVATE ../play.c)
