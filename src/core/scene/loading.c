/* A scene's life: its files arrive, the picture fades, and one job places it. */
#include "kernel/queue.h"
#include "scene/state.h"
#include <stdio.h>
#include <windup/time.h>

WU_DEFINE_EVENT(WuSceneLoaded, WU_FIELDS(WuSceneLoaded, scene, address));
WU_DEFINE_EVENT(WuSceneFailed, WU_FIELDS(WuSceneFailed, scene, address));

#define LONGEST_FADE 3600.0f

const WuSceneData *wu_scene_data(const WuWorld *world, WuAsset asset) {
    static const WuSceneData empty = {.digest = 1};
    if (wu_asset_status(world, asset) != WU_ASSET_READY) return NULL;
    const WuSceneData *data = wu_asset_data(world, asset).scene;
    return data ? data : &empty;
}

static bool is_changing(const WuLoadedScene *scene) { return scene->coming.asset.index && !scene->coming.edit; }

static bool is_out_of_date(const WuWorld *world, const WuLoadedScene *scene) {
    const WuSceneData *data = wu_scene_data(world, scene->asset);
    return data && (data->digest != scene->digest || scene->stale);
}

/* The new references are made first, so that what both need isn't let go in between. */
static void keep_files(WuContext *cx, WuComing *coming, const WuSceneData *data) {
    WuScope old = coming->files;
    coming->files = wu_scope_open(cx);
    coming->digest = data ? data->digest : 0;
    WuContext *keeper = wu_in(cx, coming->files);
    wu_asset_keep_for_scene(keeper, coming->asset);
    for (uint32_t i = 0; data && i < data->prefab_count; i++)
        wu_asset_keep_for_scene(keeper, wu_asset_intern(cx, WU_ASSET_PREFAB, data->prefabs[i], NULL));
    wu_scope_end(cx, old);
}

/* What was coming is the scene's now, and the files of the last one go. */
static WuComing commit(WuContext *cx, WuLoadedScene *scene) {
    WuComing arrival = scene->coming;
    wu_scope_end(cx, arrival.pause);
    wu_scope_end(cx, scene->files);
    scene->coming = (WuComing){0};
    scene->files = arrival.files;
    scene->asset = arrival.asset;
    scene->digest = arrival.digest;
    scene->position = arrival.position;
    scene->yaw = arrival.yaw;
    scene->stale = false;
    return arrival;
}

/* A scene with nothing in it yet goes on watching its file, which may be mended. */
static void fail(WuContext *cx, WuLoadedScene *scene) {
    WuSceneFailed failed = {.scene = scene->handle};
    snprintf(failed.address, sizeof failed.address, "%s", wu_asset_address(cx->world, scene->coming.asset));
    if (!scene->digest) commit(cx, scene);
    wu_scope_end(cx, scene->coming.files);
    wu_scope_end(cx, scene->coming.pause);
    scene->coming = (WuComing){0};
    wu_fire_from(cx, WuSceneFailed, &failed);
}

static void arrive(WuContext *cx, WuLoadedScene *scene) {
    WuSceneLoaded loaded = {.scene = scene->handle};
    snprintf(loaded.address, sizeof loaded.address, "%s", wu_asset_address(cx->world, scene->coming.asset));
    bool places = !scene->only_files;
    WuScope files = scene->coming.files;
    if (places && !scene->coming.edit) wu_scene_clear(cx->world, scene);
    /* A hide hook may have ended it, or asked for yet another. */
    scene = wu_loaded_scene(cx->world, loaded.scene);
    if (!scene || !wu_same_scope(scene->coming.files, files)) return;
    WuComing arrival = commit(cx, scene);
    if (places) wu_scene_place(cx->world, loaded.scene, &arrival);
    if (places && !arrival.edit) wu_fire_from(wu_in(cx, loaded.scene), WuSceneLoaded, &loaded);
}

static bool has_its_files(WuContext *cx, WuComing *coming) {
    const WuSceneData *data = wu_scene_data(cx->world, coming->asset);
    if (data && data->digest != coming->digest) keep_files(cx, coming, data);
    return data && !wu_assets_kept_in(cx->world, coming->files).loading &&
           !(data->reads_tables && wu_tables_are_loading(cx->world));
}

static void advance(WuWorld *world, const void *job) {
    WuScope handle = *(const WuScope *)job;
    WuContext root = wu_root_context(world), *cx = wu_in(&root, handle);
    WuLoadedScene *scene = wu_loaded_scene(world, handle);
    if (!scene || wu_is_null(cx->self)) return;
    WuComing *coming = &scene->coming;
    if (!coming->asset.index && is_out_of_date(world, scene))
        *coming = (WuComing){scene->asset, .edit = scene->digest != 0, .position = scene->position,
                             .yaw = scene->yaw};
    if (!coming->asset.index) return;
    bool ready = has_its_files(cx, coming), dark = coming->edit || scene->dark == scene->fade;
    bool failed = ready ? scene->digest && coming->to[0] && !wu_thing_named(cx, coming->asset, coming->to)
                        : !wu_scene_data(world, coming->asset) &&
                              wu_asset_status(world, coming->asset) != WU_ASSET_LOADING;
    if (failed) {
        fail(cx, scene);
    } else if (ready && dark) {
        arrive(cx, scene);
    } else if (scene->fade && dark && !coming->edit && wu_is_null(coming->pause)) {
        coming->pause = wu_scope_open(cx);
        wu_pause(wu_in(cx, coming->pause));
    }
}

static const char *name_job(const WuWorld *world, const void *job) {
    (void)world, (void)job;
    return "loading a scene";
}

static void job_state(WuCoder *coder, const void *job);
static const WuJobClass advancing = {advance, name_job, job_state, "scene"};

static void job_state(WuCoder *coder, const void *job) {
    WuScope scene = job ? *(const WuScope *)job : (WuScope){0};
    wu_code_handle(coder, "scene", scene);
    wu_code_job(coder, &advancing, &scene, sizeof scene, 0);
}

static void queue_advance(WuWorld *world, const WuLoadedScene *scene) {
    WuScope *job = wu_queue_push(world, &advancing, sizeof *job);
    if (job) *job = scene->handle;
}

static void asset_arrived(WuWorld *world, WuAsset asset) {
    bool is_mended = wu_asset_type(world, asset) == WU_ASSET_PREFAB && wu_asset_was_replaced(world, asset);
    for (uint32_t i = 0; i < world->scenes->loaded.count; i++) {
        WuLoadedScene *scene = world->scenes->loaded.items[i];
        scene->stale |= is_mended && scene->lacks_prefab;
        if (scene->coming.asset.index || is_out_of_date(world, scene)) queue_advance(world, scene);
    }
}

void wu_scenes_step(WuWorld *world) {
    for (uint32_t i = 0; i < world->scenes->loaded.count; i++) {
        WuLoadedScene *scene = world->scenes->loaded.items[i];
        if (is_changing(scene)) scene->dark += scene->dark < scene->fade;
        else scene->dark -= scene->dark > 0;
        if (scene->coming.asset.index || is_out_of_date(world, scene)) queue_advance(world, scene);
    }
}

static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    WuScenes *scenes = world->scenes;
    WuLoadedScene *scene = data.cell, **all = scenes->loaded.items;
    uint32_t place = scenes->loaded.count - 1;
    while (all[place] != scene) place--;
    memmove(all + place, all + place + 1, (--scenes->loaded.count - place) * sizeof *all);
    wu_heap_free(world->heap, scene->members.items);
    wu_cell_give(world->heap, scene, sizeof *scene);
}

static void describe(WuWorld *world, WuNodeData data, char *text, size_t size) {
    const WuLoadedScene *scene = data.cell;
    snprintf(text, size, "%s",
             wu_asset_address(world, is_changing(scene) ? scene->coming.asset : scene->asset));
}

bool wu_scenes_create(WuWorld *world) {
    static const WuNodeClass node_class = {"scene", release, describe, .listed = true, .scope = true};
    world->scenes = wu_heap_allocate(world->heap, sizeof(WuScenes), WU_BLOCK_STATE);
    if (!world->scenes) return false;
    world->scenes->scene_class = wu_node_class(world, &node_class);
    wu_members_create(world);
    wu_memories_create(world);
    wu_job_class(world, &advancing);
    wu_assets_watch(world, asset_arrived);
    return true;
}

void wu_scenes_set_tiler(WuWorld *world, WuTiler *tiler) { world->scenes->tiler = tiler; }

/* Index 0, reported, for bad input. */
static WuAsset asset_to_load(WuContext *cx, const char *address, const WuSceneLoad *load) {
    const float most = WU_MAX_COORDINATE;
    if (!load || !(fabsf(load->position.x) <= most && fabsf(load->position.y) <= most &&
                   fabsf(load->position.z) <= most && isfinite(load->yaw) && load->fade >= 0 &&
                   load->fade <= LONGEST_FADE)) {
        wu_report(cx, WU_ERROR_ARGUMENT,
                  "a scene's place must be finite and within %g m, and its fade from 0 to %g s", (double)most,
                  (double)LONGEST_FADE);
    } else if (load->to && strlen(load->to) >= WU_THING_NAME_SIZE) {
        wu_report(cx, WU_ERROR_ARGUMENT, "a thing's name has %d bytes at most", WU_THING_NAME_SIZE - 1);
    } else {
        return wu_asset_intern(cx, WU_ASSET_SCENE, address, NULL);
    }
    return (WuAsset){0};
}

/* A fade that is under way goes on from the same darkness. */
static void send_for(WuContext *cx, WuLoadedScene *scene, WuAsset asset, const WuSceneLoad *load) {
    uint32_t fade = wu_ticks(load->fade);
    scene->dark = !scene->digest ? fade
                  : scene->fade  ? (uint32_t)((uint64_t)scene->dark * fade / scene->fade)
                                 : 0;
    scene->fade = fade;
    WuComing *coming = &scene->coming;
    *coming = (WuComing){asset,
                         coming->files,
                         .pause = coming->pause,
                         .position = load->position,
                         .yaw = load->yaw,
                         .bring = load->bring};
    if (load->to) memcpy(coming->to, load->to, strlen(load->to));
    keep_files(cx, coming, wu_scene_data(cx->world, asset));
    queue_advance(cx->world, scene);
}

WuScope wu_load_scene_with(WuContext *cx, const char *address, const WuSceneLoad *load) {
    WuWorld *world = cx->world;
    WuScenes *scenes = world->scenes;
    WuAsset asset = asset_to_load(cx, address, load);
    bool has_room = asset.index && wu_array_reserve(world->heap, &scenes->loaded, scenes->loaded.count + 1);
    uint32_t node = has_room ? wu_node_add_cell(cx, scenes->scene_class, sizeof(WuLoadedScene)) : 0;
    if (!node) return (WuScope){0};
    WuLoadedScene *scene = scenes->loaded.items[scenes->loaded.count++] = wu_node_at(world, node)->data.cell;
    scene->handle = WU_NODE_HANDLE(WuScope, world, node);
    WuContext within = wu_context_within(cx, node);
    send_for(&within, scene, asset, load);
    return scene->handle;
}

WuScope wu_preload_scene(WuContext *cx, const char *address) {
    WuLoadedScene *scene = wu_loaded_scene(cx->world, wu_load_scene_with(cx, address, &(WuSceneLoad){0}));
    if (!scene) return (WuScope){0};
    scene->only_files = true;
    return scene->handle;
}

bool wu_change_scene_with(WuContext *cx, WuScope scene, const char *address, const WuSceneLoad *load) {
    WuAsset asset = asset_to_load(cx, address, load);
    WuLoadedScene *loaded = wu_loaded_scene(cx->world, scene);
    if (!asset.index || !loaded || !wu_scope_alive(cx, scene)) return false;
    send_for(wu_in(cx, scene), loaded, asset, load);
    return true;
}

bool wu_scene_ready(WuContext *cx, WuScope scene) {
    const WuLoadedScene *loaded = wu_loaded_scene(cx->world, scene);
    return loaded && loaded->digest && !is_changing(loaded);
}

float wu_scene_progress(WuContext *cx, WuScope scene) {
    const WuLoadedScene *loaded = wu_loaded_scene(cx->world, scene);
    if (!loaded || !is_changing(loaded)) return wu_scene_ready(cx, scene) ? 1 : 0;
    WuKeptAssets files = wu_assets_kept_in(cx->world, loaded->coming.files);
    /* Placing it is the last share. Until its own file has said how many others there are, nothing counts. */
    return loaded->coming.digest ? (float)(files.count - files.loading) / (float)(files.count + 1) : 0;
}

const char *wu_scene_address(WuContext *cx, WuScope scene) {
    const WuLoadedScene *loaded = wu_loaded_scene(cx->world, scene);
    return loaded && loaded->digest ? wu_asset_address(cx->world, loaded->asset) : "";
}

WuPose wu_scene_origin(WuContext *cx, WuScope scene) {
    const WuLoadedScene *loaded = wu_loaded_scene(cx->world, scene);
    return loaded ? (WuPose){loaded->position, loaded->yaw, .scale = 1} : (WuPose){.scale = 1};
}

float wu_scene_darkness(const WuWorld *world) {
    float darkness = 0;
    for (uint32_t i = 0; i < world->scenes->loaded.count; i++) {
        const WuLoadedScene *scene = world->scenes->loaded.items[i];
        if (scene->fade) darkness = wu_max(darkness, (float)scene->dark / (float)scene->fade);
    }
    return darkness;
}
