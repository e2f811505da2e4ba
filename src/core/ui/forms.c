/* A form's life: asked for, loaded, opened, closed. */
#include "ui/forms.h"
#include "input/input.h"

#include "asset/asset.h"
#include "kernel/node.h"
#include "kernel/queue.h"
#include "machine/machine.h"
#include "ui/state.h"
#include <stdio.h>

WU_DEFINE_EVENT(WuFormOpened, WU_FIELDS(WuFormOpened, layout));
WU_DEFINE_EVENT(WuFormFailed, WU_FIELDS(WuFormFailed, layout));

static WuEntity actor_of(WuForm form) { return (WuEntity){form.index, form.generation}; }
static WuForm handle_of(const WuOpenForm *form) {
    return form ? (WuForm){form->self.index, form->self.generation} : (WuForm){0};
}

WuOpenForm *wu_form_find(const WuWorld *world, WuEntity self) {
    for (uint32_t i = world->forms->order.count; i--;)
        if (wu_same(world->forms->order.items[i]->self, self)) return world->forms->order.items[i];
    return NULL;
}

static WuOpenForm *find_alive(const WuWorld *world, WuEntity self) {
    return wu_actor_alive(world, self) ? wu_form_find(world, self) : NULL;
}

void wu_form_call(WuWorld *world, WuEntity self, WuHook *hook) {
    if (!hook) return;
    WuContext cx = wu_actor_context(world, self.index);
    hook(&cx);
}

static void forget(WuWorld *world, WuOpenForm *form) {
    WuForms *forms = world->forms;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < forms->order.count; i++)
        if (forms->order.items[i] != form) forms->order.items[kept++] = forms->order.items[i];
    forms->order.count = kept;
    wu_tree_free(world->heap, &form->tree);
    wu_asset_release(world, form->layout);
    wu_cell_give(world->heap, form->starting_data, form->type->type.size);
    wu_cell_give(world->heap, form, sizeof *form);
}

static void finish_closing(WuWorld *world, const void *job) {
    WuEntity self = *(const WuEntity *)job;
    WuOpenForm *form = wu_form_find(world, self);
    if (form && form->opened) {
        form->opened = false;
        wu_trace(world, (WuTrace){.op = WU_TRACE_HIDE, .entity = self});
        wu_machine_end(world, self);
        wu_form_call(world, self, form->type->close);
    }
    wu_actor_destroy(world, self);
    if (form) forget(world, form);
    wu_forms_restack(world);
}

static bool close_form(WuWorld *world, WuEntity self) {
    static const WuJobClass closing = {.run = finish_closing};
    const WuOpenForm *form = find_alive(world, self);
    if (!form) return false;
    wu_queue_ending(world, self, &closing);
    world->forms->alive--;
    wu_node_end_handle(world, form->owner.index, form->owner.generation, world->forms->form_class);
    return true;
}

bool wu_close(WuContext *cx, WuForm form) { return close_form(cx->world, actor_of(form)); }

/* WuFormOpened and WuFormFailed are both just an address. */
static void announce(WuWorld *world, const WuOpenForm *form, const WuEventType *type) {
    char layout[WU_ADDRESS_SIZE] = {0};
    snprintf(layout, sizeof layout, "%s", wu_asset_address(world, form->layout));
    WuContext cx = wu_actor_context(world, form->self.index);
    wu_fire_event(&cx, type, layout);
}

static void begin(WuWorld *world, WuOpenForm *form) {
    WuEntity self = form->self;
    wu_cell_give(world->heap, form->starting_data, form->type->type.size);
    form->starting_data = NULL;
    form->opened = true;
    form->opened_at = world->clock->tick;
    announce(world, form, WU_INFO(WuFormOpened));
    wu_trace(world, (WuTrace){.op = WU_TRACE_SHOW, .entity = self});
    wu_form_call(world, self, form->type->open);
    wu_machine_begin(world, self, WU_NO_STATE);
    WuContext cx = wu_actor_context(world, self.index);
    if (wu_actor_alive(world, self)) {
        wu_form_mend_focus(&cx, form);
        wu_labels_check(&cx, form->tree.layout);
    }
    wu_forms_restack(world);
}

static void open_if_loaded(WuWorld *world, const void *job) {
    WuOpenForm *form = find_alive(world, *(const WuEntity *)job);
    if (!form || form->opened) return;
    WuAssetStatus status = form->layout.index ? wu_asset_status(world, form->layout) : WU_ASSET_READY;
    if (status == WU_ASSET_LOADING) return;
    WuContext cx = wu_actor_context(world, form->self.index);
    if (status == WU_ASSET_READY &&
        wu_tree_build(&cx, &form->tree, wu_asset_data(world, form->layout).layout) &&
        wu_actor_place(world, form->self, form->starting_data)) {
        begin(world, form);
    } else {
        announce(world, form, WU_INFO(WuFormFailed));
        close_form(world, form->self);
    }
}

static void on_asset(WuWorld *world, WuAsset asset) {
    if (wu_asset_type(world, asset) != WU_ASSET_LAYOUT) return;
    WuEntity handles[WU_MAX_FORMS];
    for (uint32_t i = wu_forms_top_down(world, handles); i--;) {
        WuOpenForm *form = find_alive(world, handles[i]);
        if (!form || form->layout.index != asset.index) continue;
        const WuLayout *layout = wu_asset_data(world, asset).layout;
        WuContext cx = wu_actor_context(world, form->self.index);
        if (!form->opened) open_if_loaded(world, &handles[i]);
        else if (layout != form->tree.layout) wu_tree_rebuild(&cx, &form->tree, layout);
        wu_queue_run_urgent(world);
    }
}

static const char *name_form(const WuWorld *world, const void *job) {
    const WuOpenForm *form = wu_form_find(world, *(const WuEntity *)job);
    return form ? form->type->type.name : "a form";
}

/* For each class whose job is a form's handle. */
static void code_job(WuCoder *coder, const WuJobClass *job_class, const void *job) {
    WuEntity form = job ? *(const WuEntity *)job : (WuEntity){0};
    wu_code_handle(coder, "form", form);
    wu_code_job(coder, job_class, &form, sizeof form, 0);
}

static const WuJobClass opening, refocusing;
static void opening_state(WuCoder *coder, const void *job) { code_job(coder, &opening, job); }
static void refocusing_state(WuCoder *coder, const void *job) { code_job(coder, &refocusing, job); }
static const WuJobClass opening = {open_if_loaded, name_form, opening_state, "opening"};

static bool queue_for(WuWorld *world, const WuOpenForm *form, const WuJobClass *job_class) {
    WuEntity *job = wu_queue_push(world, job_class, sizeof *job);
    if (job) *job = form->self;
    return job != NULL;
}

WuStore *wu_form_store(WuContext *cx, const WuFormType *type) {
    WuMap *stores = &cx->world->forms->stores;
    WuStore *store = wu_machine_store(cx, WU_ROLE_FORM, &type->type, &type->machine);
    return store && (wu_map_get(stores, type) || wu_map_add(cx->world->heap, stores, type, store->index + 1u))
               ? store
               : NULL;
}

static WuStore *store_for(WuContext *cx, const WuFormType *type) {
    uint32_t known = wu_map_get(&cx->world->forms->stores, type);
    return known ? cx->world->actors->stores.items[known - 1] : wu_form_store(cx, type);
}

/* A form in the order, with a handle and nothing else. */
static WuOpenForm *add_form(WuContext *cx, const WuFormType *type) {
    WuForms *forms = cx->world->forms;
    WuHeap *heap = cx->world->heap;
    int group = wu_form_group_index(cx, type->group);
    WuStore *store = group < 0 ? NULL : store_for(cx, type);
    if (!store || !wu_array_reserve(heap, &forms->order, forms->order.count + 1)) return NULL;
    WuOpenForm *form = wu_cell_take(heap, sizeof *form);
    WuEntity self = form ? wu_actor_create(cx, store) : (WuEntity){0};
    if (wu_is_null(self)) {
        wu_cell_give(heap, form, sizeof *form);
        return NULL;
    }
    *form = (WuOpenForm){.type = type, .self = self, .request = ++forms->requests, .group = (uint8_t)group};
    forms->order.items[forms->order.count++] = form;
    forms->alive++;
    wu_forms_sort(forms);
    return form;
}

static bool prepare(WuContext *cx, WuOpenForm *form, const WuOpen *open) {
    WuWorld *world = cx->world;
    uint32_t node = wu_node_add(cx, world->forms->form_class, (WuNodeData){.entity = form->self});
    if (!node || !wu_pass_player_on(cx, form->self)) return false;
    form->owner = WU_NODE_HANDLE(WuScope, world, node);
    if (open->data) {
        form->starting_data = wu_cell_take(world->heap, form->type->type.size);
        if (!form->starting_data) return false;
        memcpy(form->starting_data, open->data, form->type->type.size);
    }
    const char *address = open->layout ? open->layout : form->type->layout;
    if (address) form->layout = wu_asset_intern(cx, WU_ASSET_LAYOUT, address, NULL);
    if (address && !form->layout.index) return false;
    wu_asset_acquire(world, form->layout);
    return queue_for(world, form, &opening);
}

/* Each player can have one of a type. With `loosely`, a player finds anyone's too, and anyone finds any. */
static WuForm find_form(WuContext *cx, const WuFormType *type, bool loosely) {
    int wanted = wu_player(cx);
    for (uint32_t i = cx->world->forms->order.count; i--;) {
        const WuOpenForm *form = cx->world->forms->order.items[i];
        if (form->type != type || !wu_actor_alive(cx->world, form->self)) continue;
        int player = wu_form_player(cx->world, form);
        if (player == wanted || (loosely && (!player || !wanted))) return handle_of(form);
    }
    return (WuForm){0};
}

WuForm wu_open_form(WuContext *cx, const WuFormType *type, const WuOpen *open) {
    if (!type) {
        wu_report(cx, WU_ERROR_ARGUMENT, "wu_open was given no form");
        return (WuForm){0};
    }
    if (!wu_actor_find(cx->world, cx->self)) return (WuForm){0};
    WuForm existing = type->multiple ? (WuForm){0} : find_form(cx, type, false);
    if (wu_refocus(cx, existing)) return existing;
    if (cx->world->forms->alive == WU_MAX_FORMS) {
        wu_report(cx, WU_ERROR_LIMIT, "more than %d forms at once", WU_MAX_FORMS);
        return (WuForm){0};
    }
    if (type->modal && !cx->world->clock->paused && !wu_form_with_keys(cx->world, wu_player(cx)))
        wu_input_guard_menu(cx);
    WuOpenForm *form = add_form(cx, type);
    if (!form || prepare(cx, form, open ? open : &(WuOpen){0})) return handle_of(form);
    close_form(cx->world, form->self);
    return (WuForm){0};
}

static void finish_refocus(WuWorld *world, const void *job) {
    WuEntity self = *(const WuEntity *)job;
    wu_forms_restack(world);
    const WuOpenForm *form = find_alive(world, self);
    if (form && form->opened) wu_form_call(world, self, form->type->refocus);
}

static const WuJobClass refocusing = {finish_refocus, name_form, refocusing_state, "refocusing"};

bool wu_refocus(WuContext *cx, WuForm form) {
    WuOpenForm *found = find_alive(cx->world, actor_of(form));
    if (!found) return false;
    found->request = ++cx->world->forms->requests;
    wu_forms_sort(cx->world->forms);
    if (found->opened) queue_for(cx->world, found, &refocusing);
    return true;
}

WuForm wu_this_form(WuContext *cx) { return handle_of(wu_form_find(cx->world, cx->self)); }

WuForm wu_find_form_of(WuContext *cx, const WuFormType *type) { return find_form(cx, type, true); }

bool wu_is_open(WuContext *cx, WuForm form) {
    const WuOpenForm *found = find_alive(cx->world, actor_of(form));
    return found && found->opened;
}

WuContext *wu_context_of_form(WuContext *cx, WuForm form, WuContext *storage) {
    WuWorld *world = cx->world;
    *storage = find_alive(world, actor_of(form)) ? wu_actor_context(world, form.index) : wu_void_context(world);
    return storage;
}

float wu_time_open(WuContext *cx) {
    const WuOpenForm *form = wu_form_of(cx);
    return form && form->opened ? (float)(cx->world->clock->tick - form->opened_at) * WU_TICK_SECONDS : 0;
}

WuAsset wu_form_layout(const WuWorld *world, WuEntity self) {
    const WuOpenForm *form = wu_form_find(world, self);
    return form ? form->layout : (WuAsset){0};
}

static void release_owned(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    close_form(world, data.entity);
}

static void describe_owned(WuWorld *world, WuNodeData data, char *text, size_t size) {
    snprintf(text, size, "%s", name_form(world, &data.entity));
}

static WuRecipe recipe_of(const WuWorld *world, uint32_t node) {
    const WuOpenForm *form = wu_form_find(world, wu_node_at(world, node)->data.entity);
    if (!form) return (WuRecipe){0};
    return (WuRecipe){.type = &form->type->type,
                      .address = form->layout.index ? wu_asset_address(world, form->layout) : NULL,
                      .bytes = form->starting_data,
                      .size = form->type->type.size,
                      .handle = form->self};
}

static WuEntity make(WuContext *cx, const WuRecipe *recipe) {
    return actor_of(
        wu_open_form(cx, (const WuFormType *)recipe->type, &(WuOpen){recipe->bytes, recipe->address}));
}

bool wu_forms_create(WuWorld *world) {
    static const WuNodeClass owned = {.name = "form",
                                      .release = release_owned,
                                      .describe = describe_owned,
                                      .listed = true,
                                      .recipe = recipe_of,
                                      .make = make};
    WuForms *forms = world->forms = wu_heap_allocate(world->heap, sizeof *forms, WU_BLOCK_STATE);
    if (!forms) return false;
    forms->form_class = wu_node_class(world, &owned);
    forms->groups[forms->group_count++].name = "";
    wu_job_class(world, &opening);
    wu_job_class(world, &refocusing);
    wu_job_class(world, &wu_restacking);
    wu_uses_create(world);
    wu_text_create(world);
    wu_assets_watch(world, on_asset);
    return true;
}

void wu_forms_shut_down(WuWorld *world) {
    WuEntity handles[WU_MAX_FORMS];
    for (uint32_t i = 0, count = wu_forms_top_down(world, handles); i < count; i++)
        close_form(world, handles[i]);
}
