/* All that the host would do for a world, short of a window: its assets, its input and its save. */
#include "picnic.h"

static const WuAction actions[] = {
    {"tower_1", "1", ""},       {"tower_2", "2", ""}, {"tower_3", "3", ""},
    {"call_wave", "Space", ""}, {"hurry", "F", ""},
};

static const WuSaveSchema schema = {.procedure = "round"};

/* An entity's address names a sprite and a sound's a blip, which the world needn't see. Tables and layouts come
 * from the catalog. */
static void request_asset(void *catalog, WuWorld *world, const WuAssetRequest *request) {
    WuLoader files = wu_catalog_loader(catalog);
    if (request->type == WU_ASSET_PREFAB || request->type == WU_ASSET_SOUND)
        wu_asset_loaded(world, request->asset, (WuAssetData){0});
    else files.request(files.user, world, request);
}

/* From straight above, and just high enough that the lawn fills the view. Floating texts go through it. */
static WuCamera overhead(void) {
    WuVec3 middle = {COLUMNS / 2.0f, 0, ROWS / 2.0f};
    return (WuCamera){.position = {middle.x, middle.z, middle.z}, .target = middle, .fov = WU_DEGREES(90)};
}

bool session_open(Session *session, const char *assets, const char *save, WuProblem *problem) {
    *session = (Session){.catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = assets}, problem)};
    if (!session->catalog) return false;
    session->world = wu_world_create(&(WuWorldDefinition){
        .procedures = &picnic_procedures, .loader = {.request = request_asset, .user = session->catalog}});
    if (!session->world) return wu_problem(problem, "out of memory");

    WuContext *root = wu_root(session->world);
    wu_define_actions(root, actions, WU_COUNT(actions));
    wu_cut_camera(root, overhead());
    use_tables(root);
    wu_preload(root, WU_ASSET_LAYOUT, "ui/title");
    wu_preload(root, WU_ASSET_LAYOUT, "ui/hud");
    wu_preload(root, WU_ASSET_LAYOUT, "ui/ending");
    if (wu_catalog_problem(session->catalog))
        return wu_problem(problem, "%s", wu_catalog_problem(session->catalog));
    if (!check_tables(root, problem)) return false;

    session->controls = wu_controls_create(session->world, (WuAllocator){0});
    session->slot = wu_slot_open(session->world, &schema, save);
    return (session->controls && session->slot) || wu_problem(problem, "out of memory");
}

void session_step(Session *session) {
    WuInput input = wu_controls_next(session->controls);
    wu_step(session->world, &input);
    wu_slot_serve(session->slot);
}

void session_close(Session *session) {
    wu_slot_close(session->slot);
    wu_controls_destroy(session->controls);
    wu_world_destroy(session->world);
    wu_catalog_close(session->catalog);
}
