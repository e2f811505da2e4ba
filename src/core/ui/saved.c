/* Forms in the hash and in saves. A form's tree is built again from its layout, which may have been edited, and
 * each saved widget gives what was set on it to the one that now has its place. Texts aren't hashed, so that a
 * run has one hash in any language, and nor is what follows from their sizes: scrolling, glides and tooltips.
 */
#include "ui/forms.h"

#include "asset/asset.h"
#include "base/document.h"
#include "input/input.h"
#include "kernel/saved.h"
#include "ui/text_field.h"

enum { MOST_ARGUMENTS = 1024 };

typedef struct WuCarriedForms {
    uint8_t group_count;
    WuFormGroup groups[WU_MAX_FORM_GROUPS];
} WuCarriedForms;

const WuCarriedForms *wu_forms_carry(const WuWorld *world, WuSave *scratch) {
    WuCarriedForms *carried = wu_save_allocate(scratch, 1, sizeof *carried);
    for (uint8_t i = 0; carried && i < world->forms->group_count; i++) {
        const WuFormGroup *group = &world->forms->groups[i];
        carried->groups[carried->group_count++] =
            (WuFormGroup){wu_document_text(scratch, group->name), group->depth};
        if (!carried->groups[i].name) return NULL;
    }
    return carried;
}

static void code_groups(WuCoder *coder) {
    WuForms *forms = coder->world->forms;
    wu_code_within(coder, "group count", forms->group_count, 1, WU_MAX_FORM_GROUPS);
    for (WuFormGroup *group = forms->groups; group < forms->groups + forms->group_count; group++) {
        const char *name = wu_code_string(coder, "group", group->name);
        if (wu_loading(coder)) group->name = wu_code_lasting(coder, name);
        wu_code(coder, "depth", group->depth);
    }
    /* A later build may have groups that the saved one lacked. */
    const WuCarriedForms *carried =
        wu_loading(coder) && coder->transfer->other_build ? coder->carried->forms : NULL;
    for (uint8_t i = 0; carried && i < carried->group_count && forms->group_count < WU_MAX_FORM_GROUPS; i++) {
        uint8_t known = 0;
        while (known < forms->group_count && strcmp(forms->groups[known].name, carried->groups[i].name) != 0)
            known++;
        if (known == forms->group_count)
            forms->groups[forms->group_count++] =
                (WuFormGroup){wu_code_lasting(coder, carried->groups[i].name), carried->groups[i].depth};
    }
}

static void code_caption(WuCoder *coder, const char *name, WuCaption **caption) {
    const char *key = wu_code_string(coder, name, *caption ? (*caption)->key : NULL);
    bool is_set = *caption != NULL;
    if (!wu_code(coder, "is set", is_set)) return;
    uint32_t count = 0;
    while (*caption && (*caption)->arguments[count].name) count++;
    wu_code_within(coder, "argument count", count, 0, MOST_ARGUMENTS);
    WuArgument *arguments =
        *caption ? (*caption)->arguments : wu_code_allocate(coder, count + 1, sizeof *arguments);
    for (WuArgument *each = arguments; each && each < arguments + count; each++) {
        each->name = wu_code_string(coder, "argument", each->name);
        wu_code_within(coder, "argument type", each->type, WU_ARGUMENT_NUMBER, WU_ARGUMENT_PHRASE);
        each->text = wu_code_string(coder, "argument text", each->text);
        uint64_t bits;
        memcpy(&bits, &each->number, sizeof bits);
        wu_code(coder, "argument bits", bits);
        memcpy(&each->number, &bits, sizeof bits);
    }
    if (wu_loading(coder) && !wu_caption_set(coder->world->heap, caption, key, arguments))
        wu_code_starve(coder);
}

static void code_scroll(WuCoder *coder, WuScroll *scroll) {
    wu_code_double(coder, "scrolled to", scroll->line, 0, WU_LAST_LINE);
    wu_code_double(coder, "scrolled from", scroll->from, 0, WU_LAST_LINE);
    wu_code(coder, "scrolled at", scroll->moved_at);
    wu_code_float(coder, "scroll seconds", scroll->seconds, 0, FLT_MAX);
    wu_code_float(coder, "scroll grip", scroll->grip, -WU_FURTHEST_WIDGET, WU_FURTHEST_WIDGET);
    wu_code_float(coder, "scroll speed", scroll->speed, -WU_FURTHEST_WIDGET, WU_FURTHEST_WIDGET);
    wu_code(coder, "scroll moves", scroll->moves);
    wu_code(coder, "scrolled by its bar", scroll->by_bar);
}

static void code_unhashed_extras(WuCoder *coder, WuWidgetExtras *extras) {
    if (extras->set & WU_SET_WORDS) {
        code_caption(coder, "tooltip", &extras->tooltip);
        code_caption(coder, "options", &extras->options);
    }
    if (extras->set & WU_SET_SCROLL) code_scroll(coder, &extras->scroll);
    if (extras->set & WU_SET_GLIDE) {
        wu_code_floats(coder, "glide", extras->glide.now, WU_FURTHEST_WIDGET);
        wu_code_floats(coder, "glide before", extras->glide.before, WU_FURTHEST_WIDGET);
        wu_code(coder, "glided at", extras->glide.tick);
    }
}

static void code_extras(WuCoder *coder, WuWidget *widget) {
    unsigned set = widget->extras ? widget->extras->set : 0;
    if (wu_hashing(coder)) set &= ~(unsigned)WU_UNHASHED_EXTRAS;
    if (!wu_code_within(coder, "extras", set, 0, 2 * WU_SET_TYPEWRITER - 1)) return;
    WuWidgetExtras *extras =
        wu_loading(coder) ? wu_widget_extras(coder->world->heap, widget, set) : widget->extras;
    if (!extras) {
        wu_code_starve(coder);
        return;
    }
    if (set & WU_SET_WIDTH) wu_code_float(coder, "width", extras->size.x, 0, WU_FURTHEST_WIDGET);
    if (set & WU_SET_HEIGHT) wu_code_float(coder, "height", extras->size.y, 0, WU_FURTHEST_WIDGET);
    if (set & WU_SET_POSITION) wu_code_floats(coder, "position", extras->pose.at, WU_FURTHEST_WIDGET);
    if (set & WU_SET_POSE) {
        wu_code_float(coder, "scale", extras->pose.scale, 0, WU_FURTHEST_WIDGET);
        wu_code_float(coder, "turn", extras->pose.turn, -WU_FURTHEST_WIDGET, WU_FURTHEST_WIDGET);
        /* A load is drawn as a cut. */
        if (wu_loading(coder)) extras->pose_before = extras->pose;
    }
    if (set & WU_SET_FOLLOW) {
        wu_code_handle(coder, "followed", extras->followed);
        wu_code_floats(coder, "follow offset", extras->follow_offset, FLT_MAX);
    }
    if (set & WU_SET_DRAG) {
        code_caption(coder, "drag", &extras->drag);
        code_caption(coder, "accepts", &extras->accepts);
    }
    if (set & WU_SET_FIELD) wu_text_field_state(coder, extras);
    if (set & WU_SET_TYPEWRITER) {
        wu_code(coder, "typed from", extras->typed_from);
        wu_code(coder, "typed out before", extras->typed_out_before);
    }
    if (!wu_hashing(coder)) code_unhashed_extras(coder, extras);
}

/* Older saves have only a list's first line. */
static void load_first_line(WuCoder *coder, WuWidget *widget) {
    uint32_t line = 0;
    if (!wu_code_within(coder, "scroll", line, 0, WU_MAX_WIDGETS)) return;
    if (wu_widget_extras(coder->world->heap, widget, WU_SET_SCROLL)) widget->extras->scroll.line = line;
    else wu_code_starve(coder);
}

/* What code or the player has done to a widget. */
static void code_changes(WuCoder *coder, WuWidget *widget) {
    wu_code(coder, "changed", widget->changed);
    wu_code(coder, "hidden", widget->hidden);
    wu_code(coder, "disabled", widget->disabled);
    wu_code_finite(coder, "value", widget->value);
    wu_code_finite(coder, "opacity", widget->opacity);
    wu_code_finite(coder, "zoom", widget->zoom);
    wu_code(coder, "shown at", widget->shown_at);
    wu_code_within(coder, "finger", widget->finger, 0, WU_MAX_FINGERS);
    wu_code_within(coder, "child count", widget->child_count, 0, WU_MAX_WIDGETS);
    code_extras(coder, widget);
    if (wu_loading(coder)) load_first_line(coder, widget);
    if (wu_hashing(coder)) return;
    code_caption(coder, "text", &widget->caption);
    code_caption(coder, "image", &widget->image);
}

/* The widget that now stands for a saved one: the one in its place, or else the one with its path. */
static WuWidget *find_match(const WuTree *tree, WuWidget *in_place, const WuWidget *saved, WuWidgetType type) {
    WuWidget *found = in_place;
    if (!found || found->id != saved->id || found->spec->type != type)
        found = saved->indexed ? wu_tree_find(tree, saved->id) : NULL;
    /* Only a damaged save names a list again, which would empty it of the items that are being loaded. */
    if (!found || found->spec->type != type || (found->loaded && type == WU_LIST)) return NULL;
    for (WuWidget *above = found; above && !above->loaded; above = above->parent) above->loaded = true;
    return found;
}

static void take_over(WuContext *cx, WuTree *tree, WuWidget *widget, WuWidget *loaded, const char *style,
                      unsigned roles) {
    wu_widget_inherit(cx, tree, widget, loaded, style);
    widget->shown_at = loaded->shown_at;
    if (loaded->finger && !widget->finger && !tree->held[loaded->finger - 1]) {
        widget->finger = loaded->finger;
        tree->held[widget->finger - 1] = widget;
    }
    for (size_t i = 0; i < WU_ROLES; i++)
        if (roles >> i & 1 && widget->parent) tree->roles[i] = widget;
}

/* While loading, `widget` is the one in the saved one's place, and may be NULL. */
static void code_widget(WuCoder *coder, WuOpenForm *form, WuWidget *widget, uint32_t depth) {
    WuTree *tree = &form->tree;
    WuWidget loaded, *coded = wu_loading(coder) || !widget ? memset(&loaded, 0, sizeof loaded) : widget;
    WuWidgetType type = coded->spec ? coded->spec->type : WU_PANEL;
    bool styled = coded->spec && coded->style != &coded->spec->style;
    unsigned roles = 0;
    for (size_t i = 0; i < (wu_hashing(coder) ? WU_HASHED_ROLES : WU_ROLES); i++)
        roles |= (unsigned)(tree->roles[i] == coded) << i;
    wu_code(coder, "path", coded->id);
    wu_code(coder, "indexed", coded->indexed);
    wu_code_within(coder, "type", type, 0, UINT8_MAX);
    wu_code(coder, "focused, hovered, pressed", roles);
    const char *style = wu_code_string(coder, "style", styled ? coded->style->name : NULL);
    code_changes(coder, coded);
    if (wu_loading(coder)) coded->serials = coded->child_count;
    if (type == WU_LIST) wu_code(coder, "serials", coded->serials);
    if (!wu_code_require(coder, depth <= WU_MAX_WIDGET_DEPTH + 1, "widgets nest too deep")) return;
    WuContext cx = {0};
    if (wu_loading(coder)) {
        cx = wu_actor_context(coder->world, form->self.index);
        widget = find_match(tree, widget, &loaded, type);
        if (widget) take_over(&cx, tree, widget, &loaded, style, roles);
    }
    bool refill = wu_loading(coder) && widget && type == WU_LIST && coded->changed & WU_CHANGED_COUNT;
    for (uint32_t i = 0; i < coded->child_count && wu_code_ok(coder); i++) {
        uint32_t serial = wu_loading(coder) ? i : coded->children[i]->serial;
        if (type == WU_LIST) wu_code(coder, "serial", serial);
        refill = refill && wu_tree_add_item(&cx, tree, widget, serial);
        code_widget(coder, form, widget && i < widget->child_count ? widget->children[i] : NULL, depth + 1);
    }
}

static void code_handling(WuCoder *coder, WuTree *tree) {
    wu_code_within(coder, "carrier", tree->carrier, WU_CARRIED_BY_KEYS, WU_CARRIED_BY_FINGER);
    wu_code(coder, "scrolling", tree->scrolling);
    wu_code(coder, "vacated index", tree->vacated_index);
    wu_code(coder, "vacated part", tree->vacated_part);
    if (wu_hashing(coder)) return;
    wu_code(coder, "tipped at", tree->tipped_at);
    wu_code_floats(coder, "pressed at", tree->pressed_at, FLT_MAX);
    wu_code_floats(coder, "carried at", tree->carried_at, FLT_MAX);
    wu_code_floats(coder, "carried by", tree->carried_by, FLT_MAX);
}

static void code_contents(WuCoder *coder, WuOpenForm *form) {
    WuWorld *world = coder->world;
    bool has_data = form->starting_data != NULL, has_tree = form->tree.root != NULL;
    if (wu_code(coder, "has starting data", has_data)) {
        if (wu_loading(coder)) form->starting_data = wu_cell_take(world->heap, form->type->type.size);
        if (form->starting_data) wu_code_data(coder, &form->type->type, form->starting_data);
        else wu_code_starve(coder);
    }
    WuContext cx = wu_actor_context(world, form->self.index);
    if (wu_loading(coder) && form->opened &&
        !wu_tree_build(&cx, &form->tree, wu_asset_data(world, form->layout).layout))
        wu_code_starve(coder);
    if (!wu_code(coder, "has widgets", has_tree) || !wu_codes_view(coder)) return;
    wu_code_enter(coder, "widgets");
    code_widget(coder, form, form->tree.root, 0);
    code_handling(coder, &form->tree);
    wu_code_leave(coder);
}

static void code_repeating(WuCoder *coder, WuOpenForm *form) {
    const char *name = wu_code_string(coder, "repeating", form->repeating);
    if (wu_loading(coder)) form->repeating = name ? wu_code_lasting(coder, name) : NULL;
}

static void code_form(WuCoder *coder, WuOpenForm *form) {
    WuWorld *world = coder->world;
    if (!wu_code_actor(coder, "form", &form->self.index, 0)) return;
    const WuActor *slot = &world->actors->slots.items[form->self.index];
    if (!wu_code_require(coder,
                         wu_actor_store(world, slot)->role == WU_ROLE_FORM && !form->self.generation &&
                             !(coder->actors->marks[form->self.index] & WU_MARK_CLAIMED),
                         "this is no form, or is listed twice") ||
        !wu_code_node(coder, "owner", &form->owner.index, world->forms->form_class))
        return;
    if (wu_loading(coder)) {
        coder->actors->marks[form->self.index] |= WU_MARK_CLAIMED;
        form->self = wu_actor_at(world, form->self.index);
        form->type = (const WuFormType *)wu_actor_store(world, slot)->type;
        form->owner = WU_NODE_HANDLE(WuScope, world, form->owner.index);
        form->opened = slot->flags & WU_ACTOR_PLACED;
        wu_node_at(world, form->owner.index)->data.entity = form->self;
    }
    wu_code_asset(coder, "layout", &form->layout, WU_ASSET_LAYOUT);
    wu_code_hold(coder, form->layout);
    wu_code(coder, "request", form->request);
    wu_code(coder, "opened at", form->opened_at);
    if (wu_codes_view(coder)) wu_code(coder, "focused at", form->focused_at);
    wu_code_below(coder, "in group", form->group, world->forms->group_count);
    wu_code(coder, "covered", form->covered);
    wu_code(coder, "paused", form->paused);
    wu_code(coder, "left field", form->left_field);
    code_repeating(coder, form);
    if (wu_code_ok(coder)) code_contents(coder, form);
}

static void code_finger(WuCoder *coder, WuFingerHold *hold) {
    if (!wu_code_within(coder, "role", hold->role, WU_HOLD_UP, WU_HOLD_DISABLED)) return;
    wu_code_handle(coder, "form", hold->form);
    wu_code_floats(coder, "at", hold->at, WU_FURTHEST_POINTER);
    wu_code_floats(coder, "origin", hold->origin, 2 * WU_FURTHEST_POINTER);
    wu_code(coder, "still for", hold->ticks);
}

static void code_strings(WuCoder *coder) {
    WuForms *forms = coder->world->forms;
    wu_code(coder, "ever used", forms->strings_used);
    wu_code_count(coder, "count", &forms->strings, WU_MOST_SAVED);
    for (uint32_t i = 0; i < forms->strings.count; i++) {
        WuStringsUse *use = &forms->strings.items[i];
        if (!wu_code_node(coder, "node", &use->node, forms->strings_class)) return;
        wu_code(coder, "serial", use->serial);
        wu_code_asset(coder, "asset", &use->asset, WU_ASSET_STRINGS);
        wu_code_hold(coder, use->asset);
        wu_node_at(coder->world, use->node)->data = (WuNodeData){.ids = {use->asset.index, use->serial}};
    }
}

static void code_floaters(WuCoder *coder) {
    WuForms *forms = coder->world->forms;
    if (!wu_code(coder, "count", forms->floated)) return;
    if (!wu_floaters_prepare(coder->world)) wu_code_starve(coder);
    for (uint32_t i = 0; i < forms->floated && i < WU_MAX_FLOATING && wu_code_ok(coder); i++) {
        WuFloater *floater = &forms->floaters[i];
        wu_code_text(coder, "text", floater->text);
        wu_code(coder, "born", floater->born);
        wu_code_float(coder, "seconds", floater->seconds, 0, FLT_MAX);
        wu_code_float(coder, "size", floater->size, 0, FLT_MAX);
        wu_code_floats(coder, "color", floater->color, INFINITY);
        wu_code_floats(coder, "position", floater->position, FLT_MAX);
        wu_code_handle(coder, "form", floater->form);
        wu_code(coder, "on a widget", floater->on_widget);
        wu_code(coder, "widget", floater->widget);
    }
}

void wu_forms_state(WuCoder *coder) {
    WuWorld *world = coder->world;
    WuForms *forms = world->forms;
    code_groups(coder);
    wu_code(coder, "requests", forms->requests);
    wu_code_count(coder, "count", &forms->order, WU_MAX_FORMS);
    if (wu_loading(coder)) forms->alive = forms->order.count;
    for (uint32_t i = 0; i < forms->order.count && wu_code_ok(coder); i++) {
        if (wu_loading(coder)) forms->order.items[i] = wu_cell_take(world->heap, sizeof(WuOpenForm));
        if (forms->order.items[i]) code_form(coder, forms->order.items[i]);
        else wu_code_starve(coder);
    }
    wu_code_enter(coder, "fingers");
    for (uint32_t i = 0; i < WU_MAX_FINGERS; i++) code_finger(coder, &forms->holds[i]);
    wu_code_leave(coder);
    wu_code_enter(coder, "typing");
    wu_typing_state(coder);
    wu_code_leave(coder);
    wu_code_enter(coder, "strings");
    code_strings(coder);
    wu_code_leave(coder);
    if (wu_hashing(coder)) return;
    wu_code_enter(coder, "floating texts");
    code_floaters(coder);
    wu_code_leave(coder);
}
