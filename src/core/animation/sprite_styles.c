/* What a game sets for an entity's sprite: its flips, its turn and its layer. */
#include "animation/state.h"

#include "kernel/saved.h"

static WuSpriteStyle *style_for(WuWorld *world, WuEntity entity) {
    WuLooks *looks = world->looks;
    if (!wu_array_reserve(world->heap, &looks->sprites, world->actors->slots.capacity)) return NULL;
    if (looks->sprites.count <= entity.index) looks->sprites.count = entity.index + 1;
    WuSpriteStyle *style = &looks->sprites.items[entity.index];
    if (style->generation != entity.generation) *style = (WuSpriteStyle){.generation = entity.generation};
    return style;
}

bool wu_flip_sprite(WuContext *cx, bool sideways, bool upside_down) {
    WuSpriteStyle *style = wu_look_of_self(cx, "wu_flip_sprite") ? style_for(cx->world, cx->self) : NULL;
    if (style)
        style->flips =
            (uint8_t)((sideways ? WU_FLIPPED_SIDEWAYS : 0) | (upside_down ? WU_FLIPPED_UPSIDE_DOWN : 0));
    return style != NULL;
}

bool wu_turn_sprite(WuContext *cx, float radians) {
    return wu_look_of_self(cx, "wu_turn_sprite") &&
           wu_set_tilt(cx, cx->self, wu_local_pose(cx, cx->self).pitch, radians);
}

bool wu_set_sprite_layer(WuContext *cx, int layer) {
    if (layer < -WU_MAX_SPRITE_LAYER || layer > WU_MAX_SPRITE_LAYER)
        return wu_report(cx, WU_ERROR_ARGUMENT, "a sprite's layer is from -%d to %d", WU_MAX_SPRITE_LAYER,
                         WU_MAX_SPRITE_LAYER);
    WuSpriteStyle *style = wu_look_of_self(cx, "wu_set_sprite_layer") ? style_for(cx->world, cx->self) : NULL;
    if (!style) return false;
    style->layer = (int16_t)layer;
    style->has_layer = true;
    return true;
}

static bool is_in_use(const WuWorld *world, uint32_t index) {
    const WuSpriteStyle *style = &world->looks->sprites.items[index];
    return (style->has_layer || style->flips) && wu_actor_find(world, (WuEntity){index, style->generation});
}

void wu_sprite_styles_state(WuCoder *coder) {
    WuWorld *world = coder->world;
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->looks->sprites.count; i++) count += is_in_use(world, i);
    wu_code_within(coder, "count", count, 0, world->actors->slots.count);
    for (uint32_t index = 0; count && wu_code_ok(coder); count--, index++) {
        while (!wu_loading(coder) && !is_in_use(world, index)) index++;
        WuEntity entity = wu_loading(coder) ? (WuEntity){0} : wu_actor_at(world, index);
        wu_code_handle(coder, "entity", entity);
        WuSpriteStyle gone = {0}, *style = wu_actor_find(world, entity) ? style_for(world, entity) : &gone;
        if (!style) {
            wu_code_starve(coder);
            return;
        }
        wu_code_within(coder, "layer", style->layer, -WU_MAX_SPRITE_LAYER, WU_MAX_SPRITE_LAYER);
        wu_code(coder, "has a layer", style->has_layer);
        wu_code_within(coder, "flips", style->flips, 0, WU_FLIPPED_SIDEWAYS | WU_FLIPPED_UPSIDE_DOWN);
    }
}
