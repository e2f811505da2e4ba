windup_test(core)
