/* The enum and switch that the README opens with. */
#include "play.h"

#include "support/scratch.h"
#include <stdio.h>

typedef enum Mode { STANDING, WALKING, JUMPING } Mode;
WU_DECLARE_KIND(Frog, { Mode mode; });

static void frog_update(WuContext *cx) {
    Frog *frog = wu_self(cx, Frog);
    WuVec3 move = wu_camera_relative(cx, wu_stick(cx, "move"));
    switch (frog->mode) {
    case STANDING:
    case WALKING:
        wu_steer(cx, wu_times(move, 3));
        frog->mode = wu_length(move) > 0 ? WALKING : STANDING;
        if (wu_pressed(cx, "jump") && wu_jump(cx, cx->self, 5)) frog->mode = JUMPING;
        break;
    case JUMPING:
        if (wu_grounded(cx, cx->self)) frog->mode = STANDING;
        break;
    }
}
WU_DEFINE_KIND(Frog, .update = frog_update, WU_FIELDS(Frog, mode));

Test(jump_readme, its_switch_is_this_one_and_jumps, .fini = end_play) {
    static char source[4096];
    snprintf(source, sizeof source, "%s", contents_of(SOURCE_DIR "/tests/examples/jump/frog.c", NULL));
    *strstr(source, "\nTest(") = 0;
    expect_in_readme(strstr(source, "typedef enum"));

    begin_play(NULL, NULL);
    WuEntity frog = wu_show(root, Frog, {STANDING}, .position = {0, 0, 5});
    wu_body(root, frog, .radius = 0.4f);
    play(2);
    tap("Space");
    play(28);
    cr_assert_eq(wu_get(root, Frog, frog)->mode, JUMPING);
    expect_near(wu_position(root, frog).y, 1.27f, 0.05f);
    play(35);
    cr_assert_eq(wu_get(root, Frog, frog)->mode, STANDING);
}
