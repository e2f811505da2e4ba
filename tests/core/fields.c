#include <criterion/criterion.h>
#include <windup/windup.h>

WU_DECLARE_DATA(Sample, {
    bool flag;
    uint8_t byte;
    int16_t small;
    uint16_t word;
    int counts[3];
    uint32_t mask;
    int64_t debt;
    uint64_t seed;
    float speed;
    double exact;
    WuVec2 flat;
    WuVec3 place;
    WuColor color;
    WuEntity target;
    char name[8];
});
WU_DEFINE_DATA(Sample, WU_FIELDS(Sample, flag, byte, small, word, counts, mask, debt, seed, speed, exact, flat,
                                 place, color, target, name));

static const Sample filled = {true, 200, -3,     60000,     {1, 2, 3},    7,      -9,     UINT64_MAX,
                              1.5f, 0.1, {1, 2}, {3, 4, 5}, {1, 0, 0, 1}, {4, 1}, "bunny"};

static const WuField *field(const char *name) { return wu_field_find(WU_TYPE(Sample), name); }

Test(fields, every_type_reads_back_as_it_was_set_and_prints) {
    Sample copy = {0};
    char all[256] = "";
    for (uint32_t i = 0; i < WU_TYPE(Sample)->field_count; i++) {
        const WuField *each = &WU_TYPE(Sample)->fields[i];
        for (uint32_t element = 0; element < wu_field_length(each); element++) {
            WuValue value = wu_field_get(each, &filled, element);
            cr_assert(wu_field_set(each, &copy, element, &value));
        }
        size_t used = strlen(all);
        all[used++] = '|';
        wu_field_format(each, &copy, all + used, sizeof all - used);
    }
    cr_assert_str_eq(all, "|true|200|-3|60000|1 2 3|7|-9|18446744073709551615|1.5|0.1|(1, 2)|(3, 4, 5)"
                          "|(1, 0, 0, 1)|#4|bunny");
}

Test(fields, a_value_that_does_not_fit_is_refused) {
    Sample sample = filled;
    cr_assert_not(wu_field_set(field("byte"), &sample, 0, &(WuValue){.integer = 256}));
    cr_assert_not(wu_field_set(field("speed"), &sample, 0, &(WuValue){.real = 1e60}));
    cr_assert_not(wu_field_set(field("counts"), &sample, 3, &(WuValue){.integer = 1}));
    cr_assert_not(wu_field_set(field("name"), &sample, 0, &(WuValue){.text = "12345678", .length = 8}));
    cr_assert_eq(sample.byte, 200);
    cr_assert_str_eq(sample.name, "bunny");
    cr_assert_null(field("missing"));
}
