/* The calls of animation.h. */
#include "animation/state.h"

/* An entity that has a prefab, and its parts that the calls need. All NULL otherwise. */
typedef struct Player {
    WuEntityLook *look;
    const WuPrefab *prefab;
} Player;

static Player player_of(WuContext *cx, const char *call) {
    WuEntityLook *look = wu_look_of_self(cx, call);
    const WuPrefab *prefab = look ? wu_known_prefab(cx->world->looks, look->asset) : NULL;
    return (Player){prefab ? look : NULL, prefab};
}

static const char *address_of(const WuContext *cx, Player player) {
    return wu_asset_address(cx->world, (WuAsset){player.look->asset});
}

/* Its index plus one, or 0, reported. */
static uint8_t find_clip(WuContext *cx, Player player, const char *name) {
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

static bool is_within(WuContext *cx, const char *what, float value, float most) {
    return (value >= 0 && value <= most) ||
           wu_report(cx, WU_ERROR_ARGUMENT, "%s is %g, and must be from 0 to %g", what, (double)value,
                     (double)most);
}

bool wu_listen_for_cues(WuWorld *world, WuEntity entity, WuEntityLook *look, bool main) {
    uint8_t number = main ? look->main : look->layer;
    if (!number) return true;
    if (!look->extra && !wu_known_prefab(world->looks, look->asset)->clips[number - 1].cue_count) return true;
    WuLookExtra *extra = wu_extra_for(world, entity, look);
    if (!extra) return false;
    if (main) extra->main_heard = wu_main_cycles(world, look, wu_look_seed(entity), 0);
    else extra->layer_heard = 0;
    return true;
}

static void start_main(WuContext *cx, WuEntityLook *look, uint8_t clip, float fade) {
    WuWorld *world = cx->world;
    WuAnimation before = wu_look_animation(world, cx->self, look, 0);
    /* Only one clip fades out: whichever had the greater share. */
    WuClipSample leaving = before.fading.share > 0.5f ? before.fading : before.main;
    if (before.fading.share <= 0.5f) look->fading = look->main;
    look->fading_phase = leaving.clip ? (uint16_t)(leaving.time / leaving.clip->length * UINT16_MAX) : 0;
    /* What has just been shown has no pose to fade from. */
    look->fade = look->born == wu_moment(world) ? 0 : (uint16_t)(fade * WU_MOMENTS_PER_SECOND);
    look->main = clip;
    look->main_start = wu_own_moment(world, look);
    WuLookExtra *extra = wu_extra_of(world->looks, look);
    if (!extra) return;
    extra->retimed = false;
    extra->speed = 1;
    extra->blend.count = 0;
}

bool wu_play_clip(WuContext *cx, const char *name, float fade) {
    Player player = player_of(cx, "wu_play_clip");
    uint8_t clip = player.look && is_within(cx, "a fade", fade, WU_MAX_FADE) ? find_clip(cx, player, name) : 0;
    if (!clip) return false;
    const WuLookExtra *extra = wu_extra_of(cx->world->looks, player.look);
    if (clip == player.look->main && player.prefab->clips[clip - 1].loop && !(extra && extra->blend.count))
        return true;
    start_main(cx, player.look, clip, fade);
    return wu_listen_for_cues(cx->world, cx->self, player.look, true);
}

static bool read_blend(WuContext *cx, Player player, const WuBlendPoint *points, uint32_t count,
                       WuBlend *blend) {
    if (!points || !count || count > WU_MAX_BLEND_POINTS)
        return wu_report(cx, WU_ERROR_ARGUMENT, "a blend has from 1 to %d points", WU_MAX_BLEND_POINTS);
    for (uint32_t i = 0; i < count; i++) {
        if (!isfinite(points[i].at) || (i && points[i].at <= points[i - 1].at))
            return wu_report(cx, WU_ERROR_ARGUMENT, "a blend's points must be finite, and rise");
        blend->points[i] = points[i].at;
        blend->clips[i] = find_clip(cx, player, points[i].clip);
        if (!blend->clips[i]) return false;
    }
    blend->count = count;
    return true;
}

bool wu_play_blend(WuContext *cx, const WuBlendPoint *points, uint32_t count, float value, float fade) {
    Player player = player_of(cx, "wu_play_blend");
    WuBlend blend = {0};
    if (!player.look || !is_within(cx, "a fade", fade, WU_MAX_FADE) ||
        !read_blend(cx, player, points, count, &blend))
        return false;
    if (isnan(value)) return wu_report(cx, WU_ERROR_ARGUMENT, "a blend's value is NaN");
    WuLookExtra *extra = wu_extra_for(cx->world, cx->self, player.look);
    if (!extra) return false;
    blend.value = blend.target = wu_clamp(value, blend.points[0], blend.points[count - 1]);
    if (extra->blend.count == count && memcmp(extra->blend.clips, blend.clips, sizeof blend.clips) == 0) {
        wu_retime(cx->world, player.look, extra);
        if (fade > 0) blend.value = extra->blend.value;
        if (fade > 0)
            blend.rate = blend.target == extra->blend.target && extra->blend.rate > 0
                             ? extra->blend.rate
                             : fabsf(blend.target - blend.value) / fade;
    } else {
        WuEntityLook chosen = {0};
        wu_blend_choose_main(&chosen, &blend);
        start_main(cx, player.look, chosen.main, fade);
        wu_retime(cx->world, player.look, extra);
        extra->main_heard = extra->cycles;
    }
    extra->blend = blend;
    wu_blend_choose_main(player.look, &blend);
    return true;
}

static void release_layer(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)data;
    WuEntityLook *look = wu_look_find(world->looks, owner);
    if (!look || !look->layer) return;
    uint32_t played = (wu_own_moment(world, look) - look->layer_start) >> WU_MOMENT_SHIFT;
    /* One that was still fading in goes back from the share that it had. */
    uint32_t end = played + (played < look->layer_fade ? played : look->layer_fade);
    if (look->flags & WU_LOOK_LAYER_HELD || end < look->layer_end)
        look->layer_end = end < UINT16_MAX ? (uint16_t)end : 0;
    look->flags &= (uint8_t)~WU_LOOK_LAYER_HELD;
    if (look->extra) wu_extra_of(world->looks, look)->layer_heard = -1;
}

const WuNodeClass wu_layer_class = {.name = "animation layer", .release = release_layer};

bool wu_play_layer(WuContext *cx, const char *name, const char *part, float fade) {
    WuWorld *world = cx->world;
    Player player = player_of(cx, "wu_play_layer");
    uint8_t number =
        player.look && is_within(cx, "a fade", fade, WU_MAX_FADE) ? find_clip(cx, player, name) : 0;
    if (!number) return false;
    int joint = part ? wu_prefab_joint(player.prefab, part) : 0;
    if (joint < 0) return wu_report(cx, WU_ERROR_NAME, "%s has no part \"%s\"", address_of(cx, player), part);
    uint32_t replaced =
        wu_node_seek(world, wu_actor_find(world, cx->self)->first_node, world->looks->classes[WU_CLASS_LAYER]);
    if (replaced) wu_node_end(world, replaced);
    if (!wu_node_add(cx, world->looks->classes[WU_CLASS_LAYER], (WuNodeData){0})) return false;

    const WuClip *clip = &player.prefab->clips[number - 1];
    WuEntityLook *look = player.look;
    look->layer = number;
    look->layer_joint = (uint8_t)joint;
    look->layer_start = wu_own_moment(world, look);
    look->layer_fade = (uint8_t)wu_clock_ticks(fade);
    look->layer_end = (uint16_t)wu_min((float)(wu_clock_ticks(clip->length) + look->layer_fade), UINT16_MAX);
    if (clip->loop) look->flags |= WU_LOOK_LAYER_HELD;
    return wu_listen_for_cues(world, cx->self, look, false);
}

bool wu_set_clip_speed(WuContext *cx, float speed) {
    Player player = player_of(cx, "wu_set_clip_speed");
    if (!player.look || !is_within(cx, "a clip's speed", speed, WU_MAX_CLIP_SPEED)) return false;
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
    if (!look || !is_within(cx, "an animation's scale", scale, WU_MAX_CLIP_SPEED) ||
        !wu_extra_for(cx->world, cx->self, look) || !wu_set_scope_node(cx, WU_CLASS_ANIMATION_SCALE, data))
        return false;
    apply_scales(cx->world, cx->self, data);
    return true;
}

bool wu_has_clip(WuContext *cx, const char *name) {
    return wu_prefab_clip(player_of(cx, "wu_has_clip").prefab, name) != NULL;
}

float wu_clip_length(WuContext *cx, const char *name) {
    Player player = player_of(cx, "wu_clip_length");
    uint8_t clip = player.look ? find_clip(cx, player, name) : 0;
    return clip ? player.prefab->clips[clip - 1].length : 0;
}

const char *wu_clip_name(WuContext *cx) {
    Player player = player_of(cx, "wu_clip_name");
    return player.look && player.look->main ? player.prefab->clips[player.look->main - 1].name : "";
}

bool wu_clip_finished(WuContext *cx) {
    Player player = player_of(cx, "wu_clip_finished");
    if (!player.look || !player.look->main) return true;
    const WuClip *clip = &player.prefab->clips[player.look->main - 1];
    return !clip->loop && wu_main_cycles(cx->world, player.look, 0, 0) + WU_CLIP_SLACK / clip->length >= 1;
}
