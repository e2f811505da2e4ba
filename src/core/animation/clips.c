/* The main clip, the speed of clips, and the checks that the calls of animation.h share. */
#include "animation/state.h"

#include "machine/task.h"

WuClipPlayer wu_clip_player(WuContext *cx, const char *call) {
    WuEntityLook *look = wu_look_of_self(cx, call);
    const WuPrefab *prefab = look ? wu_known_prefab(cx->world->looks, look->asset) : NULL;
    return (WuClipPlayer){prefab ? look : NULL, prefab};
}

static const char *address_of(const WuContext *cx, WuClipPlayer player) {
    return wu_asset_address(cx->world, (WuAsset){player.look->asset});
}

uint8_t wu_find_clip(WuContext *cx, WuClipPlayer player, const char *name) {
    const WuClip *clip = wu_prefab_clip(player.prefab, name), *nearest = player.prefab->clips;
    if (clip && clip - player.prefab->clips < WU_MAX_CLIPS) return (uint8_t)(clip - player.prefab->clips + 1);
    if (!name) name = "";
    for (uint32_t i = 1; i < player.prefab->clip_count; i++)
        if (wu_name_distance(name, player.prefab->clips[i].name) < wu_name_distance(name, nearest->name))
            nearest = &player.prefab->clips[i];
    if (!player.prefab->clip_count)
        return wu_report(cx, WU_ERROR_NAME, "%s has no clip \"%s\", nor any other", address_of(cx, player),
                         name);
    return wu_report(cx, WU_ERROR_NAME, "%s has no clip \"%s\"; the nearest is \"%s\"", address_of(cx, player),
                     name, nearest->name);
}

bool wu_check_up_to(WuContext *cx, const char *what, float value, float most) {
    return (value >= 0 && value <= most) ||
           wu_report(cx, WU_ERROR_ARGUMENT, "%s is %g, and must be from 0 to %g", what, (double)value,
                     (double)most);
}

int wu_find_part(WuContext *cx, const WuEntityLook *look, const char *name) {
    int joint = wu_prefab_joint(wu_known_prefab(cx->world->looks, look->asset), name);
    if (joint < 0)
        wu_report(cx, WU_ERROR_NAME, "%s has no part \"%s\"",
                  wu_asset_address(cx->world, (WuAsset){look->asset}), name ? name : "");
    return joint;
}

bool wu_follow_main(WuWorld *world, WuEntity entity, WuEntityLook *look) {
    const WuClip *clip = wu_clip_of(world, look, look->main);
    if (!clip || !(look->extra || clip->cue_count || wu_clip_travels(clip))) return true;
    WuLookExtra *extra = wu_extra_for(world, entity, look);
    if (extra) extra->main_heard = extra->travelled = wu_main_cycles(world, look, wu_look_seed(entity), 0);
    return extra != NULL;
}

void wu_start_main(WuContext *cx, WuEntityLook *look, uint8_t clip, float fade) {
    WuWorld *world = cx->world;
    WuAnimation before = wu_look_animation(world, cx->self, look, 0);
    /* Only one clip fades out: whichever had the greater share. */
    WuClipSample leaving = before.fading.share > 0.5f ? before.fading : before.main;
    if (before.fading.share <= 0.5f) look->fading = look->main;
    look->fading_phase = leaving.clip ? (uint16_t)(leaving.time / leaving.clip->length * UINT16_MAX) : 0;
    /* What has just been shown has no pose to fade from. */
    look->fade = look->born == wu_moment(world) ? 0 : (uint16_t)(fade * WU_MOMENTS_PER_SECOND);
    look->main = clip;
    /* A state that is resumed has played this much of it already. */
    look->main_start = wu_own_moment(world, look) - (world->tasks->behind << WU_MOMENT_SHIFT);
    WuLookExtra *extra = wu_extra_of(world->looks, look);
    if (!extra) return;
    extra->retimed = false;
    extra->speed = 1;
    wu_blend_drop(world, extra);
    wu_end_cues(world, look, extra, WU_CUES_OF_MAIN);
}

bool wu_play_clip(WuContext *cx, const char *name, float fade) {
    WuClipPlayer player = wu_clip_player(cx, "wu_play_clip");
    uint8_t clip =
        player.look && wu_check_up_to(cx, "a fade", fade, WU_MAX_FADE) ? wu_find_clip(cx, player, name) : 0;
    if (!clip) return false;
    const WuLookExtra *extra = wu_extra_of(cx->world->looks, player.look);
    if (clip == player.look->main && player.prefab->clips[clip - 1].loop && !(extra && extra->blend))
        return true;
    wu_start_main(cx, player.look, clip, fade);
    return wu_follow_main(cx->world, cx->self, player.look);
}

bool wu_set_clip_speed(WuContext *cx, float speed) {
    WuClipPlayer player = wu_clip_player(cx, "wu_set_clip_speed");
    if (!player.look || !wu_check_up_to(cx, "a clip's speed", speed, WU_MAX_CLIP_SPEED)) return false;
    if (speed == 1 && !player.look->extra) return true;
    WuLookExtra *extra = wu_extra_for(cx->world, cx->self, player.look);
    if (!extra) return false;
    wu_retime(cx->world, player.look, extra);
    extra->speed = speed;
    return true;
}

static void apply_scales(WuWorld *world, WuEntity owner, WuNodeData ended) {
    (void)ended;
    WuEntityLook *look = wu_look_find(world->looks, owner);
    WuLookExtra *extra = look ? wu_extra_for(world, owner, look) : NULL;
    if (!extra) return;
    extra->own_then = wu_own_moment(world, look);
    extra->then = wu_moment(world);
    extra->scale = 1;
    uint8_t scale_class = world->looks->classes[WU_CLASS_ANIMATION_SCALE];
    uint32_t node = wu_actor_find(world, owner)->first_node;
    for (; (node = wu_node_seek(world, node, scale_class)); node = wu_node_following(world, node))
        extra->scale = wu_min(extra->scale * wu_node_at(world, node)->data.numbers[0], WU_MAX_CLIP_SPEED);
}

static void scale_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    wu_code_float(coder, "scale", wu_node_at(coder->world, node)->data.numbers[0], 0, WU_MAX_CLIP_SPEED);
}

const WuNodeClass wu_animation_scale_class = {
    .name = "animation scale", .release = apply_scales, .state = scale_state};

bool wu_scale_animation(WuContext *cx, float scale) {
    WuEntityLook *look = wu_look_of_self(cx, "wu_scale_animation");
    WuNodeData data = {.numbers = {scale}};
    if (!look || !wu_check_up_to(cx, "an animation's scale", scale, WU_MAX_CLIP_SPEED) ||
        !wu_extra_for(cx->world, cx->self, look) || !wu_set_scope_node(cx, WU_CLASS_ANIMATION_SCALE, data))
        return false;
    apply_scales(cx->world, cx->self, data);
    return true;
}

bool wu_has_clip(WuContext *cx, const char *name) {
    return wu_prefab_clip(wu_clip_player(cx, "wu_has_clip").prefab, name) != NULL;
}

float wu_clip_length(WuContext *cx, const char *name) {
    WuClipPlayer player = wu_clip_player(cx, "wu_clip_length");
    uint8_t clip = player.look ? wu_find_clip(cx, player, name) : 0;
    return clip ? player.prefab->clips[clip - 1].length : 0;
}

const char *wu_clip_name(WuContext *cx) {
    WuClipPlayer player = wu_clip_player(cx, "wu_clip_name");
    return player.look && player.look->main ? player.prefab->clips[player.look->main - 1].name : "";
}

bool wu_clip_finished(WuContext *cx) {
    WuClipPlayer player = wu_clip_player(cx, "wu_clip_finished");
    if (!player.look || !player.look->main) return true;
    const WuClip *clip = &player.prefab->clips[player.look->main - 1];
    return !clip->loop && wu_main_cycles(cx->world, player.look, 0, 0) + WU_CLIP_SLACK / clip->length >= 1;
}
