/* Parts that a scope hides or shows. Each call is a node that holds the part's name, so it outlives a reload
 * and works while the prefab loads. They are read only when the entity is drawn. */
#include "animation/state.h"

#include "kernel/saved.h"

typedef struct Switch {
    uint32_t serial;
    bool hides;
    char part[WU_PREFAB_NAME_SIZE];
} Switch;

static void release_switch(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    wu_cell_give(world->heap, data.cell, sizeof(Switch));
}

static void switch_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    Switch *own = wu_code_cell(coder, node, sizeof *own);
    if (!own) return;
    wu_code(coder, "serial", own->serial);
    wu_code(coder, "hides", own->hides);
    wu_code_text(coder, "part", own->part);
}

const WuNodeClass wu_hidden_part_class = {
    .name = "hidden part", .release = release_switch, .state = switch_state};

/* While the prefab loads there is nothing to check against. */
static bool has_part(WuContext *cx, const WuEntityLook *look, const char *part) {
    const WuPrefab *prefab = wu_known_prefab(cx->world->looks, look->asset);
    if (!prefab || wu_prefab_joint(prefab, part) >= 0) return true;
    const char *nearest = "";
    for (uint32_t i = 1; i < prefab->joint_count; i++)
        if (!nearest[0] || wu_name_distance(part, prefab->joints[i].name) < wu_name_distance(part, nearest))
            nearest = prefab->joints[i].name;
    return wu_report(cx, WU_ERROR_NAME, "%s has no part \"%s\"%s%s%s",
                     wu_asset_address(cx->world, (WuAsset){look->asset}), part,
                     nearest[0] ? "; the nearest is \"" : "", nearest, nearest[0] ? "\"" : "");
}

/* The scope's own for that part, made if need be. */
static Switch *switch_for(WuContext *cx, const char *part) {
    WuWorld *world = cx->world;
    uint8_t class_index = world->looks->classes[WU_CLASS_HIDDEN_PART];
    for (uint32_t at = wu_scope_look_node(cx, WU_CLASS_HIDDEN_PART); at; at = wu_node_at(world, at)->next) {
        const WuNode *node = wu_node_at(world, at);
        if (node->class_index == class_index && node->state == cx->state &&
            strcmp(((Switch *)node->data.cell)->part, part) == 0)
            return node->data.cell;
    }
    uint32_t added = wu_node_add_cell(cx, class_index, sizeof(Switch));
    return added ? wu_node_at(world, added)->data.cell : NULL;
}

static bool switch_part(WuContext *cx, const char *call, const char *part, bool hides) {
    WuEntityLook *look = wu_look_of_self(cx, call);
    if (!look) return false;
    if (!part || !part[0] || strlen(part) >= WU_PREFAB_NAME_SIZE)
        return wu_report(cx, WU_ERROR_ARGUMENT, "%s needs the name of a part", call);
    Switch *own = has_part(cx, look, part) ? switch_for(cx, part) : NULL;
    if (!own) return false;
    own->serial = ++cx->world->looks->serial;
    own->hides = hides;
    memcpy(own->part, part, strlen(part) + 1);
    look->flags |= WU_LOOK_STYLED;
    return true;
}

bool wu_hide_part(WuContext *cx, const char *part) { return switch_part(cx, "wu_hide_part", part, true); }
bool wu_show_part(WuContext *cx, const char *part) { return switch_part(cx, "wu_show_part", part, false); }

WuPartSet wu_toggled_parts(const WuWorld *world, uint32_t first_node, const WuPrefab *prefab) {
    WuPartSet toggled = {0};
    uint32_t newest[WU_MAX_JOINTS] = {0};
    uint8_t class_index = world->looks->classes[WU_CLASS_HIDDEN_PART];
    for (uint32_t at = first_node; at; at = wu_node_seek(world, wu_node_following(world, at), class_index)) {
        const Switch *own = wu_node_at(world, at)->data.cell;
        int first = wu_prefab_joint(prefab, own->part);
        for (uint32_t i = (uint32_t)first; first > 0 && i < prefab->joint_count && i < WU_MAX_JOINTS; i++) {
            if (own->serial < newest[i] ||
                (i > (uint32_t)first && strcmp(prefab->joints[i].name, own->part) != 0))
                continue;
            newest[i] = own->serial;
            toggled.bits[i / 64] &= ~((uint64_t)1 << i % 64);
            toggled.bits[i / 64] |= (uint64_t)(own->hides != prefab->joints[i].hidden) << i % 64;
        }
    }
    return toggled;
}

void wu_prefab_hidden_parts(const WuPrefab *prefab, const WuPartSet *toggled, bool *hidden) {
    for (uint32_t i = 0; i < prefab->joint_count && i < WU_MAX_JOINTS; i++)
        hidden[i] = prefab->joints[i].hidden != (toggled->bits[i / 64] >> i % 64 & 1) ||
                    (i && hidden[prefab->joints[i].parent]);
}
