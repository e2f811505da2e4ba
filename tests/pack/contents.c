/* Packed assets beside the unpacked ones, which are the oracle. */
#include "shop.h"

#include "app.h"
#include "canvas/faces.h"
#include "canvas/fonts.h"
#include "catalog.h"
#include "greeter/greeter.h"
#include "render/model.h"
#include "sound_file.h"
#include <sndfile.h>
#include <windup/host.h>

#define FIXTURES SOURCE_DIR "/tests/pack/fixtures"

TestSuite(contents, .init = open_shop, .fini = close_scratch);

static WuProblem problem;

static void expect_same_clip(const WuClip *a, const WuClip *b) {
    cr_assert(strcmp(a->name, b->name) == 0 && a->length == b->length && a->loop == b->loop);
    cr_assert(a->track_count == b->track_count && a->cue_count == b->cue_count);
    for (const WuTrack *t = a->tracks, *u = b->tracks; t < a->tracks + a->track_count; t++, u++) {
        cr_assert(t->joint == u->joint && t->channel == u->channel && t->ease == u->ease &&
                  t->key_count == u->key_count);
        cr_assert_arr_eq(t->keys, u->keys, t->key_count * sizeof *t->keys);
    }
}

static void expect_same_model(const char *original, const char *packed) {
    const WuPrefab *a = wu_prefab_read(original, wu_import_model, &problem);
    const WuPrefab *b = wu_prefab_read(packed, wu_import_model, &problem);
    cr_assert(a && b, "%s", problem.text);
    cr_assert(a->joint_count == b->joint_count && a->clip_count == 2 && b->clip_count == 2 &&
              a->radius == b->radius);
    for (uint32_t i = 0; i < a->joint_count; i++) {
        cr_assert_str_eq(a->joints[i].name, b->joints[i].name);
        cr_assert_arr_eq(&a->joints[i].unbind, &b->joints[i].unbind, sizeof(WuMatrix));
    }
    for (uint32_t i = 0; i < a->clip_count; i++) expect_same_clip(&a->clips[i], &b->clips[i]);
    const WuMesh *m = a->levels[WU_MIDDLE].meshes, *n = b->levels[WU_MIDDLE].meshes;
    cr_assert(n->skinned && n->cut_out && m->vertex_count == n->vertex_count &&
              m->index_count == n->index_count);
    cr_assert_arr_eq(m->vertices, n->vertices, m->vertex_count * sizeof(WuVertex));
    cr_assert_arr_eq(m->indices, n->indices, m->index_count * sizeof(uint32_t));
    cr_assert_arr_eq(m->texture->pixels, n->texture->pixels, 16);
    wu_prefab_free(a);
    wu_prefab_free(b);
}

static void pack_flag(void) {
    cr_assert(try_order((PackOrder){.assets = FIXTURES, .output = in_scratch("out")}), "%s", said);
}

Test(contents, a_skinned_model_comes_back_number_for_number_without_its_files) {
    pack_flag();
    cr_assert(!is_shipped("models/flag.gltf") && !is_shipped("models/flag.bin") &&
              !is_shipped("models/flag cloth.png"));
    expect_same_model(FIXTURES "/models/flag.gltf", in_scratch("out/models/flag.gltf.packed"));
    expect_same_model(FIXTURES "/banner.json", in_scratch("out/banner.json"));
}

WU_DECLARE_KIND(Flag, { int unused; });
WU_DEFINE_KIND(Flag, WU_NO_FIELDS);

static void show_flags(WuContext *cx, const WuOptions *options) {
    wu_play_clip(wu_as(cx, wu_show(cx, Flag, {0}, .asset = "banner")), "bow", 0);
    wu_show(cx, Flag, {0}, .asset = "models/flag");
}

static uint64_t hash_of(const WuApp *app, WuRunDefinition definition, uint32_t ticks) {
    WuRun *run = wu_run_start(app, &definition, &problem);
    cr_assert_not_null(run, "%s", problem.text);
    wu_run_steps(run, ticks);
    uint64_t hash = wu_world_hash(wu_run_world(run));
    cr_assert_eq(wu_error_count(wu_run_world(run)), 0);
    cr_assert_eq(wu_run_finish(run), 0);
    return hash;
}

Test(contents, a_game_with_models_has_the_same_hash_once_packed) {
    static const WuApp app = {.name = "flags", .setup = show_flags};
    pack_flag();
    cr_assert_eq(hash_of(&app, (WuRunDefinition){WU_ARGUMENTS("--assets", FIXTURES)}, 100),
                 hash_of(&app, (WuRunDefinition){WU_ARGUMENTS("--assets", in_scratch("out"))}, 100));
}

Test(contents, a_packed_model_that_is_cut_short_or_has_any_byte_changed_is_refused_or_usable) {
    pack_flag();
    WuBytes file;
    cr_assert(wu_file_read(in_scratch("out/models/flag.gltf.packed"), WU_MEGABYTE, &file, NULL));
    for (size_t i = 0; i < file.size; i++) {
        cr_assert_null(wu_prefab_read(put_bytes("a.packed", file.data, i), wu_import_model, &problem));
        expect_within(problem.text, "a.packed: it is cut short");
        file.data[i] = (char)~file.data[i];
        const WuPrefab *prefab =
            wu_prefab_read(put_bytes("a.packed", file.data, file.size), wu_import_model, &problem);
        file.data[i] = (char)~file.data[i];
        if (!prefab) expect_within(problem.text, "a.packed: ");
        for (uint32_t k = 0; prefab && k < prefab->levels->meshes->index_count; k++)
            cr_assert_lt(prefab->levels->meshes->indices[k], prefab->levels->meshes->vertex_count);
        wu_prefab_free(prefab);
    }
    wu_bytes_free(&file);
}

Test(contents, a_models_image_stays_if_a_form_shows_it_and_a_model_from_outside_is_refused) {
    put_copy("assets/models/flag.gltf", FIXTURES "/models/flag.gltf");
    put_copy("assets/models/flag.bin", FIXTURES "/models/flag.bin");
    put_copy("assets/models/flag cloth.png", FIXTURES "/models/flag cloth.png");
    put("assets/ui.json", "{\"widgets\": [{\"image\": \"models/flag cloth\"}]}");
    put("assets/props/p.json", "{\"model\": \"../models/./flag.gltf\"}");
    expect_packed();
    cr_assert(is_shipped("models/flag cloth.png"));
    put("assets/props/p.json", "{\"model\": \"" FIXTURES "/models/flag.gltf\"}");
    expect_refused("would not be shipped");
}

static float seconds_of(const char *name) {
    WuSoundInfo *sound = wu_sound_read(in_scratch(name), &problem);
    cr_assert_not_null(sound, "%s", problem.text);
    float seconds = sound->seconds;
    wu_sound_free(sound);
    return seconds;
}

Test(contents, a_sound_of_any_format_keeps_its_length_and_its_wave) {
    static const int formats[][4] = {{SF_FORMAT_PCM_16, 2, 44100, 44101},
                                     {SF_FORMAT_PCM_U8, 1, 8000, 30011},
                                     {SF_FORMAT_PCM_24, 1, 96000, 50021},
                                     {SF_FORMAT_FLOAT, 2, 22050, 7919}};
    for (size_t i = 0; i < WU_COUNT(formats); i++) {
        put_wav("assets/s.wav", formats[i][0], formats[i][1], formats[i][2], formats[i][3]);
        expect_packed();
        cr_assert_not(is_shipped("s.wav"));
        cr_assert_eq(seconds_of("out/s.ogg"), seconds_of("assets/s.wav"));
        SF_INFO info = {0};
        SNDFILE *ogg = sf_open(in_scratch("out/s.ogg"), SFM_READ, &info);
        float frame[2], error = 0;
        int count = 0;
        for (; sf_readf_float(ogg, frame, 1); count++)
            error += fabsf(frame[0] - sinf((float)count * 2 * WU_PI * 440 / (float)info.samplerate) / 2);
        sf_close(ogg);
        cr_assert(count == formats[i][3] && error / (float)count < 0.02f, "%d, %g", count, error);
    }
}

Test(contents, every_sound_becomes_vorbis_with_its_loop_and_the_one_in_use_is_shipped) {
    put_wav("assets/click.wav", SF_FORMAT_PCM_16, 1, 44100, 100);
    put_wav("assets/adpcm.wav", SF_FORMAT_IMA_ADPCM, 1, 44100, 100000);
    put_wav("assets/surround.wav", SF_FORMAT_PCM_16, 6, 44100, 20000);
    put_wav("assets/both.wav", SF_FORMAT_PCM_16, 1, 44100, 100000);
    put_copy("assets/both.ogg", SOURCE_DIR "/tests/audio/fixtures/tone.ogg");
    SF_INFO info = {.samplerate = 44100, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SF_INSTRUMENT marks = {.loop_count = 1, .loops = {{SF_LOOP_FORWARD, 300, 700}}};
    SNDFILE *marked = sf_open(in_scratch("assets/marked.wav"), SFM_WRITE, &info);
    sf_command(marked, SFC_SET_INSTRUMENT, &marks, sizeof marks);
    sf_writef_float(marked, (float[1000]){0}, 1000);
    sf_close(marked);
    info.format = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;
    SNDFILE *song = sf_open(in_scratch("assets/song.mp3"), SFM_WRITE, &info);
    sf_writef_float(song, (float[9000]){0}, 9000);
    sf_close(song);
    expect_packed();
    WuSoundFormat format;
    wu_sound_close(wu_sound_open(in_scratch("out/marked.ogg"), &format, &problem));
    cr_assert(format.is_vorbis && format.loop_start == 300 && format.loop_end == 700);
    cr_assert_eq(seconds_of("out/song.ogg"), seconds_of("assets/song.mp3"));
    cr_assert_eq(seconds_of("out/click.ogg"), seconds_of("assets/click.wav"));
    cr_assert_eq(seconds_of("out/adpcm.ogg"), seconds_of("assets/adpcm.wav"));
    cr_assert_eq(seconds_of("out/surround.ogg"), seconds_of("assets/surround.wav"));
    cr_assert_eq(seconds_of("out/both.ogg"), seconds_of("assets/both.wav"));
}

/* Whether the packed fonts give a character the outline and advance that it had. */
static bool is_kept(uint32_t code) {
    WuFaces faces[2];
    int sizes[2][3] = {0};
    uint8_t *pixels[2] = {0};
    for (int k = 0; k < 2; k++) {
        cr_assert(wu_faces_open(&faces[k], in_scratch(k ? "out" : "assets"), NULL, &problem));
        /* A shipped game has no fonts built in. */
        for (int i = 0; k && i < faces[k].count; i++)
            faces[k].items[i].data = (uint8_t *)faces[k].items[i].own.data;
        uint8_t face = wu_faces_choose(&faces[k], WU_FONT_BODY, 0, code);
        if (face < faces[k].count) {
            const stbtt_fontinfo *font = &faces[k].items[face].font;
            pixels[k] =
                stbtt_GetCodepointBitmap(font, 0.05f, 0.05f, (int)code, sizes[k], sizes[k] + 1, NULL, NULL);
            stbtt_GetCodepointHMetrics(font, (int)code, sizes[k] + 2, NULL);
        }
        wu_faces_close(&faces[k]);
    }
    bool kept = pixels[0] && pixels[1];
    if (kept) cr_assert_arr_eq(sizes[0], sizes[1], sizeof sizes[0]);
    if (kept) cr_assert_arr_eq(pixels[0], pixels[1], (size_t)(sizes[0][0] * sizes[0][1]));
    for (int k = 0; k < 2; k++) stbtt_FreeBitmap(pixels[k], NULL);
    return kept;
}

Test(contents, fonts_keep_the_games_text_from_every_source_and_the_rest_of_its_alphabets) {
    expect_packed();
    cr_assert(is_kept('~') && is_kept(U'é') && is_kept(U'Ł') && is_kept(U'Ж') && is_kept(U'…'));
    cr_assert(!is_kept(U'한') && !is_kept(U'の') && !is_kept(U'★'));
    put("assets/s.csv", "key,ko\na,한\n");
    put("assets/t.csv", "id,name\na,山\n");
    put("assets/ui.json", "{\"widgets\": [{\"text\": \"\\u2605\"}]}");
    put("assets/fonts/characters.txt", "똠");
    put("src/a.c", "f(\"の\", \"\\u5DDD\", \"\\xE6\\x97\\xA5\", \"\\346\\234\\210\"); /* 火 */");
    expect_packed();
    for (const uint32_t *code = U"한글山★똠のあ川日月"; *code; code++) cr_assert(is_kept(*code), "U+%X", *code);
    cr_assert(!is_kept(U'火') && !is_kept(U'뷁'));
    cr_assert_str_empty(said);
    put("assets/fonts/characters.txt", "all\n😀");
    expect_packed();
    cr_assert(is_kept(U'火') && is_kept(U'뷁'));
    expect_within(said, "warning: no font has these characters of the game's: U+1F600");
}

Test(contents, a_game_with_a_field_keeps_every_character_and_measures_the_same_once_packed) {
    const char *assets = SOURCE_DIR "/tests/greeter/assets", *built = BIN_DIR "/assets/greeter-built";
    cr_assert(try_order((PackOrder){.assets = assets, .built = built, .output = in_scratch("out")}), "%s",
              said);
    cr_assert_str_empty(said);
    expect_within(contents_of(in_scratch("out/fonts/LICENCES.txt"), NULL), "fonts/fallback-ja.ttf");
    cr_assert(is_shipped("fonts/fallback2.ttf") && !is_shipped("fonts/fallback-ja.ttf.licence"));
    WuFonts *fonts[] = {wu_fonts_open(assets, built, &problem),
                        wu_fonts_open(in_scratch("out"), NULL, &problem)};
    /* Every character beside the next, and then every pair of ASCII. */
    for (uint32_t i = ' '; i < 0x10000 + 96 * 96; i++) {
        uint32_t first = i < 0x10000 ? i : ' ' + (i - 0x10000) / 96,
                 second = i < 0x10000 ? i + 1 : ' ' + i % 96;
        WuGlyph glyphs[2][2] = {{{first}, {second}}, {{first}, {second}}};
        for (WuFont font = WU_FONT_BODY; font < WU_FONT_COUNT; font++) {
            for (int k = 0; k < 2; k++) wu_fonts_metrics(fonts[k])->measure(fonts[k], font, "ja", glyphs[k], 2);
            if (memcmp(&glyphs[0][1], &glyphs[1][1], offsetof(WuGlyph, offset)) != 0)
                cr_assert_fail("U+%04X U+%04X", first, second);
        }
    }
    for (int k = 0; k < 2; k++) wu_fonts_close(fonts[k]);
    const char *script =
        put_text("script", "5 pointer 640 90\n5 tap MouseLeft\n9 type To 갂 髙橋 Ж\n12 tap Return\n");
    cr_assert_eq(hash_of(&greeter, (WuRunDefinition){WU_ARGUMENTS("--script", script)}, 20),
                 hash_of(&greeter,
                         (WuRunDefinition){WU_ARGUMENTS("--script", script, "--assets", in_scratch("out"))},
                         20));
}

Test(contents, an_icon_in_a_text_must_be_there) {
    put("assets/ui.json", "{\"widgets\": [{\"text\": \"[icon=art/coin]\", \"markup\": true}]}");
    put("assets/s.csv", "key,en\na,Take [icon=art/gem] [[icon=art/not]\n");
    cr_assert_not(try_order((PackOrder){.assets = in_scratch("assets"), .output = in_scratch("out")}));
    expect_within(said, "ui.json: there is no asset \"art/coin\"");
    expect_within(said, "s.csv: there is no asset \"art/gem\"");
    cr_assert_null(strstr(said, "art/not"));
}

Test(contents, toybox_plays_the_same_night_once_packed_and_each_loads_the_others_saves) {
    cr_assert(try_order((PackOrder){.assets = SOURCE_DIR "/games/toybox/assets",
                                    .built = TOYBOX_SOUNDS,
                                    .output = in_scratch("out"),
                                    .sources = (const char *[]){SOURCE_DIR "/games/toybox"},
                                    .source_count = 1}),
              "%s", said);
    cr_assert_str_empty(said);
    cr_assert(is_shipped("sounds/music.ogg"));
#define NIGHT "--autoplay", "--mode", "survival"
    const char *out = in_scratch("out"), *save = in_scratch("save.json");
    uint64_t unbroken = hash_of(&toybox, (WuRunDefinition){WU_ARGUMENTS(NIGHT)}, 3600);
    /* Unpacked, then packed, then unpacked again, each from the last one's save. */
    hash_of(&toybox, (WuRunDefinition){WU_ARGUMENTS(NIGHT, "--save", save)}, 600);
    hash_of(&toybox, (WuRunDefinition){WU_ARGUMENTS(NIGHT, "--assets", out, "--load", save, "--save", save)},
            2400);
    cr_assert_eq(hash_of(&toybox, (WuRunDefinition){WU_ARGUMENTS(NIGHT, "--load", save)}, 600), unbroken);
}

static uint64_t hash_of_a_level(const char *folder) {
    WuCatalog *catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = in_scratch(folder)}, &problem);
    wu_catalog_set_importer(catalog, wu_import_model);
    wu_catalog_do_without_game(catalog);
    WuWorld *own = wu_world_create(&(WuWorldDefinition){.loader = wu_catalog_loader(catalog)});
    wu_load_scene(wu_root(own), "level");
    wu_step(own, NULL);
    cr_assert(!wu_error_count(own) && wu_ground_at(wu_root(own), wu_vec3(0, 9, 0)).point.y > 0);
    uint64_t hash = wu_world_hash(own);
    wu_world_destroy(own);
    wu_catalog_close(catalog);
    return hash;
}

/* The hash has every corner of every solid in it. */
Test(contents, a_gltf_scene_and_a_solid_model_are_the_same_numbers_once_packed) {
    put_copy("assets/wing.gltf", SOURCE_DIR "/tests/scenes/fixtures/level-1.gltf");
    put("assets/box.json",
        "{\"solid\": \"mesh\", \"parts\": [{\"model\": \"wing.gltf\", \"turn\": [10, 20, 30]}]}");
    put("assets/level.json", "{\"things\": [{\"scene\": \"wing\", \"turn\": 33}]}");
    expect_packed();
    cr_assert_eq(hash_of_a_level("out"), hash_of_a_level("assets"));
}
