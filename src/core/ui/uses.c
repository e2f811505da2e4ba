/* What the player does to controls, and the hooks that hear of it. */
#include "event/event.h"
#include "kernel/queue.h"
#include "kernel/saved.h"
#include "ui/text_field.h"
#include <windup/input.h>

#define SLIDER_STEPS 20.0f

WU_DEFINE_EVENT(WuWidgetTouched, WU_FIELDS(WuWidgetTouched, touch));

/* The cell of a node under the form. It has one of the two hooks, or an event to fire. */
typedef struct Binding {
    WuWidgetPath path;
    WuUseHook *use;
    WuHook *cancel;
    const WuEventType *event_type;
    _Alignas(16) char event[];
} Binding;

typedef struct Call {
    WuScope node;
    uint8_t class_index;
    WuUse use;
} Call;

static size_t size_of(const Binding *binding) {
    return sizeof *binding + (binding->event_type ? binding->event_type->type.size : 0);
}

static void release_binding(WuWorld *world, WuEntity owner, WuNodeData data) {
    (void)owner;
    wu_cell_give(world->heap, data.cell, size_of(data.cell));
}

static void binding_state(WuCoder *coder, uint32_t node, WuEntity owner) {
    (void)owner;
    const WuNode *at = wu_node_at(coder->world, node);
    Binding coded = at->data.cell ? *(const Binding *)at->data.cell : (Binding){0};
    bool fires = coded.event_type != NULL;
    wu_code(coder, "path", coded.path);
    if (wu_code(coder, "fires", fires)) coded.event_type = wu_code_event_type(coder, coded.event_type);
    else if (at->class_index == coder->world->forms->use_class)
        coded.use = (WuUseHook *)wu_code_node_hook(coder, node, (WuAnyHook *)coded.use, "WuUse");
    else coded.cancel = (WuHook *)wu_code_node_hook(coder, node, (WuAnyHook *)coded.cancel, NULL);
    Binding *binding = wu_code_cell(coder, node, size_of(&coded));
    if (!binding) return;
    *binding = coded;
    wu_code_event(coder, coded.event_type, binding->event);
    if (coded.event_type == &wu_lost_event) wu_node_lose(coder, node);
}

static WuRecipe recipe_of(const WuWorld *world, uint32_t node) {
    const Binding *binding = wu_node_at(world, node)->data.cell;
    const WuType *type = binding->event_type ? &binding->event_type->type : NULL;
    return (WuRecipe){binding->use ? (WuAnyHook *)binding->use : (WuAnyHook *)binding->cancel, type,
                      .bytes = type ? binding->event : NULL, .size = type ? type->size : 0,
                      .key = binding->path};
}

static bool add_binding(WuContext *cx, uint8_t class_index, const Binding *binding, const void *event);

static WuEntity make_use(WuContext *cx, const WuRecipe *recipe) {
    Binding binding = {recipe->key, (WuUseHook *)recipe->hook, NULL, (const WuEventType *)recipe->type};
    add_binding(cx, cx->world->forms->use_class, &binding, recipe->bytes);
    return (WuEntity){0};
}

static WuEntity make_cancel(WuContext *cx, const WuRecipe *recipe) {
    add_binding(cx, cx->world->forms->cancel_class, &(Binding){.cancel = (WuHook *)recipe->hook}, NULL);
    return (WuEntity){0};
}

static const WuJobClass calling;

void wu_uses_create(WuWorld *world) {
    static const WuNodeClass use = {"use hook", release_binding, .state = binding_state, .recipe = recipe_of,
                                    .make = make_use};
    static const WuNodeClass cancel = {"cancel hook", release_binding, .state = binding_state,
                                       .recipe = recipe_of, .make = make_cancel};
    world->forms->use_class = wu_node_class(world, &use);
    world->forms->cancel_class = wu_node_class(world, &cancel);
    wu_job_class(world, &calling);
}

static bool add_binding(WuContext *cx, uint8_t class_index, const Binding *binding, const void *event) {
    if (!binding->use && !binding->cancel && !(binding->event_type && event))
        return wu_report(cx, WU_ERROR_ARGUMENT, "a form's hook or event can't be NULL");
    uint32_t node = wu_node_add_cell(cx, class_index, size_of(binding));
    if (!node) return false;
    Binding *cell = wu_node_at(cx->world, node)->data.cell;
    *cell = *binding;
    if (event) memcpy(cell->event, event, size_of(binding) - sizeof *binding);
    return true;
}

static bool bind_use(WuContext *cx, const char *path, Binding *binding, const void *event) {
    WuOpenForm *form = wu_form_of(cx);
    bool exists = wu_form_widget(cx, form, path) != NULL;
    if (!form || !path) return false;
    /* Bound even if it doesn't exist: the widget may come with the next edit of the layout. */
    binding->path = wu_path(path);
    return add_binding(cx, cx->world->forms->use_class, binding, event) && exists;
}

bool(wu_on_use)(WuContext *cx, const char *path, WuUseHook *hook) {
    return bind_use(cx, path, &(Binding){.use = hook}, NULL);
}

bool wu_fire_event_on_use(WuContext *cx, const char *path, const WuEventType *type, const void *event) {
    return bind_use(cx, path, &(Binding){.event_type = type}, event);
}

bool(wu_on_cancel)(WuContext *cx, WuHook *hook) {
    return wu_form_of(cx) && add_binding(cx, cx->world->forms->cancel_class, &(Binding){.cancel = hook}, NULL);
}

static void run_call(WuWorld *world, const void *job) {
    const Call *call = job;
    const WuNode *node = wu_node_find(world, call->node.index, call->node.generation, call->class_index);
    WuContext cx;
    if (!node || !wu_node_context(world, call->node.index, &cx)) return;
    const Binding *binding = node->data.cell;
    if (binding->use) binding->use(&cx, &call->use);
    else if (binding->cancel) binding->cancel(&cx);
    else wu_fire_event(&cx, binding->event_type, binding->event);
}

static const char *name_call(const WuWorld *world, const void *job) {
    (void)world, (void)job;
    return "a widget's hook";
}

static void call_state(WuCoder *coder, const void *job) {
    const WuForms *forms = coder->world->forms;
    Call call = job ? *(const Call *)job : (Call){0};
    bool is_use = call.class_index == forms->use_class;
    call.class_index = wu_code(coder, "is a use", is_use) ? forms->use_class : forms->cancel_class;
    wu_code_handle(coder, "node", call.node);
    wu_code(coder, "item", call.use.item);
    wu_code_finite(coder, "value", call.use.value);
    const char *name = wu_code_string(coder, "name", call.use.name);
    if (!job) call.use.name = wu_code_lasting(coder, name);
    wu_code_job(coder, &calling, &call, sizeof call, 0);
}

static const WuJobClass calling = {run_call, name_call, call_state, "use"};

static void queue_call(WuWorld *world, uint32_t node, WuUse use) {
    Call *call = wu_queue_push(world, &calling, sizeof *call);
    if (call) *call = (Call){WU_NODE_HANDLE(WuScope, world, node), wu_node_at(world, node)->class_index, use};
}

/* The form's next node of a class after `node`, or with 0 its first. Newer ones come first. */
static uint32_t next_binding(WuContext *cx, uint32_t node, uint8_t class_index) {
    node = node ? wu_node_following(cx->world, node) : wu_actor_find(cx->world, cx->self)->first_node;
    return wu_node_seek(cx->world, node, class_index);
}

void wu_tell_of_use(WuContext *cx, WuWidget *control) {
    WuUse use = {control->spec->name ? control->spec->name : "", wu_widget_item(control), control->value};
    wu_fire(cx, WuWidgetTouched,
            {control->spec->type == WU_BUTTON || control->spec->type == WU_TEXT_FIELD ? WU_TOUCH_PRESS
                                                                                      : WU_TOUCH_CHANGE});
    for (const WuWidget *widget = control; widget; widget = widget->parent) {
        if (!widget->indexed) continue;
        WuWidgetPath path = wu_widget_path(widget);
        for (uint32_t node = 0; (node = next_binding(cx, node, cx->world->forms->use_class));) {
            const Binding *binding = wu_node_at(cx->world, node)->data.cell;
            if (binding->path == path) queue_call(cx->world, node, use);
        }
    }
}

static void change(WuContext *cx, WuWidget *control, float value) {
    float before = control->value;
    wu_widget_put(control, value);
    if (control->value == before) return;
    control->changed |= WU_CHANGED_VALUE;
    /* The page that it turns to appears afresh. */
    if (control->spec->type == WU_TABS && (uint32_t)control->value < control->child_count)
        control->children[(uint32_t)control->value]->shown_at = cx->world->clock->tick;
    wu_tell_of_use(cx, control);
}

/* A slider stops at its minimum plus whole steps, and at its maximum, which may lie between two of those. */
static float stop_of(const WuWidget *slider, float steps) {
    return wu_min(wu_widget_range(slider).x + steps * slider->spec->step, wu_widget_range(slider).y);
}

static float steps_to(const WuWidget *slider, float value) {
    return (value - wu_widget_range(slider).x) / slider->spec->step;
}

static float stepped_value(const WuWidget *slider, float way) {
    WuVec2 range = wu_widget_range(slider);
    if (!(slider->spec->step > 0)) return slider->value + way * ((range.y - range.x) / SLIDER_STEPS);
    /* The hundredth keeps a value that rounding has put just beside a stop from going only to that stop. */
    float steps = steps_to(slider, slider->value) + way * 0.01f;
    return stop_of(slider, way > 0 ? floorf(steps) + 1 : ceilf(steps) - 1);
}

bool wu_step_control(WuContext *cx, WuWidget *control, int way) {
    if (control->spec->type == WU_SLIDER) change(cx, control, stepped_value(control, (float)way));
    int count = wu_has_options(control) ? (int)wu_option_count(control) : 0;
    if (count) change(cx, control, (float)(((int)control->value + way + count) % count));
    return count || control->spec->type == WU_SLIDER;
}

void wu_press_control(WuContext *cx, WuWidget *control) {
    if (control->spec->type == WU_BUTTON) wu_tell_of_use(cx, control);
    else if (control->spec->type == WU_TOGGLE) change(cx, control, 1 - control->value);
    else if (control->spec->type == WU_TEXT_FIELD) wu_typing_begin(cx, control);
    else if (wu_has_options(control)) wu_step_control(cx, control, 1);
}

void wu_click_control(WuContext *cx, WuWidget *control, float x) {
    WuRect track = wu_widget_track(control), face = wu_widget_face(control);
    if (control->spec->type == WU_TABS)
        change(cx, control, floorf((x - face.x) / wu_max(1, face.width) * (float)wu_option_count(control)));
    else if (control->spec->type == WU_CHOOSER && wu_is_on_track(control, x) && x < track.x + track.width / 3)
        wu_step_control(cx, control, -1);
    else if (control->spec->type == WU_TEXT_FIELD) wu_text_field_press(cx, control, x);
    else wu_press_control(cx, control);
}

bool wu_is_on_track(const WuWidget *slider, float x) {
    WuRect track = wu_widget_track(slider);
    return x >= track.x - track.height / 2;
}

void wu_drag_slider(WuContext *cx, WuWidget *slider, float x) {
    WuRect track = wu_widget_track(slider);
    float share = (x - track.x - track.height / 2) / wu_max(1, track.width - track.height);
    WuVec2 range = wu_widget_range(slider);
    float value = wu_lerp(range.x, range.y, share);
    if (slider->spec->step > 0) {
        float steps = floorf(steps_to(slider, value)), below = stop_of(slider, steps),
              above = stop_of(slider, steps + 1);
        value = value - below < above - value ? below : above;
    }
    change(cx, slider, value);
}

bool wu_form_can_cancel(WuContext *cx) { return next_binding(cx, 0, cx->world->forms->cancel_class) != 0; }

void wu_form_take_cancel(WuContext *cx) {
    if (!wu_pressed(cx, WU_UI_CANCEL)) return;
    uint32_t newest = next_binding(cx, 0, cx->world->forms->cancel_class);
    if (!newest) return;
    wu_take_press(cx, WU_UI_CANCEL);
    wu_fire(cx, WuWidgetTouched, {WU_TOUCH_CANCEL});
    queue_call(cx->world, newest, (WuUse){0});
}
