windup_test(chaos windup_content)
