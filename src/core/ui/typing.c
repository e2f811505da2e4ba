/* The keyboard goes to the topmost field that has its form's focus, unless the player has left that field or a
 * form above takes the keys. */
#include "input/input.h"
#include "ui/text_field.h"
#include <stdio.h>

WU_DEFINE_EVENT(WuFieldEdited, WU_FIELDS(WuFieldEdited, name, item));

WuWidget *wu_typed_field(const WuWorld *world, const WuOpenForm *form) {
    const WuTyping *typing = &world->forms->typing;
    WuWidget *focus = form->tree.focus;
    bool is_it = focus && wu_same(form->self, typing->form) && focus->id == typing->field;
    return is_it && focus->spec->type == WU_TEXT_FIELD && wu_is_usable(focus) ? focus : NULL;
}

typedef struct Target {
    WuOpenForm *form;
    WuWidget *widget; /* NULL if there is none. */
    WuContext cx;
} Target;

static Target present_target(WuWorld *world) {
    WuEntity self = world->forms->typing.form;
    WuOpenForm *form = wu_is_null(self) ? NULL : wu_form_find(world, self);
    if (!form || !wu_form_is_open(world, form)) return (Target){0};
    return (Target){form, wu_typed_field(world, form), wu_actor_context(world, self.index)};
}

static Target wanted_target(WuWorld *world) {
    for (uint32_t i = world->forms->order.count; i--;) {
        WuOpenForm *form = world->forms->order.items[i];
        if (!wu_form_is_open(world, form) || form->paused) continue;
        WuWidget *focus = form->tree.focus;
        if (!focus || focus->spec->type != WU_TEXT_FIELD || focus->id != form->left_field) form->left_field = 0;
        if (focus && focus->spec->type == WU_TEXT_FIELD && !form->left_field && !form->tree.carried &&
            wu_is_usable(focus))
            return (Target){form, focus, wu_actor_context(world, form->self.index)};
        if (form->type->modal || form->type->navigable) break;
    }
    return (Target){0};
}

static void finish_composing(WuWorld *world) {
    const WuOpenForm *form = wu_form_find(world, world->forms->typing.form);
    const WuWidget *widget = form ? wu_tree_find(&form->tree, world->forms->typing.field) : NULL;
    WuTextField *field = widget && widget->extras ? widget->extras->field : NULL;
    if (field) wu_editor_select(&field->editor, field->editor.anchor, field->editor.caret);
}

void wu_typing_follow_focus(WuWorld *world) {
    WuTyping *typing = &world->forms->typing;
    Target wanted = wanted_target(world);
    if (wanted.widget ? wanted.widget == wu_typed_field(world, wanted.form) : wu_is_null(typing->form)) return;
    finish_composing(world);
    WuTextField *field = wanted.widget ? wu_text_field(world->heap, wanted.widget) : NULL;
    *typing = (WuTyping){.session = typing->session + 1};
    wu_input_set_typing(world, field != NULL);
    if (!field) return;
    typing->form = wanted.form->self;
    typing->field = wanted.widget->id;
    wu_editor_select(&field->editor, 0, (uint32_t)strlen(field->editor.text));
    field->touched_at = world->clock->tick;
}

void wu_typing_begin(WuContext *cx, WuWidget *widget) {
    WuOpenForm *form = wu_form_find(cx->world, cx->self);
    form->tree.focus = widget;
    form->left_field = 0;
    wu_typing_follow_focus(cx->world);
}

void wu_typing_take_edit(WuWorld *world) {
    const char *typed;
    WuEdit edit = wu_input_take_edit(world, &typed);
    wu_typing_follow_focus(world);
    Target target = present_target(world);
    WuTextField *field = target.widget && edit.type ? wu_text_field(world->heap, target.widget) : NULL;
    if (!field) return;
    WuEditor before = field->editor;
    wu_editor_apply(&field->editor, target.widget->spec, edit, typed);
    field->clicks = 0;
    wu_text_field_touched(&target.cx, target.widget);
    wu_tree_scroll_to(&target.cx, &target.form->tree, target.widget);
    if (strcmp(before.text, field->editor.text) == 0) return;
    WuFieldEdited edited = {.item = wu_widget_item(target.widget)};
    snprintf(edited.name, sizeof edited.name, "%s", target.widget->spec->name ? target.widget->spec->name : "");
    wu_fire_from(&target.cx, WuFieldEdited, &edited);
}

void wu_typing_take_keys(WuWorld *world) {
    Target target = present_target(world);
    if (!target.widget) return;
    WuContext *cx = &target.cx;
    bool clicked_elsewhere = wu_input_was_clicked(world) && target.form->tree.pressed != target.widget;
    if (!wu_form_has_keys(world, target.form)) wu_form_take_cancel(cx);
    bool escapes =
        !wu_form_can_cancel(cx) && wu_last_device(cx) != WU_GAMEPAD && wu_take_press(cx, WU_UI_CANCEL);
    if (clicked_elsewhere || escapes) target.form->left_field = target.widget->id;
    else if (wu_take_press(cx, WU_UI_ACCEPT)) wu_tell_of_use(cx, target.widget);
}

void wu_typing_state(WuCoder *coder) {
    WuTyping *typing = &coder->world->forms->typing;
    wu_code_handle(coder, "form", typing->form);
    wu_code(coder, "field", typing->field);
    wu_code(coder, "session", typing->session);
    /* The input's side of it is no state of its own. */
    if (wu_loading(coder)) wu_input_restore_typing(coder->world, !wu_is_null(typing->form));
}

static WuWidget *find_field(WuContext *cx, const char *path) {
    WuWidget *widget = wu_find_widget(cx, path);
    return !widget || widget->spec->type == WU_TEXT_FIELD || wu_wrong_widget(cx, path, "a field") ? widget
                                                                                                  : NULL;
}

const char *wu_field_text(WuContext *cx, const char *path) {
    const WuWidget *widget = find_field(cx, path);
    return widget ? wu_text_in_field(widget) : "";
}

bool wu_set_field_text(WuContext *cx, const char *path, const char *text) {
    WuWidget *widget = find_field(cx, path);
    WuTextField *field = widget ? wu_text_field(cx->world->heap, widget) : NULL;
    if (!field) return false;
    WuEditor fresh = {.caret = 0};
    wu_editor_apply(&fresh, widget->spec, (WuEdit){.type = WU_EDIT_TYPE}, text ? text : "");
    if (strcmp(fresh.text, field->editor.text) == 0) return true;
    /* One that is not in use shows the start of its text. */
    if (widget != wu_typed_field(cx->world, wu_form_of(cx))) wu_editor_select(&fresh, 0, 0);
    *field = (WuTextField){fresh, .touched_at = cx->world->clock->tick};
    wu_widget_resized(widget);
    return true;
}

bool wu_field_is_typing(WuContext *cx, const char *path) {
    const WuWidget *widget = find_field(cx, path);
    return widget && widget == wu_typed_field(cx->world, wu_form_of(cx));
}

static WuRect in_view(const WuTree *tree, const WuUiMap *map, WuRect rect) {
    WuRect canvas = tree->root->rect;
    rect = wu_map_bounds(map, rect);
    return (WuRect){rect.x / canvas.width, rect.y / canvas.height, rect.width / canvas.width,
                    rect.height / canvas.height};
}

bool wu_typing_view(WuWorld *world, WuTypingView *view) {
    Target target = present_target(world);
    if (!target.widget || !wu_extras_if(target.widget, WU_SET_FIELD)) return false;
    WuTree *tree = &target.form->tree;
    const WuEditor *editor = &target.widget->extras->field->editor;
    WuUiWalk walk = wu_input_walk(&target.cx, tree);
    WuUiMap map = wu_map_zoomed(1);
    wu_widget_map(&walk, target.widget, &map);
    *view = (WuTypingView){editor->text,
                           editor->anchor,
                           editor->caret,
                           editor->composing,
                           target.widget->spec->allow,
                           in_view(tree, &map, target.widget->rect),
                           in_view(tree, &map, wu_text_field_caret(&target.cx, tree, target.widget)),
                           world->forms->typing.session};
    return true;
}

bool wu_typing_starts_at(WuWorld *world, WuVec2 point) {
    for (uint32_t i = world->forms->order.count; i--;) {
        WuOpenForm *form = world->forms->order.items[i];
        if (!wu_form_is_open(world, form) || form->paused) continue;
        WuContext cx = wu_actor_context(world, form->self.index);
        WuTree *tree = &form->tree;
        wu_tree_arrange(&cx, tree);
        WuRect canvas = tree->root ? tree->root->rect : (WuRect){0};
        WuVec2 at = {point.x * canvas.width, point.y * canvas.height};
        const WuWidget *found = tree->root ? wu_widget_at(&cx, tree, at, 0, WU_SOUGHT_BY_FINGER) : NULL;
        if (found || form->type->modal)
            return found && found->spec->type == WU_TEXT_FIELD && wu_is_usable(found);
    }
    return false;
}
