#include <criterion/criterion.h>
#include <stdio.h>

Test(plain_machine, the_door_ignores_a_knock_while_it_is_open) {
    char output[256] = {0};
    FILE *program = popen("'" BIN_DIR "/plain_machine'", "r");
    cr_assert_not_null(program);
    cr_assert_gt(fread(output, 1, sizeof output - 1, program), 0);
    cr_assert_eq(pclose(program), 0);
    cr_assert_str_eq(output, "0.0 s: closed\n0.5 s: guest 1\n2.5 s: closed\n3.5 s: guest 2\n5.5 s: closed\n");
}

Test(plain_machine, it_takes_under_thirty_lines) {
    FILE *source = fopen(SOURCE_DIR "/examples/plain_machine/main.c", "rb");
    cr_assert_not_null(source);
    int lines = 0;
    for (int c; (c = fgetc(source)) != EOF;) lines += c == '\n';
    fclose(source);
    cr_assert_lt(lines, 30);
}
