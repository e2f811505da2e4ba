/* The one order of forms, and what follows from it: who is covered, who is paused, who updates first. */
#include "input/input.h"
#include "kernel/queue.h"
#include "ui/forms.h"
#include "ui/text_field.h"

int wu_form_group_index(WuContext *cx, const char *name) {
    WuForms *forms = cx->world->forms;
    for (int i = 0; i < forms->group_count; i++)
        if (strcmp(forms->groups[i].name, name ? name : "") == 0) return i;
    if (forms->group_count == WU_MAX_FORM_GROUPS) {
        wu_report(cx, WU_ERROR_LIMIT, "a world holds %d groups of forms at most", WU_MAX_FORM_GROUPS);
        return -1;
    }
    forms->groups[forms->group_count].name = name;
    return forms->group_count++;
}

static bool lies_above(const WuForms *forms, const WuOpenForm *a, const WuOpenForm *b) {
    int depth_a = forms->groups[a->group].depth, depth_b = forms->groups[b->group].depth;
    return depth_a != depth_b ? depth_a > depth_b : a->request > b->request;
}

void wu_forms_sort(WuForms *forms) {
    WuOpenForm **order = forms->order.items;
    for (uint32_t i = 1; i < forms->order.count; i++) {
        WuOpenForm *form = order[i];
        uint32_t place = i;
        for (; place && lies_above(forms, order[place - 1], form); place--) order[place] = order[place - 1];
        order[place] = form;
    }
}

static void run_restack(WuWorld *world, const void *job) {
    (void)job;
    wu_forms_restack(world);
}

static const char *name_restack(const WuWorld *world, const void *job) {
    (void)world, (void)job;
    return "wu_form_group";
}

static void restack_state(WuCoder *coder, const void *job) { wu_code_job(coder, &wu_restacking, job, 0, 0); }

const WuJobClass wu_restacking = {run_restack, name_restack, restack_state, "restacking"};

bool wu_form_group(WuContext *cx, const char *group, int depth) {
    WuForms *forms = cx->world->forms;
    int index = wu_form_group_index(cx, group);
    if (index < 0) return false;
    forms->groups[index].depth = depth;
    wu_forms_sort(forms);
    if (forms->alive) wu_queue_push(cx->world, &wu_restacking, 0);
    return true;
}

uint32_t wu_forms_top_down(const WuWorld *world, WuEntity handles[WU_MAX_FORMS]) {
    uint32_t count = 0;
    for (uint32_t i = world->forms->order.count; i--;) {
        WuEntity self = world->forms->order.items[i]->self;
        if (wu_actor_alive(world, self)) handles[count++] = self;
    }
    return count;
}

static WuOpenForm *find_open(const WuWorld *world, WuEntity self) {
    WuOpenForm *form = wu_form_find(world, self);
    return form && wu_form_is_open(world, form) ? form : NULL;
}

typedef struct Standing {
    WuEntity form;
    bool covered, paused;
} Standing;

static void tell(WuWorld *world, Standing now) {
    WuOpenForm *form = find_open(world, now.form);
    if (!form) return;
    const WuFormType *type = form->type;
    WuHook *hooks[] = {now.covered && !form->covered ? type->cover : NULL,
                       now.paused == form->paused ? NULL : (now.paused ? type->pause : type->resume),
                       !now.covered && form->covered ? type->reveal : NULL};
    form->covered = now.covered;
    form->paused = now.paused;
    for (size_t i = 0; i < WU_COUNT(hooks) && wu_actor_alive(world, now.form); i++)
        wu_form_call(world, now.form, hooks[i]);
}

/* One pass: a hook that changes the order queues another, so two forms can't fight here for ever. A player's
 * form covers and pauses only that player's. */
void wu_forms_restack(WuWorld *world) {
    Standing changes[WU_MAX_FORMS];
    uint32_t count = 0, covered_groups[1 + WU_MAX_PLAYERS] = {0};
    bool paused[1 + WU_MAX_PLAYERS] = {0};
    for (uint32_t i = world->forms->order.count; i-- && !world->actors->shutting_down;) {
        const WuOpenForm *form = world->forms->order.items[i];
        if (!wu_form_is_open(world, form)) continue;
        int player = wu_form_player(world, form);
        Standing now = {form->self, (covered_groups[WU_ANYONE] | covered_groups[player]) >> form->group & 1,
                        paused[WU_ANYONE] || paused[player]};
        if (now.covered != form->covered || now.paused != form->paused) changes[count++] = now;
        covered_groups[player] |= form->type->modal ? UINT32_MAX : 1u << form->group;
        paused[player] |= form->type->pauses_below;
    }
    for (uint32_t i = 0; i < count; i++) tell(world, changes[i]);
}

int wu_form_player(WuWorld *world, const WuOpenForm *form) {
    WuContext cx = wu_actor_context(world, form->self.index);
    return wu_player(&cx);
}

WuOpenForm *wu_form_with_keys(WuWorld *world, int player) {
    for (uint32_t i = world->forms->order.count; i--;) {
        WuOpenForm *form = world->forms->order.items[i];
        if (!wu_form_is_open(world, form) || form->paused || !(form->type->modal || form->type->navigable))
            continue;
        int own = wu_form_player(world, form);
        if (own == player || own == WU_ANYONE) return form;
    }
    return NULL;
}

bool wu_form_has_keys(WuWorld *world, const WuOpenForm *form) {
    return form == wu_form_with_keys(world, wu_form_player(world, form));
}

void wu_forms_step(WuWorld *world) {
    if (!wu_is_null(world->forms->typing.form)) wu_typing_take_edit(world);
    if (!world->forms->alive && !wu_input_was_given(world)) {
        wu_input_set_over_ui(world, false);
        return;
    }
    wu_forms_take_pointer(world);
    if (!world->forms->alive) return;
    wu_typing_take_keys(world);
    wu_forms_take_keys(world);
    wu_typing_follow_focus(world);
    wu_queue_settle(world);

    WuEntity handles[WU_MAX_FORMS];
    for (uint32_t i = 0, count = wu_forms_top_down(world, handles); i < count; i++) {
        const WuOpenForm *form = find_open(world, handles[i]);
        if (form && !form->paused) wu_form_call(world, form->self, form->type->update);
    }
}

void wu_forms_end_tick(WuWorld *world) {
    for (uint32_t i = 0; i < world->forms->order.count; i++) {
        WuOpenForm *form = world->forms->order.items[i];
        if (!wu_form_is_open(world, form) || !form->tree.root) continue;
        WuContext cx = wu_actor_context(world, form->self.index);
        wu_sweep_followers(world, &form->tree, form->tree.root);
        wu_form_glide(&cx, form);
    }
}
