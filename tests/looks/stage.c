#include "stage.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

WuProblem problem;
static char folder[] = "/tmp/windup-looks-XXXXXX";
static const WuPrefab *prefabs[1024];
static const char *addresses[1024];
static size_t prefab_count;

static void on_cue(WuContext *cx, const WuCue *cue) { note("%s@%u", cue->name, wu_tick(cx)); }
static void toy_show(WuContext *cx) { wu_listen(cx, WuCue, on_cue); }
WU_DEFINE_KIND(Toy, .show = toy_show, WU_FIELDS(Toy, unused));

static void request(void *user, WuWorld *asking, const WuAssetRequest *asked) {
    for (size_t i = prefab_count; i-- > 0;) {
        if (!addresses[i] || strcmp(addresses[i], asked->address) != 0) continue;
        wu_asset_loaded(asking, asked->asset, (WuAssetData){.prefab = prefabs[i]});
        return;
    }
}

void open_stage(void) {
    cr_assert_not_null(mkdtemp(folder));
    open_world_with((WuWorldDefinition){.loader = {.request = request}});
}

void close_stage(void) {
    close_world();
    for (size_t i = 0; i < prefab_count; i++) wu_prefab_free(prefabs[i]);
    DIR *files = opendir(folder);
    for (const struct dirent *file; (file = readdir(files));) unlinkat(dirfd(files), file->d_name, 0);
    closedir(files);
    rmdir(folder);
}

const char *write_bytes(const char *name, const void *bytes, size_t size) {
    static char path[256];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return path;
}

const char *write_json(const char *name, const char *json) {
    char *text = strdup(json);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    const char *path = write_bytes(name, text, strlen(text));
    free(text);
    return path;
}

const WuPrefab *keep(const WuPrefab *prefab) { return prefab ? prefabs[prefab_count++] = prefab : NULL; }

const WuPrefab *try_prefab(const char *json) {
    return keep(wu_prefab_read(write_json("toy.json", json), wu_import_model, &problem));
}

const WuPrefab *prefab_of(const char *json) {
    const WuPrefab *prefab = try_prefab(json);
    cr_assert_not_null(prefab, "%s", problem.text);
    return prefab;
}

const WuPrefab *provide(const char *address, const char *json) {
    const WuPrefab *prefab = prefab_of(json);
    addresses[prefab_count - 1] = address;
    for (WuAsset asset = {1}; asset.index <= wu_asset_count(world); asset.index++)
        if (strcmp(wu_asset_address(world, asset), address) == 0)
            wu_asset_loaded(world, asset, (WuAssetData){.prefab = prefab});
    wu_settle(world);
    return prefab;
}

WuEntity show_toy(const char *address, WuVec3 position) {
    WuEntity toy = wu_show(root, Toy, {0}, .asset = address, .position = position);
    wu_settle(world);
    return toy;
}

WuDrawable drawn_in(WuEntity entity, WuView view) {
    WuDrawable items[64];
    uint32_t count = wu_draw_list(world, &view, items, WU_COUNT(items));
    for (uint32_t i = 0; i < count && i < WU_COUNT(items); i++)
        if (wu_same(items[i].entity, entity)) return items[i];
    return (WuDrawable){0};
}

WuDrawable drawn(WuEntity entity) { return drawn_in(entity, (WuView){.blend = 1}); }

WuVec3 joint_position(const WuPrefab *prefab, WuAnimation animation, const char *joint) {
    WuMatrix joints[WU_MAX_JOINTS];
    int index = wu_prefab_joint(prefab, joint);
    cr_assert_geq(index, 0, "no joint %s", joint);
    wu_prefab_pose(prefab, &animation, joints);
    return joints[index].origin;
}
