/* The ownership tree, in the hash and in saves. It is written depth first and linked again as it is read, so no
 * file can give it a loop or a node with two parents. */
#include "kernel/saved.h"

typedef struct Tree {
    uint8_t classes[WU_MAX_NODE_CLASSES]; /* By the save's number: the present one plus one, or 0. */
    uint8_t class_count;
    uint32_t *actors, *last_children; /* By node. NULL unless it is loading. */
} Tree;

static uint32_t owner_of(const Tree *tree, uint32_t node) { return tree->actors ? tree->actors[node] : 0; }

static const char *id_of(const WuNodeClass *node_class) {
    return node_class->id ? node_class->id : node_class->name;
}

static void code_classes(WuCoder *coder, Tree *tree) {
    const WuNodes *nodes = coder->world->nodes;
    tree->class_count = nodes->class_count;
    if (wu_hashing(coder)) return;
    wu_code_within(coder, "class count", tree->class_count, 0, WU_MAX_NODE_CLASSES);
    for (uint8_t saved = 0; saved < tree->class_count; saved++) {
        const char *id =
            wu_code_string(coder, "classes", wu_loading(coder) ? NULL : id_of(nodes->classes[saved]));
        for (uint8_t now = 0; id && now < nodes->class_count; now++)
            if (strcmp(id_of(nodes->classes[now]), id) == 0) tree->classes[saved] = now + 1;
    }
}

static void link_last(WuWorld *world, Tree *tree, uint32_t index, uint32_t *last_top) {
    WuNode *node = wu_node_at(world, index);
    uint32_t *last = node->top ? last_top : &tree->last_children[node->parent];
    node->previous = *last;
    if (*last) wu_node_at(world, *last)->next = index;
    else if (node->top) world->actors->slots.items[node->parent].first_node = index;
    else wu_node_at(world, node->parent)->first_child = index;
    *last = index;
    world->nodes->live[node->class_index]++;
}

static void code_links(WuCoder *coder, Tree *tree, uint32_t actor, uint32_t index, uint32_t *last_top) {
    WuWorld *world = coder->world;
    WuNode *node = wu_node_at(world, index);
    uint32_t parent = node->top ? 0 : node->parent;
    if (!wu_code_require(coder, node->generation & 1 && !owner_of(tree, index),
                         "this node is free, or is owned twice"))
        return;
    wu_code_below(coder, "parent", parent, world->nodes->slots.count);
    if (!wu_code_require(coder, !parent || owner_of(tree, parent) == actor, "its parent is another's")) return;
    wu_code_below(coder, "class", node->class_index, tree->class_count);
    const WuStore *store = wu_actor_store(world, &world->actors->slots.items[actor]);
    bool has_state = parent || wu_code_state(coder, "state", store, &node->state);
    if (!tree->actors || !wu_code_require(coder, tree->classes[node->class_index], "its class is unknown"))
        return;
    node->class_index = tree->classes[node->class_index] - 1;
    node->top = !parent;
    node->parent = parent ? parent : actor;
    if (parent) node->state = wu_node_at(world, parent)->state;
    tree->actors[index] = actor;
    link_last(world, tree, index, last_top);
    if (!has_state || coder->actors->marks[actor] & WU_MARK_LOST) wu_node_lose(coder, index);
}

/* Its nodes, and then 0. */
static void code_tree(WuCoder *coder, Tree *tree, uint32_t actor) {
    const WuWorld *world = coder->world;
    uint32_t index = world->actors->slots.items[actor].first_node, last_top = 0;
    while (wu_code_below(coder, "node", index, world->nodes->slots.count)) {
        code_links(coder, tree, actor, index, &last_top);
        index = wu_loading(coder) ? 0 : wu_node_following(world, index);
    }
}

static void code_free_nodes(WuCoder *coder, Tree *tree) {
    WuNodes *nodes = coder->world->nodes;
    for (uint32_t *link = &nodes->first_free; wu_code_below(coder, "free", *link, nodes->slots.count);) {
        WuNode *node = &nodes->slots.items[*link];
        if (!wu_code_require(coder, !(node->generation & 1) && !owner_of(tree, *link), "this node is not free"))
            return;
        if (tree->actors) tree->actors[*link] = UINT32_MAX;
        link = &node->next;
    }
}

static bool make_room(WuCoder *coder, Tree *tree, uint32_t count) {
    WuNodes *nodes = coder->world->nodes;
    if (wu_code_ok(coder) && !wu_array_reserve(coder->world->heap, &nodes->slots, count)) wu_code_starve(coder);
    tree->actors = wu_code_allocate(coder, count, sizeof(uint32_t));
    tree->last_children = wu_code_allocate(coder, count, sizeof(uint32_t));
    uint8_t *marks = wu_code_allocate(coder, count, 1);
    coder->nodes = wu_code_allocate(coder, 1, sizeof *coder->nodes);
    if (!coder->nodes) return false;
    *coder->nodes = (WuLoadedNodes){marks, count};
    memset(nodes->slots.items, 0, count * sizeof(WuNode));
    nodes->slots.count = count;
    return true;
}

void wu_nodes_state(WuCoder *coder) {
    const WuWorld *world = coder->world;
    Tree tree = {0};
    code_classes(coder, &tree);
    uint32_t count = world->nodes->slots.count;
    wu_code_within(coder, "count", count, 1, WU_MOST_SAVED);
    if (wu_loading(coder) && !make_room(coder, &tree, count)) return;
    for (uint32_t index = 1; index < count && wu_code_ok(coder); index++)
        wu_code(coder, "generation", wu_node_at(world, index)->generation);
    for (uint32_t actor = 1; actor < world->actors->slots.count && wu_code_ok(coder); actor++)
        if (world->actors->slots.items[actor].generation & 1) code_tree(coder, &tree, actor);
    code_free_nodes(coder, &tree);
    for (uint32_t index = 1; wu_loading(coder) && index < count && wu_code_ok(coder); index++)
        if (wu_node_at(world, index)->generation & 1 && !owner_of(&tree, index))
            wu_code_fail(coder, "node %u has no owner", (unsigned)index);
}

/* Parents come before their children. */
void wu_owned_state(WuCoder *coder) {
    const WuWorld *world = coder->world;
    for (uint32_t actor = 1; actor < world->actors->slots.count; actor++) {
        uint32_t node = world->actors->slots.items[actor].first_node;
        for (; node && wu_code_ok(coder); node = wu_node_following(world, node)) {
            const WuNodeClass *node_class = world->nodes->classes[wu_node_at(world, node)->class_index];
            if (!node_class->state) continue;
            wu_code_enter(coder, id_of(node_class));
            node_class->state(coder, node, wu_actor_at(world, actor));
            wu_code_leave(coder);
        }
    }
}

bool wu_code_node(WuCoder *coder, const char *name, uint32_t *node, uint8_t class_index) {
    wu_code_below(coder, name, *node, coder->world->nodes->slots.count);
    if (!wu_loading(coder) || !wu_code_ok(coder)) return wu_code_ok(coder);
    const WuNode *named = wu_node_at(coder->world, *node);
    uint8_t *mark = &coder->nodes->marks[*node];
    if (!(named->generation & 1) || named->class_index != class_index || *mark & WU_MARK_CLAIMED)
        return wu_code_fail(coder, "node %u is no %s, or is named twice", (unsigned)*node,
                            coder->world->nodes->classes[class_index]->name);
    *mark |= WU_MARK_CLAIMED;
    return true;
}

void wu_nodes_check_claims(WuCoder *coder) {
    const WuNodes *nodes = coder->world->nodes;
    for (uint32_t index = 1; wu_loading(coder) && index < nodes->slots.count && wu_code_ok(coder); index++) {
        const WuNode *node = &nodes->slots.items[index];
        if (node->generation & 1 && nodes->classes[node->class_index]->listed &&
            !(coder->nodes->marks[index] & WU_MARK_CLAIMED))
            wu_code_fail(coder, "node %u is a %s that is listed nowhere", (unsigned)index,
                         nodes->classes[node->class_index]->name);
    }
}

void wu_node_lose(WuCoder *coder, uint32_t node) {
    if (wu_loading(coder)) coder->nodes->marks[node] |= WU_MARK_LOST;
}

void *wu_code_cell(WuCoder *coder, uint32_t node, size_t size) {
    WuNodeData *data = &wu_node_at(coder->world, node)->data;
    if (!wu_loading(coder)) return data->cell;
    if (wu_code_ok(coder)) data->cell = wu_cell_take(coder->world->heap, size);
    return wu_code_ok(coder) && (data->cell || wu_code_starve(coder)) ? data->cell : NULL;
}

const WuNodeClass *wu_node_parent_class(const WuWorld *world, uint32_t node) {
    const WuNode *at = wu_node_at(world, node);
    return at->top ? NULL : world->nodes->classes[wu_node_at(world, at->parent)->class_index];
}

static void do_nothing(void) {}

WuAnyHook *wu_code_node_hook(WuCoder *coder, uint32_t node, WuAnyHook *hook, const char *detail) {
    if (wu_hashing(coder)) return hook;
    const WuWorld *world = coder->world;
    hook = wu_code_hook(coder, "hook", hook, detail);
    if (!hook) wu_node_lose(coder, node);
    const WuLegendEntry *entry = hook ? wu_legend_entry(coder, WU_LEGEND_HOOKS, (uintptr_t)hook, NULL) : NULL;
    if (entry && !entry->name) {
        const WuStore *store = wu_actor_store(world, &world->actors->slots.items[wu_node_actor(world, node)]);
        uint8_t state = wu_node_at(world, node)->state;
        wu_code_complain(coder,
                         "a %s of %s%s%s has a hook with no name, so a load won't find it: pass the function "
                         "itself and not a pointer, or write WU_NAME_HOOK(function); after the function",
                         world->nodes->classes[wu_node_at(world, node)->class_index]->name,
                         *store->name ? store->name : "the root", state ? " in " : "",
                         state ? store->state_name(store, state) : "");
    }
    const char *needed = entry && entry->name ? entry->name->descriptor : NULL;
    const WuNodeClass *parent = wu_node_parent_class(world, node);
    if (needed)
        (void)wu_code_require(coder, parent && strcmp(id_of(parent), needed) == 0, "this hook can't run here");
    return hook ? hook : do_nothing;
}
