#include "stage.h"

#include "prefab.h"

static void open_with_sheet(void) {
    open_stage();
    put_sheet("sheet.png", 32, 16, 0);
    wu_camera_2d(root, .view = WU_SIDE_VIEW);
}

TestSuite(sprite_files, .init = open_with_sheet, .fini = close_stage);

/* The cell of 8 by 8 that the only sprite shows in each of so many ticks. */
static const char *cells_over(int ticks) {
    static char text[128];
    for (int i = 0; i < ticks; i++, step(1)) {
        cr_assert_eq(list_sprites(1), 1, "%s", logged);
        text[i] = (char)('0' + listed[0].source.x / 8 + listed[0].source.y / 8 * 4);
    }
    text[ticks] = 0;
    return text;
}

Test(sprite_files, a_bare_png_is_a_prefab_that_stands_on_its_position) {
    show("sheet", 2, 1, 0);
    cr_assert_eq(list_sprites(1), 1, "%s", logged);
    cr_assert(listed[0].corner.x == 32 - 16 && listed[0].corner.y == -16 - 16);
    cr_assert(listed[0].across.x == 32 && listed[0].down.y == 16 && listed[0].sheet->width == 32);
}

static const char cut[] = "{'sprite': {'file': 'sheet.png', 'cell': 8}, 'clips': {"
                          "'idle': {'frames': [0, 1, 5], 'fps': 30, 'loop': true},"
                          "'hit': {'frames': [7, 6], 'times': [0.05, 0.1]}, 'all': {'length': 0.4},"
                          "'cued': {'frames': [2, 3], 'fps': 20, 'cues': {'bang': 0.05}}}}";

Test(sprite_files, frames_last_their_whole_ticks_with_or_without_a_stretch) {
    put_json("toy.json", cut);
    for (int stretched = 0; stretched < 2; stretched++) {
        WuEntity toy = show("toy", 0, 0, 0);
        if (stretched) wu_stretch(wu_as(root, toy), wu_vec3(2, 1, 1));
        cr_assert_str_eq(cells_over(14), "00115500115500");
        wu_play_clip(wu_as(root, toy), "hit", 0.1f);
        cr_assert_str_eq(cells_over(12), "777666666666");
        cr_assert(wu_clip_finished(wu_as(root, toy)));
        wu_play_clip(wu_as(root, toy), "all", 0);
        cr_assert_str_eq(cells_over(26), "00011122233344455566677777");
        wu_play_layer(wu_as(root, toy), "cued", NULL, 0);
        cr_assert_str_eq(cells_over(8), "22233377");
        wu_hide(root, toy);
    }
    expect_no_errors();
}

static void on_cue(WuContext *cx, const WuCue *cue) { note("%s@%u", cue->name, wu_tick(cx)); }

Test(sprite_files, a_cue_comes_in_the_tick_that_shows_its_frame) {
    put_json("toy.json", cut);
    WuEntity toy = show("toy", 0, 0, 0);
    wu_listen(wu_as(root, toy), WuCue, on_cue);
    wu_play_clip(wu_as(root, toy), "cued", 0);
    cr_assert_str_eq(cells_over(4), "2223");
    expect_notes("bang@3");
}

Test(sprite_files, margins_spacing_and_pivots_place_the_cells) {
    put_json("toy.json", "{'sprite': {'file': 'sheet.png', 'cell': [9, 6], 'margin': 1, 'spacing': [1, 2],"
                         "'pivot': [2, 3], 'layer': -4}, 'clips': {'idle': {'frames': [5]}}}");
    show("toy", 0, 0, 0);
    cr_assert_eq(list_sprites(1), 1, "%s", logged);
    cr_assert(listed[0].source.x == 21 && listed[0].source.y == 9 && listed[0].layer == -4);
    cr_assert(listed[0].corner.x == -2 && listed[0].corner.y == -3);
}

/* Four frames of 50 ms, as Aseprite writes them in either form. The hash's keys have been sorted. */
static void put_aseprite(bool hash, const char *meta) {
    char json[4096];
    int end = sprintf(json, "{'frames': %s", hash ? "{" : "[");
    for (int place = 0; place < 4; place++) {
        int i = hash ? (place + 2) % 4 : place;
        end += sprintf(json + end, hash ? "%s'z %d.aseprite': {" : "%s{'filename': 'z %d.aseprite',",
                       place ? "," : "", 8 + i);
        end +=
            sprintf(json + end,
                    "'frame': {'x': %d, 'y': 0, 'w': 8, 'h': 6}, 'rotated': false, 'trimmed': true,"
                    "'spriteSourceSize': {'x': %d, 'y': 3, 'w': 8, 'h': 6}, 'sourceSize': {'w': 20, 'h': 12},"
                    "'duration': %d}",
                    8 * i, i + 1, i == 3 ? 100 : 50);
    }
    sprintf(json + end, "%s, 'meta': {'app': 'x', 'image': 'C:\\\\art\\\\sheet.png', 'scale': '1'%s}}",
            hash ? "}" : "]", meta);
    put_json("toy.json", json);
}

Test(sprite_files, aseprites_tags_play_in_their_directions_and_repeats) {
    static const struct {
        const char *clip, *cells;
    } plays[] = {{"idle", "000111222333333000111"},  {"back", "222111000222111000222"},
                 {"bob", "000111222111000111222"},   {"dip", "222111000111222111000"},
                 {"twice", "000111000111111111111"}, {"there", "000111222111000111222222222"},
                 {"still", "111111111111111111111"}};
    for (int hash = 0; hash < 2; hash++) {
        put_aseprite(hash, ", 'frameTags': [{'name': 'idle', 'from': 0, 'to': 3, 'direction': 'forward', "
                           "'color': '#000000ff'},"
                           "{'name': 'back', 'from': 0, 'to': 2, 'direction': 'reverse'},"
                           "{'name': 'bob', 'from': 0, 'to': 2, 'direction': 'pingpong'},"
                           "{'name': 'dip', 'from': 0, 'to': 2, 'direction': 'pingpong_reverse'},"
                           "{'name': 'twice', 'from': 0, 'to': 1, 'direction': 'forward', 'repeat': '2'},"
                           "{'name': 'there', 'from': 0, 'to': 2, 'direction': 'pingpong', 'repeat': '3'},"
                           "{'name': 'still', 'from': 1, 'to': 1, 'direction': 'pingpong'}]");
        rename(in_scratch("toy.json"), in_scratch(hash ? "hash.json" : "list.json"));
        WuEntity toy = show(hash ? "hash" : "list", 0, 0, 0);
        for (size_t i = 0; i < WU_COUNT(plays); i++) {
            wu_play_clip(wu_as(root, toy), plays[i].clip, 0);
            cr_assert_str_eq(cells_over((int)strlen(plays[i].cells)), plays[i].cells, "%s", plays[i].clip);
        }
        wu_hide(root, toy);
    }
    expect_no_errors();
}

Test(sprite_files, trimmed_frames_keep_their_place_about_a_slices_pivot) {
    put_aseprite(
        true,
        ", 'slices': [{'name': 'box', 'keys': [{'frame': 0, 'bounds': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}]},"
        "{'name': 'feet', 'keys': [{'frame': 0, 'bounds': {'x': 2, 'y': 4, 'w': 5, 'h': 5}, 'pivot': {'x': 3, "
        "'y': 5}},"
        "{'frame': 2, 'bounds': {'x': 0, 'y': 0, 'w': 5, 'h': 5}, 'pivot': {'x': 1, 'y': 1}}]}]");
    show("toy", 0, 0, 0);
    static const WuVec2 corners[] = {{1 - 5, 3 - 9}, {2 - 5, 3 - 9}, {3 - 1, 3 - 1}, {4 - 1, 3 - 1}};
    for (int i = 0; i < 4; i++, step(3)) {
        cr_assert_eq(list_sprites(1), 1, "%s", logged);
        cr_assert(listed[0].corner.x == corners[i].x && listed[0].corner.y == corners[i].y, "frame %d", i);
    }
}

Test(sprite_files, a_prefab_adds_to_aseprites_file) {
    put_aseprite(false, ", 'frameTags': [{'name': 'Stand', 'from': 1, 'to': 2, 'direction': 'forward'}]");
    put_json("hero.json", "{'sprite': {'file': 'toy.json', 'pivot': 'center'},"
                          "'clips': {'idle': {'from': 'Stand'}, 'Stand': {'loop': false}}}");
    WuEntity hero = show("hero", 0, 0, 0);
    cr_assert_str_eq(cells_over(7), "1112221");
    cr_assert(listed[0].corner.x == 2 - 10 && listed[0].corner.y == 3 - 6);
    wu_play_clip(wu_as(root, hero), "Stand", 0);
    cr_assert_str_eq(cells_over(7), "1112222");
}

static void expect_refusal(const char *words) {
    cr_assert_null(wu_prefab_read(in_scratch("toy.json"), NULL, &problem), "%s", words);
    expect_within(problem.text, "toy.json:1:");
    expect_within(problem.text, words);
}

Test(sprite_files, a_fault_names_its_file_place_and_cause) {
    static const char *const faults[][2] = {
        {"{'sprite': 'shet.png'}", "shet.png"},
        {"{'sprite': 'toy.aseprite'}", "Export Sprite Sheet"},
        {"{'sprite': 'toy.json'}", "\"meta\" is missing"},
        {"{'sprite': {'file': 'sheet.png', 'cell': [8, 17]}}", "which is 32 by 16"},
        {"{'sprite': {'file': 'sheet.png', 'cells': 8}}", "did you mean \"cell\""},
        {"{'sprite': {'file': 'sheet.png', 'cell': 8}, 'clips': {'a': {'frames': [8]}}}",
         "the sheet has 0 to 7"},
        {"{'sprite': 'sheet.png', 'clips': {'a': {'frames': []}}}", "a clip needs a frame"},
        {"{'sprite': 'sheet.png', 'clips': {'a': {'fps': 3, 'length': 1}}}", "give one of"},
        {"{'sprite': 'sheet.png', 'clips': {'a': {'times': [1, 2]}}}", "each of the 1 frames"},
        {"{'sprite': {'file': 'big.png', 'cell': 1}}", "from 1 to 16384 frames"},
        {"{'sprite': 'wide.png'}", "4096 pixels across at most"},
        {"{'sprite': 'text.png'}", "text.png: the image can't be read"},
        {"{'frames': [{'frame': {'x': 30, 'y': 0, 'w': 8, 'h': 8}}], 'meta': {'image': 'sheet.png'}}",
         "reaches outside sheet.png"},
    };
    put_sheet("big.png", 200, 200, 0);
    put_sheet("wide.png", 4097, 1, 0);
    put_text("text.png", "no picture");
    for (size_t i = 0; i < WU_COUNT(faults); i++) {
        put_json("toy.json", faults[i][0]);
        expect_refusal(faults[i][1]);
    }
    put_aseprite(true, ", 'frameTags': [{'name': 'a', 'from': 2, 'to': 4}]");
    expect_refusal("the sheet has 0 to 3");
    put_aseprite(true, ", 'frameTags': [{'name': 'a', 'from': 0, 'to': 1}, {'name': 'a', 'from': 2, 'to': 3}]");
    expect_refusal("two tags have this name");
    put_aseprite(true, ", 'frameTags': [{'name': 'a', 'from': 0, 'to': 1, 'repeat': '60000'}]");
    expect_refusal("16384 frames at most");
}

Test(sprite_files, saving_the_image_changes_the_sprite) {
    put_json("toy.json", cut);
    show("toy", 0, 0, 0);
    list_sprites(1);
    uint64_t before = listed[0].sheet->identity;
    put_sheet("sheet.png", 32, 17, 1);
    cr_assert(wu_catalog_reload(catalog, world));
    step(1);
    cr_assert(list_sprites(1) == 1 && listed[0].sheet->identity != before);
}

Test(sprite_files, the_fixtures_keep_opening) {
    const WuPrefab *prefab = wu_prefab_read(SOURCE_DIR "/tests/sprites/fixtures/cells.json", NULL, &problem);
    cr_assert(prefab && prefab->sprite->frame_count == 4 && prefab->clip_count == 2, "%s", problem.text);
    cr_assert(prefab->sprite->repeat_x && prefab->sprite->faces == WU_FACES_UP && prefab->emitter_count == 1);
    wu_prefab_free(prefab);
    prefab = wu_prefab_read(SOURCE_DIR "/tests/sprites/fixtures/tagged.json", NULL, &problem);
    cr_assert(prefab && prefab->clip_count == 3, "%s", problem.text);
    expect_near(wu_prefab_clip(prefab, "idle")->length, 0.35f);
    wu_prefab_free(prefab);
}

Test(sprite_files, a_game_loads_a_file_of_its_own) {
    put_bytes("level.dat", "a\0b", 3);
    cr_assert_null(wu_file(root, "level.dat"));
    expect_logged("call wu_preload(cx, WU_ASSET_FILE");
    WuScope scope = wu_scope_open(root);
    WuAsset asset = wu_preload(wu_in(root, scope), WU_ASSET_FILE, "level.dat");
    const WuFile *file = wu_file(root, "level.dat");
    cr_assert(file && file->size == 3 && memcmp(file->bytes, "a\0b", 4) == 0);
    put_text("level.dat", "longer");
    cr_assert(wu_catalog_reload(catalog, world));
    cr_assert_str_eq(wu_file(root, "level.dat")->bytes, "longer");
    wu_scope_end(root, scope);
    cr_assert_eq(wu_asset_status(world, asset), WU_ASSET_UNLOADED);
    wu_preload(root, WU_ASSET_FILE, "level");
    expect_logged("the nearest is \"level.dat\"");
}
