/* Which player a scope belongs to. Each such scope has a node, whose data is the player and the next such node
 * of the same actor, so a look-up costs nothing for what else the actor owns. */
#include "input/state.h"

#include "kernel/saved.h"
#include <stdio.h>

enum { PLAYER, NEXT };

static uint32_t *first_of(const WuWorld *world, uint32_t actor) {
    return &world->input->first_claims.items[actor];
}

static bool link_claim(WuWorld *world, uint32_t actor, uint32_t node) {
    if (!wu_array_reserve(world->heap, &world->input->first_claims, actor + 1)) return false;
    wu_node_at(world, node)->data.ids[NEXT] = *first_of(world, actor);
    *first_of(world, actor) = node;
    return true;
}

/* The node has gone by now, and is the one in the chain that is no longer in use. */
static void release(WuWorld *world, WuEntity owner, WuNodeData data) {
    if (owner.index >= world->input->first_claims.capacity) return;
    uint32_t *link = first_of(world, owner.index);
    while (*link && wu_node_at(world, *link)->generation & 1) link = &wu_node_at(world, *link)->data.ids[NEXT];
    if (*link) *link = data.ids[NEXT];
}

static void describe(WuWorld *world, WuNodeData data, char *text, size_t size) {
    (void)world;
    snprintf(text, size, "%u", (unsigned)data.ids[PLAYER]);
}

static void claim_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    wu_code_within(coder, "player", wu_node_at(coder->world, node)->data.ids[PLAYER], WU_ANYONE,
                   WU_MAX_PLAYERS);
    if (wu_loading(coder) && !link_claim(coder->world, owner.index, node)) wu_code_starve(coder);
}

void wu_ownership_create(WuWorld *world) {
    /* It outlasts the rest of its scope, whose last hooks may ask for it. */
    static const WuNodeClass claim = {"player", release, describe, claim_state, .rank = 2};
    world->input->claim_class = wu_node_class(world, &claim);
}

void wu_input_nest_states(WuWorld *world, WuStateNesting *contains) { world->input->state_contains = contains; }

static uint32_t first_claim(const WuContext *cx) {
    return cx->self.index < cx->world->input->first_claims.capacity && wu_actor_find(cx->world, cx->self)
               ? *first_of(cx->world, cx->self.index)
               : 0;
}

/* The claim on one child scope, or with 0 on a state or the actor itself. */
static WuNode *claim_on(const WuContext *cx, uint32_t scope, uint8_t state) {
    for (uint32_t at = first_claim(cx); at; at = wu_node_at(cx->world, at)->data.ids[NEXT]) {
        WuNode *claim = wu_node_at(cx->world, at);
        if (scope ? !claim->top && claim->parent == scope : claim->top && claim->state == state) return claim;
    }
    return NULL;
}

int wu_player(WuContext *cx) {
    if (cx->player) return cx->player - 1;
    if (!first_claim(cx)) return WU_ANYONE;
    WuWorld *world = cx->world;
    const WuNode *innermost = NULL;
    uint32_t scope = cx->node && wu_node_at(world, cx->node)->generation == cx->node_generation ? cx->node : 0;
    for (; scope && !innermost; scope = wu_node_at(world, scope)->top ? 0 : wu_node_at(world, scope)->parent)
        innermost = claim_on(cx, scope, 0);
    if (innermost) return (int)innermost->data.ids[PLAYER];
    for (uint32_t at = first_claim(cx); at; at = wu_node_at(world, at)->data.ids[NEXT]) {
        const WuNode *claim = wu_node_at(world, at);
        if (claim->top && world->input->state_contains(world, cx->self, claim->state, cx->state) &&
            (!innermost || world->input->state_contains(world, cx->self, innermost->state, claim->state)))
            innermost = claim;
    }
    return innermost ? (int)innermost->data.ids[PLAYER] : WU_ANYONE;
}

static bool is_player(WuContext *cx, int player) {
    return (player >= WU_ANYONE && player <= WU_MAX_PLAYERS) ||
           wu_report(cx, WU_ERROR_ARGUMENT, "players are numbered from 1 to %d, and %d isn't one",
                     WU_MAX_PLAYERS, player);
}

bool wu_set_player(WuContext *cx, int player) {
    WuWorld *world = cx->world;
    if (!is_player(cx, player) ||
        !wu_array_reserve(world->heap, &world->input->first_claims, cx->self.index + 1))
        return false;
    bool has_ended = cx->node && wu_node_at(world, cx->node)->generation != cx->node_generation;
    WuNode *claim = has_ended ? NULL : claim_on(cx, cx->node, cx->state);
    if (claim) claim->data.ids[PLAYER] = (uint32_t)player;
    uint32_t node =
        claim ? 0 : wu_node_add(cx, world->input->claim_class, (WuNodeData){.ids = {(uint32_t)player}});
    return claim || (node && link_claim(world, cx->self.index, node));
}

WuContext *wu_context_of_player(WuContext *cx, int player, WuContext *storage) {
    *storage = is_player(cx, player) ? *cx : wu_void_context(cx->world);
    if (player >= WU_ANYONE && player <= WU_MAX_PLAYERS) storage->player = (uint8_t)(player + 1);
    return storage;
}

bool wu_pass_player_on(WuContext *from, WuEntity actor) {
    int player = wu_player(from);
    WuContext heir = wu_actor_context(from->world, actor.index);
    return player == WU_ANYONE || wu_set_player(&heir, player);
}
