/* An entity's tint, opacity, flash, stretch and pin. The first two and the last are nodes, which are read only
 * when the entity is drawn, so their ending needs no work. */
#include "animation/state.h"

#include "kernel/saved.h"

typedef struct Pin {
    uint32_t serial;
    char part[WU_PREFAB_NAME_SIZE];
} Pin;

static void release_pin(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    wu_cell_give(world->heap, data.cell, sizeof(Pin));
}

static void tint_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    wu_code(coder, "color", wu_node_at(coder->world, node)->data.ids[0]);
    wu_code(coder, "serial", wu_node_at(coder->world, node)->data.ids[1]);
}

static void opacity_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    wu_code_float(coder, "opacity", wu_node_at(coder->world, node)->data.numbers[0], 0, 1);
}

static void pin_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    Pin *pin = wu_code_cell(coder, node, sizeof *pin);
    if (!pin) return;
    wu_code(coder, "serial", pin->serial);
    wu_code_text(coder, "part", pin->part);
}

const WuNodeClass wu_tint_class = {.name = "tint", .state = tint_state};
const WuNodeClass wu_opacity_class = {.name = "opacity", .state = opacity_state};
const WuNodeClass wu_pin_class = {.name = "pin", .release = release_pin, .state = pin_state};

static uint32_t packed(float share, int shift) { return (uint32_t)wu_share_byte(share) << shift; }

static bool set_style(WuContext *cx, const char *call, bool finite, WuLookClass kind, WuNodeData data) {
    WuEntityLook *look = wu_look_of_self(cx, call);
    if (!look) return false;
    if (!finite) return wu_report(cx, WU_ERROR_ARGUMENT, "%s was given a number that isn't finite", call);
    look->flags |= WU_LOOK_STYLED;
    return wu_set_scope_node(cx, kind, data);
}

bool wu_tint(WuContext *cx, WuColor color) {
    uint32_t bits = packed(color.a, 24) | packed(color.r, 16) | packed(color.g, 8) | packed(color.b, 0);
    return set_style(cx, "wu_tint", wu_is_finite_color(color), WU_CLASS_TINT,
                     (WuNodeData){.ids = {bits, ++cx->world->looks->serial}});
}

bool wu_opacity(WuContext *cx, float opacity) {
    return set_style(cx, "wu_opacity", isfinite(opacity), WU_CLASS_OPACITY,
                     (WuNodeData){.numbers = {wu_clamp(opacity, 0, 1)}});
}

bool wu_flash(WuContext *cx) {
    WuEntityLook *look = wu_look_of_self(cx, "wu_flash");
    if (!look) return false;
    look->flashed = wu_moment(cx->world);
    look->flags |= WU_LOOK_FLASHED;
    return true;
}

bool wu_see_through(WuContext *cx) {
    WuEntityLook *look = wu_look_of_self(cx, "wu_see_through");
    if (look) look->flags |= WU_LOOK_SEE_THROUGH;
    return look != NULL;
}

bool wu_stretch(WuContext *cx, WuVec3 scale) {
    WuEntityLook *look = wu_look_of_self(cx, "wu_stretch");
    if (!look) return false;
    if (!wu_is_finite_vector(scale) || scale.x < 0 || scale.y < 0 || scale.z < 0)
        return wu_report(cx, WU_ERROR_ARGUMENT, "a stretch must be finite, and not negative");
    WuLookExtra *extra = wu_extra_for(cx->world, cx->self, look);
    if (extra) extra->stretch = scale;
    return extra != NULL;
}

/* While the parent loads there is nothing to check against. */
static bool parent_has(WuContext *cx, const char *part) {
    const WuWorld *world = cx->world;
    const WuEntityLook *parent =
        wu_look_find(world->looks, wu_actor_at(world, wu_space_parent(world, cx->self.index)));
    const WuPrefab *prefab = parent ? wu_known_prefab(world->looks, parent->asset) : NULL;
    return !prefab || wu_prefab_joint(prefab, part) >= 0 ||
           wu_report(cx, WU_ERROR_NAME, "%s has no part \"%s\"",
                     wu_asset_address(world, (WuAsset){parent->asset}), part);
}

bool wu_pin(WuContext *cx, const char *part) {
    WuWorld *world = cx->world;
    WuEntityLook *look = wu_look_of_self(cx, "wu_pin");
    if (!look) return false;
    if (!part || strlen(part) >= WU_PREFAB_NAME_SIZE)
        return wu_report(cx, WU_ERROR_ARGUMENT, "wu_pin needs the name of a part");
    if (!parent_has(cx, part)) return false;
    uint32_t replaced = wu_scope_look_node(cx, WU_CLASS_PIN);
    if (replaced) wu_node_end(world, replaced);
    uint32_t node = wu_node_add_cell(cx, world->looks->classes[WU_CLASS_PIN], sizeof(Pin));
    if (!node) return false;
    Pin *pin = wu_node_at(world, node)->data.cell;
    pin->serial = ++world->looks->serial;
    memcpy(pin->part, part, strlen(part) + 1);
    look->flags |= WU_LOOK_STYLED;
    return true;
}

const char *wu_look_style(const WuWorld *world, uint32_t index, WuDrawable *drawable) {
    const uint8_t *classes = world->looks->classes;
    const Pin *pin = NULL;
    uint32_t newest_tint = 0, first_part = 0;
    for (uint32_t at = world->actors->slots.items[index].first_node; at; at = wu_node_following(world, at)) {
        const WuNode *node = wu_node_at(world, at);
        if (node->class_index == classes[WU_CLASS_OPACITY]) {
            drawable->opacity *= node->data.numbers[0];
        } else if (node->class_index == classes[WU_CLASS_TINT] && node->data.ids[1] >= newest_tint) {
            newest_tint = node->data.ids[1];
            drawable->tint = wu_rgb(node->data.ids[0]);
            drawable->tint.a = (float)(node->data.ids[0] >> 24) / 255;
        } else if (node->class_index == classes[WU_CLASS_PIN]) {
            const Pin *other = node->data.cell;
            if (!pin || other->serial > pin->serial) pin = other;
        } else if (node->class_index == classes[WU_CLASS_HIDDEN_PART] && !first_part) {
            first_part = at;
        }
    }
    if (first_part) drawable->toggled = wu_toggled_parts(world, first_part, drawable->prefab);
    return pin ? pin->part : NULL;
}

WuColor wu_shown_tint(const WuWorld *world, WuEntity entity) {
    WuDrawable drawable = {0};
    wu_look_style(world, entity.index, &drawable);
    return drawable.tint;
}

float wu_scope_opacity(const WuContext *cx) {
    uint32_t node = wu_scope_look_node(cx, WU_CLASS_OPACITY);
    return node ? wu_node_at(cx->world, node)->data.numbers[0] : 1;
}
