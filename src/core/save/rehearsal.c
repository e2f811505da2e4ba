/* A later build may have listeners, timers, tasks, tables and fields that the saved one lacked, and only its
 * show and enter hooks know of them. Running those hooks again would also do again all that they did before. So
 * they are rehearsed in a copy of the world, which is then thrown away, and only what is new is taken from it.
 */
#include "save/transfer.h"

#include "asset/asset.h"
#include "base/document.h"
#include "entity/entity.h"
#include "machine/machine.h"
#include "procedure/procedure.h"
#include <windup/form.h>
#include <windup/scope.h>

/* A struct as the hooks left it, for the fields that the save lacks. */
typedef struct Outcome {
    struct Outcome *next;
    const WuDataPlan *plan;
    WuEntity actor; /* Null for shared data. */
    void *data;
} Outcome;

static const void *copy_of(WuCoder *coder, const void *bytes, size_t size) {
    void *copy = bytes ? wu_code_allocate(coder, size, 1) : NULL;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

void wu_offer(WuCoder *coder, WuOffers *offers, uint32_t node) {
    const WuWorld *world = coder->world;
    const WuNode *at = wu_node_at(world, node);
    const WuNodeClass *node_class = world->nodes->classes[at->class_index];
    WuRecipe recipe = node_class->recipe ? node_class->recipe(world, node) : (WuRecipe){0};
    WuOffer *offer =
        recipe.hook || recipe.type || recipe.address ? wu_code_allocate(coder, 1, sizeof *offer) : NULL;
    if (!offer) return;
    recipe.bytes = copy_of(coder, recipe.bytes, recipe.size);
    recipe.address = copy_of(coder, recipe.address, recipe.address ? strlen(recipe.address) + 1 : 0);
    *offer = (WuOffer){NULL, wu_actor_at(world, wu_node_actor(world, node)), at->state, at->class_index,
                       .recipe = recipe};
    *(offers->last ? &offers->last->next : &offers->first) = offer;
    offers->last = offer;
}

static uint32_t last_of(const WuWorld *world, uint32_t node, uint32_t before) {
    while (node && wu_node_at(world, node)->next && wu_node_at(world, node)->next != before)
        node = wu_node_at(world, node)->next;
    return node == before ? 0 : node;
}

void wu_offer_since(WuCoder *coder, WuOffers *offers, uint32_t actor, uint32_t newest) {
    const WuWorld *world = coder->world;
    uint32_t node = last_of(world, world->actors->slots.items[actor].first_node, newest);
    for (; node; node = wu_node_at(world, node)->previous) wu_offer(coder, offers, node);
}

static bool is_alike(const WuRecipe *a, const WuRecipe *b) {
    bool same_address = !a->address || !b->address || strcmp(a->address, b->address) == 0;
    return a->hook == b->hook && a->type == b->type && (a->type || same_address) &&
           (a->ticks || a->key == b->key);
}

static bool is_there(const WuWorld *world, const WuOffer *offer) {
    uint32_t node = wu_node_first(world, offer->owner, offer->class_index);
    for (; node; node = wu_node_next(world, node)) {
        WuRecipe recipe = world->nodes->classes[offer->class_index]->recipe(world, node);
        if (wu_node_at(world, node)->state == offer->state && is_alike(&recipe, &offer->recipe)) return true;
    }
    return false;
}

/* Something of the same sort that this scope has lost, and that nothing has yet replaced. */
static WuOffer *find_loss(const WuMending *mending, const WuOffer *offer) {
    for (WuOffer *lost = mending->lost_by_actor ? mending->lost_by_actor[offer->owner.index] : NULL; lost;
         lost = lost->next)
        if (lost->state == offer->state && lost->class_index == offer->class_index && wu_is_null(lost->made) &&
            (lost->recipe.type == offer->recipe.type || !lost->recipe.type || !*lost->recipe.type->name))
            return lost;
    return NULL;
}

/* What the saved build knew of and the save lacks has run its course. So has a new timer that would have fired
 * by now, since it may be an old one under a new name. */
static bool is_wanted(const WuMending *mending, WuContext *cx, const WuRecipe *recipe, bool replaces) {
    const WuTransfer *transfer = mending->coder->transfer;
    const WuName *name = wu_name_of_hook(recipe->hook);
    if (recipe->hook && !name) return replaces;
    if (!name && !recipe->type) return transfer->other_build;
    bool is_new = wu_name_is_new(transfer, name ? name->name : recipe->type->name);
    if (name && recipe->type) is_new |= wu_name_is_new(transfer, recipe->type->name);
    bool is_over = recipe->ticks && recipe->period == 0 && !replaces && cx->state &&
                   wu_ticks(wu_time_in_state(cx)) >= recipe->ticks;
    return is_new && !is_over;
}

typedef struct Translation {
    WuContext *root;
    const WuDataPlan *plan; /* NULL if nothing in it was loaded. */
    const WuOffer *offers;  /* Its owner's, and those after them. */
} Translation;

/* A handle from another world is kept if it names the same thing here, or something that has been taken over.
 */
static void translate(void *user, WuFieldType type, size_t offset, WuEntity *handle) {
    const Translation *translation = user;
    if (translation->plan && translation->plan->sources[offset] != WU_FROM_HOOKS) return;
    const WuOffer *first = type == WU_FIELD_HANDLE ? translation->offers : NULL;
    for (const WuOffer *offer = first; offer && wu_same(offer->owner, first->owner); offer = offer->next) {
        if (wu_is_null(offer->made) || !wu_same(offer->recipe.handle, *handle)) continue;
        *handle = offer->made;
        return;
    }
    bool is_good = type == WU_FIELD_ENTITY
                       ? wu_alive(translation->root, *handle)
                       : wu_scope_alive(translation->root, (WuScope){handle->index, handle->generation});
    if (!is_good) *handle = (WuEntity){0};
}

static void take_offer(WuMending *mending, WuOffer *offer) {
    WuWorld *world = mending->coder->world;
    WuContext cx = wu_actor_context(world, offer->owner.index);
    if (!wu_actor_alive(world, offer->owner) || (offer->state && !wu_in_state(&cx, offer->state - 1))) return;
    cx.state = offer->state;
    WuOffer *lost = find_loss(mending, offer);
    if (!is_wanted(mending, &cx, &offer->recipe, lost != NULL) || is_there(world, offer)) return;
    WuRecipe recipe = offer->recipe;
    if (lost && lost->recipe.key == recipe.key && lost->recipe.ticks) recipe.ticks = lost->recipe.ticks;
    if (recipe.type && recipe.bytes && recipe.size == recipe.type->size)
        wu_visit_handles(recipe.type, (void *)recipe.bytes, translate, &(Translation){.root = &cx});
    offer->made = world->nodes->classes[offer->class_index]->make(&cx, &recipe);
    if (lost) lost->made = offer->owner;
}

/* Moves the losses into a list for each actor. */
static void index_losses(WuMending *mending) {
    if (mending->lost_by_actor || !mending->lost.first) return;
    mending->lost_by_actor =
        wu_code_allocate(mending->coder, mending->coder->world->actors->slots.count, sizeof(WuOffer *));
    for (WuOffer *lost = mending->lost.first, *next; lost && mending->lost_by_actor; lost = next) {
        next = lost->next;
        lost->next = mending->lost_by_actor[lost->owner.index];
        mending->lost_by_actor[lost->owner.index] = lost;
    }
}

void wu_take_offers(WuMending *mending, const WuOffers *offers) {
    index_losses(mending);
    for (WuOffer *offer = offers->first; offer && wu_code_ok(mending->coder); offer = offer->next)
        take_offer(mending, offer);
}

/* A node of the rehearsal's own marks where a hook's begin, since the hook may end any that was there. */
static void rehearse_hook(WuCoder *coder, WuOffers *offers, WuContext cx, WuHook *hook) {
    if (!hook || !wu_actor_alive(cx.world, cx.self)) return;
    WuScope mark = wu_scope_open(&cx);
    WuEntity self = cx.self;
    hook(&cx);
    if (!wu_is_null(mark)) wu_offer_since(coder, offers, self.index, mark.index);
}

static void rehearse_actor(WuCoder *coder, WuOffers *offers, uint32_t index) {
    WuContext cx = wu_actor_context(coder->world, index);
    const WuActor *slot = wu_actor_alive(coder->world, cx.self);
    if (!slot || !(slot->flags & WU_ACTOR_PLACED)) return;
    const WuStore *store = wu_actor_store(coder->world, slot);
    if (store->indirect) return; /* Its struct may be outside the world, where nothing can be undone. */
    if (store->role == WU_ROLE_ENTITY) rehearse_hook(coder, offers, cx, wu_store_kind(store)->show);
    if (store->role == WU_ROLE_FORM) rehearse_hook(coder, offers, cx, ((const WuFormType *)store->type)->open);
    uint8_t states[WU_MAX_STATES];
    for (uint32_t i = 0, count = wu_machine_active_states(coder->world, cx.self, states); i < count; i++) {
        cx.state = states[i];
        rehearse_hook(coder, offers, cx, store->machine->states[cx.state - 1].enter);
    }
}

static void note_outcome(WuCoder *coder, Outcome **outcomes, WuEntity actor, const WuType *type,
                         const void *data) {
    const WuDataPlan *plan = wu_loaded_plan(coder, type);
    void *copy = plan && plan->incomplete ? (void *)copy_of(coder, data, type->size) : NULL;
    Outcome *outcome = copy ? wu_code_allocate(coder, 1, sizeof *outcome) : NULL;
    if (!outcome) return;
    *outcome = (Outcome){*outcomes, plan, actor, copy};
    *outcomes = outcome;
}

typedef struct Rehearsal {
    WuOffers offers;
    const WuOffer **offers_by_actor;
    const Outcome *outcomes;
} Rehearsal;

static void rehearse_all(WuCoder *coder, void *user) {
    WuWorld *world = coder->world;
    Rehearsal *rehearsal = user;
    WuOffers *offers = &rehearsal->offers;
    uint32_t count = world->actors->slots.count;
    Outcome *outcomes = NULL;
    /* Procedures come first, since they share what the others read. */
    for (uint32_t turn = 1; turn < count; turn++) {
        uint32_t procedures = world->actors->procedures.index, index = turn == 1            ? procedures
                                                                       : turn == procedures ? 1
                                                                                            : turn;
        const WuOffer *before = offers->last;
        rehearse_actor(coder, offers, index);
        rehearsal->offers_by_actor[index] = before ? before->next : offers->first;
        WuContext cx = wu_actor_context(world, index);
        if (cx.type) note_outcome(coder, &outcomes, cx.self, cx.type, cx.data);
    }
    WuContext root = wu_root_context(world);
    for (uint32_t i = 0; i < world->procedures->shared.count; i++) {
        const WuShared *shared = world->procedures->shared.items[i];
        if (wu_find_shared_data(&root, shared->type) == shared + 1)
            note_outcome(coder, &outcomes, (WuEntity){0}, shared->type, shared + 1);
    }
    rehearsal->outcomes = outcomes;
}

/* The root's hooks can't be rehearsed, so its shared data has new fields as they are in the world being
 * replaced. */
static void add_root_outcomes(WuMending *mending, const Outcome **outcomes) {
    const WuWorld *world = mending->coder->world;
    Outcome *added = (Outcome *)*outcomes, *last = NULL;
    for (const WuOffer *offer = mending->root->first; offer; offer = offer->next)
        if (offer->class_index == world->procedures->shared_class)
            note_outcome(mending->coder, &last, (WuEntity){0}, offer->recipe.type, offer->recipe.bytes);
    while (added && added->next) added = added->next;
    if (added) added->next = last;
    else *outcomes = last;
}

void wu_in_a_copy(WuCoder *coder, void (*act)(WuCoder *coder, void *user), void *user) {
    WuWorld *world = coder->world;
    WuHeapImage image = {0};
    if (!wu_image_save(world->heap, &image)) {
        wu_code_starve(coder);
        return;
    }
    WuObserver observer = world->observer;
    world->observer = (WuObserver){0};
    act(coder, user);
    world->observer = observer;
    const WuCarriedAssets *assets = wu_assets_carry(world, coder->transfer->scratch);
    wu_image_restore(world->heap, &image);
    wu_image_free(world->heap, &image);
    if (!assets || !wu_assets_keep_numbers(world, assets)) wu_code_starve(coder);
}

void wu_rehearse(WuMending *mending) {
    WuCoder *coder = mending->coder;
    WuWorld *world = coder->world;
    const WuOffer **offers_by_actor =
        wu_code_allocate(coder, world->actors->slots.count, sizeof *offers_by_actor);
    if (!offers_by_actor) return;
    Rehearsal rehearsal = {.offers_by_actor = offers_by_actor};
    wu_in_a_copy(coder, rehearse_all, &rehearsal);
    wu_take_offers(mending, &rehearsal.offers);
    const Outcome *outcomes = rehearsal.outcomes;
    add_root_outcomes(mending, &outcomes);
    WuContext root = wu_root_context(world);
    for (; outcomes; outcomes = outcomes->next) {
        const WuType *type = outcomes->plan->type;
        bool is_shared = wu_is_null(outcomes->actor);
        void *data = is_shared ? wu_find_shared_data(&root, type) : wu_as(&root, outcomes->actor)->data;
        const WuOffer *own =
            offers_by_actor[is_shared ? world->actors->procedures.index : outcomes->actor.index];
        wu_visit_handles(type, outcomes->data, translate, &(Translation){&root, outcomes->plan, own});
        if (data) wu_plan_copy(outcomes->plan, WU_FROM_HOOKS, data, outcomes->data);
    }
}
