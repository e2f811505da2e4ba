/* Saves from before the barrow still open. Their valley was placed by code, so it belongs to no scene. It goes
 * on as it was saved, gains the barrow's mouth, and gives way to the village's scene once the hero has been
 * inside. */
#include "rpg.h"

/* Their trees and houses. */
WU_DECLARE_KIND(Prop, WU_NO_DATA);
WU_DEFINE_KIND(Prop, WU_NO_FIELDS);

const WuSaveSchema saves = {
    .version = 1, WU_RENAMES({"Prop.row", NULL, 0}, {"PropRow", NULL, 0}, {"Valley.thanked", NULL, 0})};

static void clear_old_valley(WuContext *cx, const WuSceneLoaded *loaded) {
    (void)loaded;
    for (WuWalk walk = wu_walk_group(cx, NULL); level(cx)->indoors && wu_next(&walk);) {
        bool stays = wu_same(walk.entity, the_hero(cx)) || !wu_is_null(wu_parent(cx, walk.entity));
        if (!stays && wu_is_null(wu_scene_of(cx, walk.entity))) wu_hide(cx, walk.entity);
    }
}

/* A load starts any task that the saved game didn't have. */
void welcome_old_save(WuContext *cx) {
    Valley *valley = wu_shared(cx, Valley);
    WU_BEGIN(cx);
    WU_YIELD(cx);
    if (wu_scope_alive(cx, valley->scene)) return;
    valley->scene = wu_load_scene(cx, "scenes/barrow_mouth", .position.z = -37);
    wu_listen(cx, WuSceneLoaded, clear_old_valley);
    WU_END(cx);
}
