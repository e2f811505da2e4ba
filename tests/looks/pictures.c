/* How models come out on the screen, at each quality. */
#include "gltf_file.h"
#include "screen.h"

#include "render/gl.h"
#include <stdio.h>

/* Square on to the XY plane. */
static void look_at(float x, float y, float distance) {
    wu_cut_camera(root, (WuCamera){{x, y, distance}, {x, y, 0}});
}

static void open_gl(void) {
    open_screen(false);
    look_at(0, 0.5f, 3);
}

static void open_es(void) {
    open_screen(true);
    look_at(0, 0.5f, 3);
}

TestSuite(pictures, .init = open_gl, .fini = close_screen);
TestSuite(pictures_es, .init = open_es, .fini = close_screen);

#define EACH_QUALITY \
    for (WuQuality quality = WU_QUALITY_LOW; \
         quality <= WU_QUALITY_HIGH && (wu_renderer_set_quality(renderer, quality), true); quality++)

static bool is_blue(WuColor color) { return color.b > color.g + 0.3f && color.b > color.r + 0.3f; }
static bool is_green(WuColor color) { return color.g > color.r + 0.3f && color.g > color.b + 0.3f; }

static float difference(WuColor a, WuColor b) { return fabsf(a.r - b.r) + fabsf(a.g - b.g) + fabsf(a.b - b.b); }
static bool is_sky(WuColor color) { return difference(color, wu_daylight.background) < 0.02f; }

/* Takes the place of the last. */
static WuEntity show_fixture(const char *name) {
    static WuEntity shown;
    char json[512];
    (void)snprintf(json, sizeof json, "{'model': '" SOURCE_DIR "/tests/looks/fixtures/%s.gltf'}", name);
    provide(name, json);
    wu_hide(root, shown);
    shown = show_toy(name, wu_vec3(0, 0, 0));
    return shown;
}

typedef struct Picture {
    uint8_t bytes[SIZE * SIZE * 4];
} Picture;

/* At seven tenths of its clip, if it has one. */
static Picture picture_of(const char *name) {
    WuDrawable drawable = drawn(show_fixture(name));
    if (drawable.prefab->clip_count)
        drawable.animation.main =
            (WuClipSample){drawable.prefab->clips, drawable.prefab->clips->length * 0.7f, 1};
    WuScene scene = {wu_camera(root), wu_daylight, &drawable, .drawable_count = 1};
    wu_renderer_draw_scene(renderer, &scene, (WuViewport){0, 0, SIZE, SIZE});
    Picture picture;
    glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, picture.bytes);
    return picture;
}

static int pixels_apart(const char *one, const char *other) {
    Picture a = picture_of(one), b = picture_of(other);
    int count = 0;
    for (size_t i = 0; i < sizeof a.bytes; i += 4)
        count += abs(a.bytes[i] - b.bytes[i]) + abs(a.bytes[i + 1] - b.bytes[i + 1]) +
                     abs(a.bytes[i + 2] - b.bytes[i + 2]) >
                 6;
    return count;
}

Test(pictures, hard_63_files_that_mean_the_same_look_the_same) {
    static const char *const pairs[][2] = {{"blend_color_vec3", "blend_color_vec4"},
                                           {"uv_ushort", "uv_float"},
                                           {"skin_ubyte", "skin_float"},
                                           {"skin_ushort", "skin_float"},
                                           {"same_names", "unique_names"},
                                           {"panes_near_first", "panes_near_last"}};
    EACH_QUALITY for (size_t i = 0; i < WU_COUNT(pairs); i++) {
        cr_expect_leq(pixels_apart(pairs[i][0], pairs[i][1]), 4, "%s", pairs[i][0]);
        cr_expect_gt(pixels_apart(pairs[i][0], "mask_alpha0_invisible"), 400, "%s isn't there", pairs[i][0]);
    }
}

static void expect_each_file_as_it_is_meant(void) {
    show_fixture("emissive_red_on_black");
    cr_expect_gt(seen_at(0, 0.5f, 0).r, 0.95f);
    cr_expect(is_red(seen_at(0, 0.5f, 0)));
    show_fixture("emissive_blue_on_grey");
    cr_expect(is_blue(seen_at(0, 0.5f, 0)));
    show_fixture("blend_vertex_alpha");
    cr_expect(is_red(seen_at(0, 0.1f, 0)) && seen_at(0, 0.5f, 0).g > 0.3f && seen_at(0, 0.9f, 0).g > 0.7f);
    show_fixture("mask_cutoff_0.1");
    cr_expect(is_sky(seen_at(-0.44f, 0.5f, 0)) && is_green(seen_at(-0.35f, 0.5f, 0)));
    show_fixture("mask_alpha0_invisible");
    cr_expect(is_sky(seen_at(0, 0.5f, 0)));
    show_fixture("nearest_4x4");
    cr_expect_lt(difference(seen_at(0.03f, 0.6f, 0), seen_at(0.125f, 0.6f, 0)), 0.03f);
    cr_expect_gt(difference(seen_at(0.03f, 0.6f, 0), seen_at(-0.03f, 0.6f, 0)), 1);
    show_fixture("panes_near_first");
    cr_expect(is_red(seen_at(0, 0.5f, 0)));
    WuEntity grower = show_fixture("rest_scale_zero");
    cr_expect(is_sky(seen_at(0.5f, 0.1f, 0)) && is_red(seen_at(-0.5f, 0.1f, 0)));
    wu_play_clip(wu_as(root, grower), "go", 0);
    bool appeared = false;
    for (int i = 0; i < 4; i++) step(15), appeared |= is_blue(seen_at(0.5f, 0.1f, 0));
    cr_expect(appeared);
}

Test(pictures, hard_63_emission_alpha_samplers_and_a_rest_of_no_size_are_as_gltf_says) {
    EACH_QUALITY expect_each_file_as_it_is_meant();
}

Test(pictures_es, the_shaders_for_models_serve_es) { expect_each_file_as_it_is_meant(); }

Test(pictures, images_wrap_as_their_samplers_say_and_can_give_off_light) {
    static const char *const wraps[] = {"10497", "33648", "33071"};
    write_row("pair.png", (uint32_t[]){0xFF0000FF, 0xFF00FF00}, 2);
    for (size_t i = 0; i < WU_COUNT(wraps); i++) {
        char json[1024];
        (void)snprintf(
            json, sizeof json,
            "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{" SQUARE
            ", 'material': 0}]}], 'images': [{'uri': 'pair.png'}],"
            "'samplers': [{'wrapS': %s, 'magFilter': 9728}], 'textures': [{'source': 0, 'sampler': 0}],"
            "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 0, 1]}, 'emissiveFactor': [1, "
            "1, 1],"
            "'emissiveTexture': {'index': 0, 'extensions': {'KHR_texture_transform': {'scale': [2, 1]}}}}]",
            wraps[i]);
        add_square();
        write_model("sign.gltf", json);
        provide("sign", "{'model': 'sign.gltf'}");
        if (!i) show_toy("sign", wu_vec3(0, 0, 0));
        for (const char *at = (const char *[]){"rgrg", "rggr", "rggg"}[i], *first = at; *at; at++)
            cr_expect((*at == 'r' ? is_red : is_green)(seen_at(0.125f + (float)(at - first) / 4, 0.5f, 0)),
                      "%s", first);
    }
}

/* A red body that is a skin, and to its right a green axe and a blue mug on its bone. */
static void write_hero(void) {
    add_square();
    add_accessor((uint8_t[16]){0}, 16, 4, "'componentType': 5121, 'type': 'VEC4'");
    add_floats(4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    write_model(
        "hero.gltf",
        "'nodes': [{'name': 'body', 'mesh': 0, 'skin': 0}, {'name': 'bone', 'children': [2, 3]},"
        "{'name': 'axe', 'mesh': 1, 'translation': [1, 0, 0]}, {'name': 'mug', 'mesh': 2, 'translation': [2, "
        "0, 0]}],"
        "'skins': [{'joints': [1]}], 'meshes': [{'primitives': [{'material': 0, 'mode': 5, 'attributes':"
        "{'POSITION': 0, 'NORMAL': 1, 'JOINTS_0': 3, 'WEIGHTS_0': 4}}]},"
        "{'primitives': [{" SQUARE ", 'material': 1}]}, {'primitives': [{" SQUARE ", 'material': 2}]}],"
        "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}},"
        "{'pbrMetallicRoughness': {'baseColorFactor': [0, 1, 0, 1]}}, {'pbrMetallicRoughness': "
        "{'baseColorFactor': [0, 0, 1, 1]}}]");
}

static void expect_parts_to_come_and_go(void) {
    write_hero();
    provide("hero", "{'model': {'file': 'hero.gltf', 'hide': ['mug']}}");
    WuEntity hero = show_toy("hero", wu_vec3(0, 0, 0));
    show_toy("hero", wu_vec3(0, 1, 0));
    look_at(1.5f, 1, 5);
    EACH_QUALITY {
        WuScope drinking = wu_scope_open(wu_as(root, hero));
        wu_show_part(wu_in(root, drinking), "mug");
        wu_hide_part(wu_in(root, drinking), "axe");
        cr_expect(is_red(seen_at(0.5f, 0.5f, 0)) && is_sky(seen_at(1.5f, 0.5f, 0)) &&
                  is_blue(seen_at(2.5f, 0.5f, 0)));
        cr_expect(is_green(seen_at(1.5f, 1.5f, 0)) && is_sky(seen_at(2.5f, 1.5f, 0)));
        wu_hide_part(wu_in(root, drinking), "body");
        cr_expect(is_sky(seen_at(0.5f, 0.5f, 0)) && is_blue(seen_at(2.5f, 0.5f, 0)));
        wu_scope_end(root, drinking);
        cr_expect(is_red(seen_at(0.5f, 0.5f, 0)) && is_green(seen_at(1.5f, 0.5f, 0)) &&
                  is_sky(seen_at(2.5f, 0.5f, 0)));
    }
    expect_no_errors();
}

Test(pictures, hard_64_spare_weapons_are_hidden_in_the_file_or_for_a_scope) { expect_parts_to_come_and_go(); }
Test(pictures_es, hidden_parts_serve_es) { expect_parts_to_come_and_go(); }

Test(pictures, an_impostor_lacks_the_parts_that_its_entity_hides) {
    provide("toy", "{'parts': [{'shape': 'sphere', 'at': [0, 0.5, 0], 'color': '#ff0000'}, {'name': 'hat', "
                   "'shape': 'sphere', 'at': [0, 1.5, 0], 'color': '#0000ff'}]}");
    wu_renderer_set_quality(renderer, WU_QUALITY_LOW);
    look_at(0, 1, 6);
    wu_hide_part(wu_as(root, show_toy("toy", wu_vec3(-1, 0, 0))), "hat");
    for (int i = 0; i < 3000; i++) show_toy("toy", wu_vec3(1, 0, 0));
    cr_assert(is_red(seen_at(-1, 0.5f, 0)) && is_sky(seen_at(-1, 1.5f, 0)) && is_blue(seen_at(1, 1.5f, 0)));
    cr_assert_eq(wu_renderer_stats(renderer).impostors, 3001);
}

Test(pictures, hard_65_a_two_sided_material_is_drawn_once_and_lit_on_the_side_that_is_seen) {
    add_square();
    write_model(
        "leaf.gltf",
        "'nodes': [{'mesh': 0, 'translation': [-0.5, 0, 0]}], 'meshes': [{'primitives': [{" SQUARE
        ", 'material': 0}]}],"
        "'materials': [{'doubleSided': true, 'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}}]");
    cr_assert_eq(provide("leaf", "{'model': 'leaf.gltf', 'shadow': false}")->levels[WU_NEAR].triangles, 2);
    provide("turned", "{'model': {'file': 'leaf.gltf', 'turn': [0, 180, 0]}, 'shadow': false}");
    EACH_QUALITY {
        WuEntity leaf = show_toy("leaf", wu_vec3(0, 0, 0));
        WuColor front = seen_at(0, 0.5f, 0);
        wu_hide(root, leaf);
        leaf = show_toy("turned", wu_vec3(0, 0, 0));
        cr_expect(is_red(front) && difference(seen_at(0, 0.5f, 0), front) < 0.02f);
        cr_expect_eq(wu_renderer_stats(renderer).triangles, 2);
        wu_hide(root, leaf);
    }
}

static void provide_ground(void) {
    provide("ground", "{'lighting': {'sun_direction': [-1, 1, 0]}, 'parts': [{'shape': 'plane', 'size': 60, "
                      "'color': '#808080'}]}");
    show_toy("ground", wu_vec3(0, 0, 0));
}

/* The sun slants in, so what stands at x = 0 on a floor 3 m up is between it and x = 4 on the ground. */
Test(pictures, hard_66_a_character_upstairs_casts_no_shadow_on_the_storey_below) {
    static const char *const floors[] = {
        "{'parts': [{'shape': 'plane', 'size': 6}]}",
        "{'parts': [{'shape': 'box', 'size': [6, 0.3, 6], 'at': [0, -0.15, 0]}]}",
        "{'model': {'file': 'tile.gltf', 'turn': [-90, 0, 0], 'scale': 6, 'at': [-3, 0, 3]}}",
        "{'model': {'file': 'tile.gltf', 'turn': [-90, 0, 0], 'scale': 6, 'at': [-3, 0, 3]}, 'parts': "
        "[{'shape': 'box', 'at': [-2, 0.5, -2]}]}"};
    add_square();
    write_model("tile.gltf", "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{" SQUARE "}]}]");
    provide_ground();
    provide("hero", "{'parts': [{'shape': 'sphere', 'size': 2, 'at': [0, 1, 0]}]}");
    provide("upstairs", floors[0]);
    show_toy("upstairs", wu_vec3(0, 3, 0));
    wu_solid(root, .position = {0, 2.7f, 0}, .size = {6, 0.3f, 6});
    wu_cut_camera(root, (WuCamera){{2, 2.5f, 12}, {2, 0, 0}});
    for (size_t i = 0; i < WU_COUNT(floors); i++) {
        provide("upstairs", floors[i]);
        EACH_QUALITY {
            WuColor under = seen_at(0, 0, 0), aslant = seen_at(4, 0, 0);
            WuEntity hero = show_toy("hero", wu_vec3(0, 3, 0));
            cr_expect_lt(difference(seen_at(0, 0, 0), under) + difference(seen_at(4, 0, 0), aslant), 0.01f,
                         "%s", floors[i]);
            wu_hide(root, hero);
        }
    }
}

Test(pictures, hard_66_a_box_500_m_away_is_drawn_through_a_long_lens) {
    provide("box", "{'parts': [{'shape': 'box', 'size': 3, 'color': '#ff0000'}]}");
    show_toy("box", wu_vec3(0, 2, -500));
    /* The camera's target may be the box, or only a point on the way to it. */
    EACH_QUALITY for (int far = 0; far < 2; far++) {
        wu_cut_camera(root, (WuCamera){{0, 2, 0}, {0, 2, far ? -500 : -1}, WU_DEGREES(4)});
        cr_expect(is_red(seen_at(0, 2, -500)));
    }
}

Test(pictures, a_masks_holes_let_the_sun_through) {
    write_row("half.png", (uint32_t[]){0xFFFFFFFF, 0x00FFFFFF}, 2);
    add_square();
    write_model(
        "fence.gltf",
        "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{" SQUARE ", 'material': 0}]}],"
        "'images': [{'uri': 'half.png'}], 'textures': [{'source': 0}], 'materials': [{'alphaMode': 'MASK',"
        "'doubleSided': true, 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]");
    provide_ground();
    provide("fence", "{'model': {'file': 'fence.gltf', 'turn': [0, -90, 0], 'scale': 6}, 'shadow': 0.01}");
    show_toy("fence", wu_vec3(0, 0, 0));
    wu_cut_camera(root, (WuCamera){{3, 14, 3.1f}, {3, 0, 3}});
    EACH_QUALITY cr_expect_lt(seen_at(3, 0, 1.5f).g, seen_at(3, 0, 4.5f).g - 0.05f);
}

#define PANE(color, z) \
    "{'shape': 'box', 'size': [1, 1, 0.01], 'at': [0, 0.5, " #z "], 'color': '" color "', 'opacity': 0.95}"

Test(pictures, translucent_and_faded_things_are_sorted_from_either_side) {
    provide("both", "{'parts': [" PANE("#ff0000", 0.3) "," PANE("#0000ff", -0.3) "]}");
    provide("red", "{'parts': [" PANE("#ff0000", 0.3) "]}");
    provide("blue", "{'parts': [" PANE("#0000ff", -0.3) "]}");
    provide("ghost",
            "{'parts': [{'shape': 'box', 'size': [1, 1, 0.01], 'at': [0, 0.5, -0.3], 'color': '#0000ff'}]}");
    show_toy("both", wu_vec3(-2, 0, 0));
    show_toy("red", wu_vec3(0, 0, 0));
    show_toy("blue", wu_vec3(0, 0, 0));
    show_toy("red", wu_vec3(2, 0, 0));
    wu_opacity(wu_as(root, show_toy("ghost", wu_vec3(2, 0, 0))), 0.95f);
    EACH_QUALITY for (int x = -2; x <= 2; x += 2) {
        look_at((float)x, 0.5f, 3);
        cr_expect(is_red(seen_at((float)x, 0.5f, 0)), "at %d", x);
        look_at((float)x, 0.5f, -3);
        cr_expect(is_blue(seen_at((float)x, 0.5f, 0)), "at %d", x);
    }
}

Test(pictures, a_translucent_crowd_is_sorted_in_a_few_draw_calls) {
    provide("red", "{'parts': [" PANE("#ff0000", 0) "]}");
    provide("blue", "{'parts': [" PANE("#0000ff", 0) "]}");
    provide("green", "{'parts': [" PANE("#00ff00", 0) "]}");
    for (int i = 0; i < 600; i++) show_toy(i % 2 ? "red" : "blue", wu_vec3(0, 0, -1 - (float)i / 10));
    show_toy("green", wu_vec3(0, 0, 0));
    wu_renderer_set_quality(renderer, WU_QUALITY_LOW);
    cr_assert(is_green(seen_at(0, 0.5f, 0)));
    cr_assert_lt(wu_renderer_stats(renderer).draw_calls, 40);
}

Test(pictures, what_the_world_no_longer_has_leaves_the_gpu_and_alike_images_are_shared) {
    enum { WIDE = 1000 };
    write_row("wide.png", (uint32_t[WIDE]){0}, WIDE);
    add_square();
    write_model("wall.gltf", "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{" SQUARE
                             ", 'material': 0}]}], 'images': [{'uri': 'wide.png'}],"
                             "'textures': [{'source': 0}], 'materials': [{'pbrMetallicRoughness': "
                             "{'baseColorTexture': {'index': 0}}}]");
    provide("wall", "{'model': 'wall.gltf'}");
    provide("other", "{'model': 'wall.gltf'}");
    show_toy("wall", wu_vec3(0, 0, 0));
    show_toy("other", wu_vec3(-1, 0, 0));
    seen_at(0, 0, 0);
    size_t bytes = wu_renderer_stats(renderer).bytes;
    cr_assert(bytes > WIDE * 4 && bytes < WIDE * 8, "%zu", bytes);
    for (int i = 0; i < 10; i++) {
        provide("wall", "{'model': 'wall.gltf'}");
        seen_at(0, 0, 0);
    }
    cr_assert_eq(wu_renderer_stats(renderer).bytes, bytes);
}
