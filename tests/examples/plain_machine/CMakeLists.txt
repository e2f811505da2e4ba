windup_test(plain_machine)
add_dependencies(test-plain_machine plain_machine)
