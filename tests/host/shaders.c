/* A driver that refuses some of the renderer's shaders. */
#include "sample.h"

#include "render/gl.h"

TestSuite(shaders, .init = enter_scratch, .fini = leave_scratch);

static __typeof__(wu_gl.ShaderSource) give_source;
static const char *refused;

static void spoil_source(GLuint shader, GLsizei count, const GLchar *const *pieces, const GLint *lengths) {
    bool spoilt = strstr(pieces[1], refused);
    give_source(shader, spoilt ? 1 : count, spoilt ? (const GLchar *[]){"#error too much for me\n"} : pieces,
                lengths);
}

/* The box's shaders are yet to be built when the driver turns against them. */
static void draw_a_striped_box_refusing(const char *feature) {
    put("assets/toys/late.json", "{\"parts\": [{\"shape\": \"box\", \"size\": 5, \"color\": \"#00ff00\","
                                 "\"pattern\": {\"kind\": \"stripes\", \"color\": \"#0000ff\"}}]}");
    start("--size=640x360");
    cr_assert(wu_run_screenshot(run, "a.png", NULL));
    refused = feature;
    give_source = wu_gl.ShaderSource;
    wu_gl.ShaderSource = spoil_source;
    wu_run_tap(run, "L");
    wu_run_steps(run, 3);
    cr_assert(wu_run_screenshot(run, "b.png", NULL));
    expect_logged("the graphics driver refused a shader");
    expect_logged("too much for me");
}

Test(shaders, hard_67_a_refused_pattern_is_logged_and_its_surface_is_drawn_plain) {
    draw_a_striped_box_refusing("#define PATTERN 1");
    cr_assert(wu_run_steps(run, 1));
    cr_assert_eq(finish(), 0);
}

Test(shaders, hard_67_a_refused_shader_with_no_plainer_one_fails_the_run_with_its_log) {
    draw_a_striped_box_refusing("#define");
    cr_assert_not(wu_run_steps(run, 1));
    cr_assert_eq(finish(), 1);
}
