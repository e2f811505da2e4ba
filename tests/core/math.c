#include <criterion/criterion.h>
#include <windup/windup.h>

Test(math, trigonometry_is_close_to_libm) {
    for (int i = -5000; i <= 5000; i++) {
        float x = (float)i / 100;
        cr_assert_float_eq(wu_sin(x), sin((double)x), 2e-6, "sin %g", x);
        cr_assert_float_eq(wu_cos(x), cos((double)x), 2e-6, "cos %g", x);
        cr_assert_float_eq(wu_atan2(x, 3), atan2(x, 3), 2e-6);
        cr_assert_float_eq(wu_atan2(-2, x), atan2(-2, x), 2e-6);
        cr_assert_float_eq(wu_exp(x) / exp((double)x), 1, 1e-5, "exp %g", x);
    }
}

Test(math, turning_takes_the_short_way_round) {
    cr_assert_float_eq(wu_wrap_angle(wu_turn_towards(3, -3, 0.1f)), 3.1f, 1e-5);
    cr_assert_float_eq(wu_wrap_angle(wu_turn_towards(3, -3, 1)), -3, 1e-5);
}

Test(math, a_quarter_turn_faces_along_x) {
    WuVec3 turned = wu_rotate(wu_vec3(0, 2, 1), WU_DEGREES(90));
    cr_assert_lt(wu_distance(turned, wu_vec3(1, 2, 0)), 1e-5);
    cr_assert_float_eq(wu_yaw_of(turned), WU_DEGREES(90), 1e-5);
}

Test(random, equal_seeds_give_equal_streams_and_others_differ) {
    WuRandom a = wu_random_seeded(7), b = wu_random_seeded(7), c = wu_random_seeded(8);
    int same_as_other = 0;
    for (int i = 0; i < 100; i++) {
        uint32_t drawn = wu_random_bits(&a);
        cr_assert_eq(drawn, wu_random_bits(&b));
        same_as_other += drawn == wu_random_bits(&c);
    }
    cr_assert_eq(same_as_other, 0);
}

Test(random, draws_are_in_range_and_even) {
    WuRandom random = wu_random_seeded(1);
    int counts[6] = {0}, chances = 0;
    for (int i = 0; i < 60000; i++) {
        counts[wu_random_below(&random, 6)]++;
        chances += wu_random_chance(&random, 0.25f);
        float between = wu_random_between(&random, -1, 3);
        cr_assert(between >= -1 && between <= 3);
    }
    for (int face = 0; face < 6; face++) cr_assert_float_eq(counts[face], 10000, 400);
    cr_assert_float_eq(chances, 15000, 500);
    cr_assert_eq(wu_random_below(&random, 0), 0);
}

Test(names, distance_ignores_case_and_counts_a_swap_as_one) {
    cr_assert_eq(wu_name_distance("girl", "Girl"), 0);
    cr_assert_eq(wu_name_distance("Gril", "Girl"), 1);
    cr_assert_eq(wu_name_distance("Girl ", "Girl"), 1);
    cr_assert_eq(wu_name_distance("", "boy"), 3);
}
