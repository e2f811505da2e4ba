/* What the packer refuses, and what it must not. */
#include "shop.h"

#include <sys/wait.h>
#include <unistd.h>

TestSuite(checks, .init = open_shop, .fini = close_scratch);

Test(checks, a_missing_asset_is_found_wherever_it_is_named) {
    static const char *const cases[][3] = {
        {"src/a.c", "\n\nconst char *a = \"props/bell\";",
         "a.c:3: there is no asset \"props/bell\"; the nearest file is props/ball.json"},
        {"src/a.c", "const char *a = \"props/\" /* and */ \"piano\";", "\"props/piano\""},
        {"src/a.c", "const char *a = \"porps/ball\";", "\"porps/ball\""},
        {"src/a.c", "const char *a = \"Props/Ball\";", "\"Props/Ball\""},
        {"src/a.c", "WU_DEFINE_FORM(Hud, .layout = \"hud\", WU_NO_FIELDS);", "\"hud\""},
        {"src/a.c", "wu_show(cx, Toy, {0}, .asset = \"props/ball.json\");", "\"props/ball.json\""},
        {"src/a.c", "wu_play_sound_at(cx, wu_vec3(1, 2, 3), \"music/theme\");", "\"music/theme\""},
        {"assets/t.csv", "id;asset\r\na;props/ball\r\nb;props/cube\r\n",
         "t.csv:3: there is no asset \"props/cube\""},
        {"assets/t.csv", "id,asset\na,fish/perch\n", "t.csv:2: there is no asset \"fish/perch\". If"},
        {"assets/t.csv", "id,asset\na,props\\ball\n", "the nearest file is props/ball.json"},
        {"src/a.c", "wu_play_sound(cx, \"props/ball\");", "A sound must be a .wav, .ogg, .mp3 or .flac"},
        {"src/a.c", "wu_burst(cx, \"props/ball.json\");", "An address has no extension"},
        {"src/a.c", "wu_burst(cx, \"props/Ball\");", "Capitals count"},
        {"assets/props/aux.json", "{\"parts\": []}", "Windows allows no file of that name"},
        {"assets/props/what?.json", "{\"parts\": []}", "Windows allows no file of that name"},
        {"assets/ui.json", "{\"widgets\": [{\"image\": \"heart\"}]}", "ui.json: there is no asset \"heart\""},
        {"assets/ui.json",
         "{\"widgets\": [{\"focused\": {\"nine_slice\": {\"image\": \"oak\", \"border\": 4}}}]}",
         "ui.json: there is no asset \"oak\""},
        {"assets/ui.json", "{\"theme\": \"dark\", \"widgets\": []}", "dark.json"},
        {"assets/p.json", "{\"model\": \"knight.glb\"}", "knight.glb"},
        {"assets/p.json", "{\"sprite\": \"hero.png\"}", "hero.png"},
        {"assets/p.json", "{\"frames\": [], \"meta\": {\"image\": \"sheet.png\"}}", "sheet.png"},
        {"src/a.c", "wu_draw_sprite(drawing, \"coin\", 1, 2);", "there is no asset \"coin\""},
        {"src/a.c", "wu_preload(cx, WU_ASSET_FILE, \"props/ball\");", "has its extension"},
        {"assets/level.json", "{\"things\": [{\"asset\": \"cube\"}]}",
         "things[0].asset: there is no prefab \"cube\""},
        {"assets/level.json", "{\"things\": [{\"scene\": \"level\"}]}", "a scene can't hold itself"},
        {"assets/level.json", "{\"things\": [{\"kind\": \"Door\", \"fields\": {\"to\": \"props/cube\"}}]}",
         "\"props/cube\""},
        {"src/a.c", "wu_change_scene(cx, level, \"crypt\", .to = \"gate\");", "there is no asset \"crypt\""},
        {"assets/p.json", "{\"parts\": [{\"prefab\": \"barrel.json\"}]}", "barrel.json"},
        {"assets/level.json", "{\"things\": [{\"is\": \"props/cube\"}]}", "\"props/cube\""},
    };
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        put(cases[i][0], cases[i][1]);
        expect_refused(cases[i][2]);
        cr_assert_not(wu_file_exists(in_scratch("out")));
        remove(in_scratch(cases[i][0]));
    }
}

Test(checks, sprites_and_a_games_own_files_are_shipped) {
    put_copy("assets/strip.png", SOURCE_DIR "/tests/sprites/fixtures/strip.png");
    put_copy("assets/exported.json", SOURCE_DIR "/tests/sprites/fixtures/exported.json");
    put("assets/strip.aseprite", "");
    put("assets/words.json", "not JSON");
    put("assets/noise.wav", "not a sound");
    put("src/a.c", "wu_show(cx, Toy, {0}, .asset = \"strip\"); wu_preload(cx, WU_ASSET_FILE, \"words.json\");"
                   "wu_preload(cx, WU_ASSET_FILE, \"noise.wav\");");
    expect_packed();
    cr_assert(is_shipped("strip.png") && is_shipped("exported.json") && !is_shipped("strip.aseprite"));
    cr_assert(is_shipped("words.json") && is_shipped("noise.wav"));
    put_copy("outside.png", SOURCE_DIR "/tests/sprites/fixtures/strip.png");
    put("assets/hero.json", "{\"sprite\": \"../outside.png\"}");
    expect_refused("outside the assets folder");
}

Test(checks, texts_that_only_look_like_addresses_pass) {
    put("assets/props/step_2.json", "{\"parts\": []}");
    put("assets/ui.json", "{\"widgets\": [{\"name\": \"props\", \"widgets\": [{\"name\": \"count\"}]}]}");
    put("assets/t.csv", "id,asset\n#old,props/gone\na,props/ball\nb,km/h\nc,10/200\nd,and/or\n");
    put("assets/s.csv", "key,en\na,props/scenery\n");
    put("assets/cell.json", "{\"things\": [{\"name\": \"shelf\"}]}");
    put("assets/level.json", "{\"things\": [{\"name\": \"props\", \"scene\": \"cell\"}, {\"kind\": \"Door\", "
                             "\"fields\": {\"to\": \"props/shelf\"}}]}");
    put("assets/heights.csv", "1,2\n3,4\n");
    put("src/tests/t.c", "\"props/missing\"");
    put("src/other/CMakeCache.txt", "");
    put("src/other/t.c", "\"props/missing\"");
    put("src/a.c",
        "#include \"props/props.h\"\n# include \"props/more.h\"\n"
        "// \"props/gone\"\n/* \"props/gone\" */ char quote = '\"', slash = '\\\\';\n"
        "f(\"props/%s\", \"props/\", \"props/step\", \"props/count\", \"props/3/count\", \"and/or\");\n"
        "f(\"props/ball.json: too small\", \"props/ba\" ENDING, \"props/ball.json\");\n"
        "wu_play_sound(cx, name, .group = \"music\"); wu_burst(cx, pick(cx, \"big\"), .scale = 2);\n"
        "f(\"unclosed\\");
    expect_packed();
    cr_assert(is_shipped("heights.csv"));
}

Test(checks, a_text_can_be_declared_no_address) {
    put("src/a.c", "f(\"props/scenery\");");
    expect_refused("list it in not-assets.txt");
    put("assets/not-assets.txt", "\xEF\xBB\xBF  props/scenery \r\n\r\n");
    expect_packed();
    cr_assert_not(is_shipped("not-assets.txt"));
}

Test(checks, a_file_of_a_type_that_no_game_can_load_is_no_asset) {
    put("assets/props/splash.mov", "");
    put("src/a.c", "f(\"props/splash\");");
    expect_refused("props/splash.mov, which is of no type that a game can load");
    put("src/a.c", "f(\"props/splash.mov\");");
    expect_packed();
}

Test(checks, an_extension_in_capitals_is_no_asset) {
    put("assets/props/cube.JSON", "{\"parts\": []}");
    put("src/a.c", "f(\"props/cube\");");
    expect_refused("the nearest file is props/cube.JSON");
}

Test(checks, names_that_windows_takes_for_one_are_refused) {
    put("assets/props/Ball.json", "{\"parts\": []}");
    expect_refused("differ only in case");
}

Test(checks, every_broken_file_is_named_at_once_and_the_last_output_stays) {
    expect_packed();
    static const char *const broken[][2] = {{"assets/a.json", "{\"parts\": [{\"shape\": \"bax\"}]}"},
                                            {"assets/b.json", "{\"widgets\": [{\"sise\": 1}]}"},
                                            {"assets/c.json", "{"},
                                            {"assets/d.csv", "id,name\na,\"open\n"},
                                            {"assets/e.csv", "key,en\na,b\na,c\n"},
                                            {"assets/f.png", "no"},
                                            {"assets/g.wav", "no"},
                                            {"assets/h.glb", "no"}};
    for (size_t i = 0; i < WU_COUNT(broken); i++) put(broken[i][0], broken[i][1]);
    cr_assert_not(try_pack());
    for (size_t i = 0; i < WU_COUNT(broken); i++) expect_within(said, broken[i][0]);
    cr_assert(is_shipped("props/ball.json") && !is_shipped("a.json"));
}

Test(checks, the_output_is_replaced_whole_but_never_a_folder_of_the_users) {
    put("assets/old.dat", "x");
    put("assets/.hidden", "x");
    put("assets/ball.blend", "x");
    expect_packed();
    cr_assert(is_shipped("old.dat") && !is_shipped(".hidden") && !is_shipped("ball.blend"));
    remove(in_scratch("assets/old.dat"));
    expect_packed();
    cr_assert_not(is_shipped("old.dat"));

    const char *const outputs[][2] = {{"src", "didn't make it"},
                                      {"assets", "can't hold"},
                                      {"", "can't hold"},
                                      {"assets/out", "among the assets"}};
    for (size_t i = 0; i < WU_COUNT(outputs); i++) {
        cr_assert_not(
            try_order((PackOrder){.assets = in_scratch("assets"), .output = in_scratch(outputs[i][0])}));
        expect_within(said, outputs[i][1]);
    }
    cr_assert(wu_file_exists(in_scratch("src/main.c")) && wu_file_exists(in_scratch("assets/props/ball.json")));
}

Test(checks, folders_that_link_to_themselves_are_refused) {
    cr_assert(symlink(".", in_scratch("assets/a")) == 0 && symlink(".", in_scratch("assets/b")) == 0);
    expect_refused("deep at most");
}

static int status_of(const char *arguments) {
    char command[2048];
    snprintf(command, sizeof command, "cd '%s' && '" BIN_DIR "/windup-pack' %s >log 2>&1", scratch, arguments);
    int status = system(command);
    return WEXITSTATUS(status);
}

Test(checks, the_command_line) {
    put("built/more/ball.json", "{\"parts\": []}");
    put("built/props/ball.json", "hidden by the first folder's");
    cr_assert_eq(status_of("--output out/ --sources src/main.c --licences fonts.txt assets/ built"), 0);
    cr_assert(is_shipped("more/ball.json") && !is_shipped("fonts/LICENCES.txt"));
    expect_within(contents_of(in_scratch("fonts.txt"), NULL), "Open Font License");
    cr_assert_eq(status_of("--output out nowhere"), 1);
    expect_within(contents_of(in_scratch("log"), NULL), "nowhere: the folder can't be read");
    cr_assert_eq(status_of("assets"), 2);
    cr_assert_eq(status_of("--help"), 0);
}
