/* The camera in the hash and in saves. */
#include "kernel/saved.h"
#include "body/state.h"
#include "camera/lens.h"

/* Only what is 2D has more than its plane. */
static bool code_flat(WuCoder *coder, WuFlatLens *flat) {
    if (!wu_code_within(coder, "plane", flat->plane, WU_NO_PLANE, WU_TOP_VIEW)) return false;
    wu_code_within(coder, "scaling", flat->scaling, WU_SCALE_PIXELS, WU_SCALE_ANY);
    wu_code_floats(coder, "size", flat->size, WU_MAX_VIEW_PIXELS);
    wu_code_float(coder, "zoom", flat->zoom, 1 / WU_MAX_ZOOM, WU_MAX_ZOOM);
    wu_code_floats(coder, "low bound", flat->low, WU_MAX_COORDINATE);
    wu_code_floats(coder, "high bound", flat->high, WU_MAX_COORDINATE);
    wu_code_floats(coder, "background", flat->background, 1);
    return wu_code_require(coder,
                           wu_is_view_size(flat->size.x) && wu_is_view_size(flat->size.y) && flat->zoom > 0,
                           "a 2D camera has no size");
}

static void code_upright(WuCoder *coder, WuUpright *upright) {
    wu_code_floats(coder, "upright offset", upright->offset, 2 * WU_MAX_COORDINATE);
    wu_code_float(coder, "upright fov", upright->fov, 0, 2.01f * WU_STEEPEST_VIEW);
    wu_code_floats(coder, "upright shift", upright->shift, 2 * WU_MAX_COORDINATE);
}

static void code_rig(WuCoder *coder, WuRigRecord *rig) {
    WuOrbit *orbit = &rig->orbit;
    wu_code_node(coder, "rig node", &rig->node, coder->world->space->lens->rig_class);
    wu_code(coder, "rig orbits", rig->orbits);
    wu_code_handle(coder, "rig entity", orbit->entity);
    wu_code_floats(coder, "rig offset", rig->offset, WU_MAX_COORDINATE);
    wu_code_float(coder, "rig distance", orbit->distance, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "rig height", orbit->height, -WU_MAX_COORDINATE, WU_MAX_COORDINATE);
    wu_code_float(coder, "rig yaw", orbit->yaw, -2 * WU_PI, 2 * WU_PI);
    wu_code_float(coder, "rig pitch", orbit->pitch, -WU_STEEPEST_VIEW, WU_STEEPEST_VIEW);
    wu_code_float(coder, "rig least pitch", orbit->min_pitch, -WU_STEEPEST_VIEW, WU_STEEPEST_VIEW);
    wu_code_float(coder, "rig most pitch", orbit->max_pitch, -WU_STEEPEST_VIEW, WU_STEEPEST_VIEW);
    wu_code_float(coder, "rig ease", orbit->ease, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "rig fov", orbit->fov, WU_NARROWEST_VIEW, 2 * WU_STEEPEST_VIEW);
    wu_code_float(coder, "rig group margin", rig->group_margin, 0, WU_MAX_COORDINATE);
    code_upright(coder, &rig->upright);
    if (!code_flat(coder, &rig->flat)) return;
    wu_code_float(coder, "dead zone", rig->dead_zone.x, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "dead zone", rig->dead_zone.y, 0, WU_MAX_COORDINATE);
}

void wu_camera_state(WuCoder *coder) {
    WuLens *lens = coder->world->space->lens;
    /* With room for the rounding of an eased camera. */
    wu_code_floats(coder, "position", lens->camera.position, 2 * WU_MAX_COORDINATE);
    wu_code_floats(coder, "target", lens->camera.target, 2 * WU_MAX_COORDINATE);
    wu_code_float(coder, "fov", lens->camera.fov, WU_NARROWEST_VIEW / 2, 2.01f * WU_STEEPEST_VIEW);
    code_upright(coder, &lens->camera.upright);
    code_flat(coder, &lens->camera.flat);
    wu_code_handle(coder, "pressed on", lens->pressed_on);
    wu_code_count(coder, "rigs", &lens->rigs, coder->world->nodes->slots.count);
    for (uint32_t i = 0; i < lens->rigs.count && wu_code_ok(coder); i++) code_rig(coder, &lens->rigs.items[i]);
    wu_code_count(coder, "group", &lens->group, coder->world->nodes->slots.count);
    for (uint32_t i = 0; i < lens->group.count && wu_code_ok(coder); i++) {
        wu_code_node(coder, "member node", &lens->group.items[i].node, lens->member_class);
        wu_code_handle(coder, "member", lens->group.items[i].entity);
    }
    if (wu_loading(coder)) lens->before = lens->camera;
    /* A player may turn shaking off, which must not change the hash. */
    if (wu_hashing(coder)) return;
    wu_code(coder, "shake began", lens->shake_began);
    wu_code_float(coder, "shake metres", lens->shake_metres, 0, WU_MAX_COORDINATE);
    wu_code_float(coder, "shake ticks", lens->shake_ticks, 0, WU_MAX_COORDINATE * WU_TICKS_PER_SECOND);
}
