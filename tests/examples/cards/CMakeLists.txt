example_test(cards windup_host)
