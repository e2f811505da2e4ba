#include "targets.h"

#include "content/catalog.h"
#include "content/json.h"
#include "content/layout.h"
#include "content/prefab.h"
#include "content/recording.h"
#include "content/save_file.h"
#include "content/script.h"
#include "content/sound_file.h"
#include "content/strings_table.h"
#include "content/table.h"
#include "files/toybox_tables.h"
#include "host/render/model.h"
#include "toybox/app.h"
#include "toybox/enemies/enemy.h"
#include "toybox/player.h"
#include "toybox/saving.h"
#include "toybox/survival/build.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <windup/profile.h>

#define require(condition) ((condition) ? (void)0 : broken(#condition))

static WuProblem problem;
static const char *folder;

static void broken(const char *promise) {
    fprintf(stderr, "broken: %s (%s)\n", promise, problem.text);
    abort();
}

static bool refused(void) {
    require(strstr(problem.text, folder));
    return false;
}

static void ignore(void *user, const WuLogLine *line) {}

static void answer(void *data, WuWorld *world, const WuAssetRequest *request) {
    wu_asset_loaded(world, request->asset, *(WuAssetData *)data);
}

/* A world whose every asset is `data`. */
static WuWorld *world_with(WuAssetData *data) {
    return wu_world_create(&(WuWorldDefinition){.logger.write = ignore, .loader = {answer, .user = data}});
}

/* Toybox at its title screen, as it was the first time. */
static WuWorld *toybox_world(void) {
    static WuRun *run;
    static WuSnapshot *title;
    if (!run) {
        run = wu_run_start(&toybox, &(WuRunDefinition){.logger.write = ignore}, &problem);
        require(run && wu_run_steps(run, 2));
        title = wu_snapshot_create(wu_run_world(run));
        require(wu_snapshot_save(title));
    }
    wu_snapshot_restore(title);
    return wu_run_world(run);
}

WU_DECLARE_KIND(Dummy, { int unused; });
WU_DEFINE_KIND(Dummy, WU_NO_FIELDS);

static void draw_prefab(WuWorld *world, const WuPrefab *prefab, WuMatrix *joints) {
    WuDrawable drawable;
    WuParticle particles[64];
    WuDrawnSprite sprites[64];
    WuPixelView view = wu_pixel_view((WuCamera){.flat = {WU_SIDE_VIEW, .size = {320, 180}}}, 640, 360);
    uint32_t count = wu_sprite_list(world, &view, 0.5f, sprites, WU_COUNT(sprites));
    for (const WuDrawnSprite *each = sprites; each < sprites + count && each < sprites + WU_COUNT(sprites);
         each++)
        require(!each->sheet || (each->source.x + each->source.width <= each->sheet->width &&
                                 each->source.y + each->source.height <= each->sheet->height));
    if (!wu_draw_list(world, &(WuView){.blend = 0.5f}, &drawable, 1)) return;
    wu_prefab_pose(prefab, &drawable.animation, joints);
    for (uint32_t i = 0; i < prefab->emitter_count; i++)
        wu_particle_list(&drawable, &prefab->emitters[i], joints, particles, WU_COUNT(particles));
}

static void check_meshes(const WuPrefab *prefab) {
    const WuMeshSet *level = &prefab->levels[WU_NEAR];
    for (const WuMesh *mesh = level->meshes; mesh < level->meshes + level->mesh_count; mesh++) {
        for (uint32_t i = 0; i < mesh->index_count; i++) require(mesh->indices[i] < mesh->vertex_count);
        for (uint32_t i = 0; i < 4 * mesh->vertex_count; i++)
            require(mesh->vertices[i / 4].joints[i % 4] < prefab->joint_count);
    }
}

static bool fuzz_prefab(const char *path) {
    WuAssetData data = {.prefab = wu_prefab_read(path, wu_import_model, &problem)};
    if (!data.prefab) return refused();
    check_meshes(data.prefab);
    WuWorld *world = world_with(&data);
    WuEntity dummy = wu_show(wu_root(world), Dummy, {0}, .asset = "prefab");
    WuMatrix *joints = calloc(data.prefab->joint_count + 1, sizeof *joints);
    for (uint32_t clip = 0; clip <= data.prefab->clip_count; clip++) {
        for (int tick = 0; tick < 8; tick++) wu_step(world, NULL);
        draw_prefab(world, data.prefab, joints);
        if (clip < data.prefab->clip_count)
            wu_play_clip(wu_as(wu_root(world), dummy), data.prefab->clips[clip].name, 0.2f);
    }
    free(joints);
    wu_world_destroy(world);
    wu_prefab_free(data.prefab);
    return true;
}

/* With the files that the seeds name beside it. */
static bool fuzz_sprite(const char *path) {
    static const char *const names[] = {"strip.png", "exported.json"};
    for (size_t i = 0; i < WU_COUNT(names); i++) {
        char link[WU_PATH_SIZE], fixture[WU_PATH_SIZE];
        snprintf(link, sizeof link, "%s/%s", folder, names[i]);
        snprintf(fixture, sizeof fixture, SOURCE_DIR "/tests/sprites/fixtures/%s", names[i]);
        require(wu_file_exists(link) || symlink(fixture, link) == 0);
    }
    return fuzz_prefab(path);
}

WU_DECLARE_FORM(DummyForm, { int unused; });
WU_DEFINE_FORM(DummyForm, .layout = "layout", .modal = true, WU_NO_FIELDS);

static bool fuzz_layout(const char *path) {
    static const char *const presses[] = {WU_UI_DOWN, WU_UI_RIGHT, WU_UI_ACCEPT,
                                          WU_UI_NEXT, WU_CLICK,    WU_UI_SCROLL_DOWN};
    WuLayout *layout = wu_layout_read(path, &problem);
    if (!layout) return refused();
    WuAssetData data = {.layout = layout};
    WuWorld *world = world_with(&data);
    wu_open(wu_root(world), DummyForm, {0});
    for (size_t i = 0; i <= WU_COUNT(presses); i++) {
        WuInput input = {.pointer = {0.5f, 0.5f}, .edit.type = WU_EDIT_COMPOSE, .typed = "a 한"};
        if (i) wu_input_set(world, &input, presses[i - 1], 1);
        wu_step(world, &input);
        WuUiList list = wu_ui_list(world, 0.5f);
        static WuTypeset set;
        for (uint32_t k = 0; k < list.count && k < 20; k++)
            if (list.items[k].shape == WU_UI_TEXT) wu_typeset(NULL, list.language, &list.items[k], &set);
    }
    for (int tick = 0; tick < 8; tick++) {
        WuInput input = {.device = WU_TOUCHSCREEN, .aspect = tick < 4 ? 2 : 0.5f};
        for (int i = 0; i < 3; i++)
            input.fingers[i] =
                (WuFinger){{0.1f + 0.4f * (float)i, 0.8f - 0.15f * (float)(tick % 4)}, tick % 4 != 3};
        wu_step(world, &input);
        wu_ui_list(world, 0.5f);
    }
    wu_world_destroy(world);
    wu_layout_free(layout);
    return true;
}

static bool fuzz_table(const char *path) {
    bool accepted = false;
    for (size_t i = 0; i < WU_COUNT(toybox_tables); i++) {
        WuTable *table = wu_table_read(path, &toybox_tables[i].type->type, &problem);
        accepted |= table || refused();
        for (uint32_t key = 0; table && key < table->count; key++)
            require(table->keys[key].row < table->count &&
                    (!key || strcmp(table->keys[key - 1].id, table->keys[key].id) < 0));
        wu_table_free(table);
    }
    return accepted;
}

static bool fuzz_strings(const char *path) {
    WuStrings *strings = wu_strings_read(path, &problem);
    if (!strings) return refused();
    WuAssetData data = {.strings = strings};
    WuWorld *world = world_with(&data);
    WuContext *cx = wu_root(world);
    wu_use_strings(cx, "strings");
    for (uint32_t i = 0; i < strings->key_count; i++) {
        char text[40];
        wu_set_setting_text(cx, WU_SETTING_LANGUAGE, strings->languages[i % strings->language_count]);
        wu_format(cx, text, sizeof text, strings->keys[i], wu_number("amount", 12500.5),
                  wu_phrase("name", strings->keys[0]));
        require(strlen(text) < sizeof text);
    }
    wu_world_destroy(world);
    wu_strings_free(strings);
    return true;
}

static const char *find_control(const char *name, WuProblem *cause) {
    if (*name != '?') return "W";
    wu_problem(cause, "no key is called \"%s\"", name);
    return NULL;
}

static bool fuzz_script(const char *path) {
    WuScript script = {0};
    if (!wu_script_read(path, find_control, &script, &problem)) return refused();
    for (size_t i = 0; i < script.count; i++) {
        const WuScriptLine *line = &script.lines[i];
        require(isfinite(line->at.x) && isfinite(line->at.y) && (!i || line[-1].tick <= line->tick));
    }
    wu_script_free(&script);
    return true;
}

/* A replay stops where the hashes part, so the records are given to the game here. */
static bool fuzz_recording(const char *path) {
    WuRecording recording = {0};
    bool accepted = wu_recording_open(&recording, path, &problem) || refused();
    WuWorld *world = toybox_world();
    WuCursor cursor = {0};
    WuRecord record;
    for (int steps = 0; accepted && wu_recording_read(&recording, &cursor, &record);) {
        if (record.type == WU_RECORD_STEP && steps++ < 60) wu_step(world, &record.input);
        if (record.type == WU_RECORD_SETTING)
            wu_set_setting(wu_root(world), record.setting.name, record.setting.number);
        if (record.type == WU_RECORD_SLOT) wu_save_list_slot(world, &record.slot);
    }
    wu_recording_free(&recording);
    return accepted;
}

/* Whatever a save holds gets used: a card is taken, weapons fire, and the toys and the player are struck. */
static void play_on(WuWorld *world) {
    static const char *const presses[] = {"card_1", "fire",        "next_weapon", "fire",
                                          "sheep",  "next_weapon", "fire"};
    WuContext *cx = wu_root(world);
    wu_signal(cx, ResumeRequested);
    for (size_t tick = 0; tick < 4 * WU_COUNT(presses); tick++) {
        WuInput input = {.pointer = {0.6f, 0.4f}};
        if (tick % 4 >= 2) wu_input_set(world, &input, presses[tick / 4], 1);
        wu_step(world, &input);
    }
    wu_ui_list(world, 1);
    if (!wu_find_shared(cx, Round) || !living_player(cx)) return;
    strike_around(cx, player_position(cx), 100, SOURCE_JACK, 1e6f);
    gain_experience(cx, 100);
    hurt_player(cx, 1e6f);
    for (int tick = 0; tick < 4; tick++) wu_step(world, NULL);
}

/* As a frame, a recording and the next save would. */
static void look_at(WuWorld *world) {
    static WuDrawable drawables[256];
    wu_draw_list(world, &(WuView){.blend = 0.5f}, drawables, WU_COUNT(drawables));
    wu_ui_list(world, 1);
    wu_world_hash(world);
    wu_save_destroy(wu_save_capture_whole(world, &saved_round, NULL));
}

static bool fuzz_save(const char *path) {
    WuBytes text;
    if (!wu_file_read_text(path, WU_MAX_SAVE_BYTES, &text, &problem)) return refused();
    WuWorld *world = toybox_world();
    WuSave *save = wu_save_create(world, &saved_round);
    WuSaveLabel label;
    bool read = wu_save_from_text(save, &label, path, text.data, &problem) == WU_READ_WHOLE;
    /* A load doesn't count on a check having come first. */
    if (read) wu_save_check(world, save, &problem);
    WuRestoring restoring = read ? WU_RESTORE_WAITING : WU_RESTORE_FAILED;
    for (int tick = 0; tick < 3 && restoring == WU_RESTORE_WAITING; tick++) {
        restoring = wu_save_restore(world, save, &problem);
        if (restoring == WU_RESTORE_DONE) look_at(world);
        wu_step(world, NULL);
    }
    if (read && restoring == WU_RESTORE_FAILED) wu_save_blame(save, path, text.data, &problem);
    if (restoring == WU_RESTORE_FAILED) refused();
    if (restoring == WU_RESTORE_DONE) play_on(world);
    wu_save_destroy(save);
    wu_bytes_free(&text);
    return restoring == WU_RESTORE_DONE;
}

static void remove_beside(const char *path, const char *ending) {
    char name[WU_PATH_SIZE];
    if (wu_path_join(name, path, ending, NULL)) remove(name);
}

/* The game must run with whatever loads, and what is saved from it must load again. */
static bool fuzz_profile(const char *path) {
    WuWorld *world = toybox_world();
    WuContext *cx = wu_root(world);
    WuProfile *profile = wu_profile_open(folder);
    bool accepted = wu_profile_load(profile, world, &problem) || refused();
    wu_step(world, NULL);
    wu_ui_list(world, 1);
    if (accepted && wu_set_setting(cx, "best", 7) && wu_profile_save(profile, world, &problem))
        require(wu_profile_load(profile, world, &problem) && wu_setting(cx, "best", 0) == 7);
    wu_profile_close(profile);
    remove_beside(path, ".backup");
    remove_beside(path, ".damaged-1");
    return accepted;
}

static bool fuzz_sound(const char *path) {
    WuSoundInfo *sound = wu_sound_read(path, &problem);
    if (!sound) return refused();
    require(sound->seconds >= 0 && sound->seconds <= WU_MAX_SOUND_SECONDS);
    wu_sound_free(sound);
    return true;
}

static const char *const moods[] = {"calm", "on_guard"};
WU_DECLARE_DATA(GuardGear, {
    int weight;
    WuEntity home;
});
WU_DEFINE_DATA(GuardGear, WU_FIELDS(GuardGear, weight, home));
WU_DECLARE_KIND(Guard, {
    int hp, mood, board[2][3];
    bool asleep;
    char title[8];
    WuColor tint;
    struct {
        float speed;
    } stats;
    GuardGear gear[2];
    WuVec3 route[3];
    WuEntity friend;
});
WU_DEFINE_KIND(Guard, WU_FIELDS(Guard, hp, WU_ENUM(mood, moods), board, asleep, title, tint, stats.speed,
                                WU_STRUCT(gear, GuardGear), route, friend));
WU_DECLARE_KIND(Exit, { char to[32]; });
WU_DEFINE_KIND(Exit, WU_FIELDS(Exit, to));
WU_DECLARE_KIND(Coin, WU_NO_DATA);
WU_DEFINE_KIND(Coin, WU_NO_FIELDS);

/* It is placed twice, the second time from memory, and then a thing of it is moved in its file. */
static bool fuzz_scene(const char *path) {
    static const char *const others[][2] = {
        {"box.json", "{\"parts\": [{\"shape\": \"box\"}]}"},
        {"cell.json", "{\"things\": [{\"name\": \"guard\", \"kind\": \"Guard\"}]}"}};
    for (size_t i = 0; i < WU_COUNT(others); i++) {
        char other[WU_PATH_SIZE];
        snprintf(other, sizeof other, "%s/%s", folder, others[i][0]);
        require(wu_file_exists(other) || wu_file_write(other, others[i][1], strlen(others[i][1]), NULL));
    }
    const char *address = strstr(path, ".gltf") ? "level" : "scene";
    WuCatalog *catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = folder}, &problem);
    wu_catalog_set_importer(catalog, wu_import_model);
    WuWorld *world =
        wu_world_create(&(WuWorldDefinition){.logger.write = ignore, .loader = wu_catalog_loader(catalog)});
    WuAsset asset = wu_preload(wu_root(world), WU_ASSET_SCENE, address);
    const WuSceneData *scene = wu_asset_data(world, asset).scene;
    if (!scene) wu_problem(&problem, "%s", wu_catalog_problem(catalog));
    if (scene && scene->thing_count && scene->thing_count < 2000) {
        wu_remember_scenes(wu_root(world));
        WuScope level = wu_load_scene(wu_root(world), address);
        wu_step(world, NULL);
        wu_change_scene(wu_root(world), level, address);
        wu_step(world, NULL);
        WuPose pose = scene->things->pose;
        pose.yaw += 1;
        if (wu_catalog_move_thing(catalog, address, scene->things->key, pose, &problem)) {
            WuJsonFile file;
            wu_json_open(&file, path, WU_MAX_JSON_BYTES, &problem);
            require(wu_json_close(&file));
        }
    }
    wu_world_destroy(world);
    wu_catalog_close(catalog);
    return scene || refused();
}

static bool fuzz_map(const char *path) { return use_map(folder, path, &problem) || refused(); }

const FuzzTarget fuzz_targets[] = {
    {"tmx", "map.tmx", fuzz_map},
    {"tmj", "map_json.tmj", fuzz_map},
    {"ldtk", "project.ldtk", fuzz_map},
    {"prefab", "prefab.json", fuzz_prefab},
    {"sprite", "sprite.json", fuzz_sprite},
    {"picture", "picture.png", fuzz_prefab},
    {"layout", "layout.json", fuzz_layout},
    {"table", "table.csv", fuzz_table},
    {"strings", "strings.csv", fuzz_strings},
    {"script", "script.txt", fuzz_script},
    {"recording", "round.rec", fuzz_recording},
    {"save", "save.json", fuzz_save},
    {"profile", "profile.json", fuzz_profile},
    {"sound", "sound.wav", fuzz_sound},
    {"model", "model.glb.packed", fuzz_prefab},
    {"gltf", "model.gltf", fuzz_prefab},
    {"scene", "scene.json", fuzz_scene},
    {"level", "level.gltf", fuzz_scene},
    {0},
};

const FuzzTarget *fuzz_target(const char *name) {
    for (const FuzzTarget *target = fuzz_targets; target->name; target++)
        if (strcmp(target->name, name) == 0) return target;
    return NULL;
}

bool fuzz(const FuzzTarget *target, const char *own_folder, const void *bytes, size_t size) {
    char path[WU_PATH_SIZE];
    folder = own_folder;
    problem.text[0] = 0;
    /* The game's layouts name this, as a file beside them. */
    snprintf(path, sizeof path, "%s/theme.json", folder);
    if (target->run == fuzz_layout && !wu_file_exists(path))
        require(symlink(SOURCE_DIR "/games/toybox/assets/ui/theme.json", path) == 0);

    snprintf(path, sizeof path, "%s/%s", folder, target->file);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return target->run(path);
}
