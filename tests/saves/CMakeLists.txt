windup_test(saves windup_content)
