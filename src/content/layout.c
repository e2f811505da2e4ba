/* A layout file's tree of widgets, and its theme. */
#include "layout.h"

#include "file.h"
#include "layout_reader.h"
#include "list.h"
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windup/input.h>
#include <windup/typing.h>
#include <windup/widget.h>

enum { FORMAT_VERSION = 1 };
#define LARGEST_VALUE 1e9f
#define FASTEST_TYPEWRITER 10000.0f
#define SMALLEST_CANVAS 100.0f

/* A text or a look that the layout points to. */
struct WuLayoutKept {
    WuLayoutKept *next;
    _Alignas(WuLook) char bytes[];
};

typedef struct OwnedLayout {
    WuLayout layout;
    WU_LIST(WuLayoutWidget) widgets;
    WuStyle *styles;
    WU_LIST(WuNamedColor) colors;
    WuLayoutKept *kept;
    const char *theme;
} OwnedLayout;

typedef struct Reader {
    WuLayoutSources sources;
    OwnedLayout *out;
    json_t *paths; /* As a set. */
    bool kerning;
} Reader;

static const char *const type_names[] = {
    [WU_PANEL] = "panel",   [WU_LABEL] = "label",     [WU_IMAGE] = "image",   [WU_BAR] = "bar",
    [WU_BUTTON] = "button", [WU_TOGGLE] = "toggle",   [WU_SLIDER] = "slider", [WU_LIST] = "list",
    [WU_STICK] = "stick",   [WU_CHOOSER] = "chooser", [WU_TABS] = "tabs",     [WU_TEXT_FIELD] = "field"};

static bool is_ok(const Reader *reader) {
    return wu_json_ok(reader->sources.layout) && wu_json_ok(reader->sources.theme);
}

static bool out_of_memory(const Reader *reader) {
    return wu_json_fail(reader->sources.layout, "out of memory");
}

const void *wu_layout_keep(const WuLayoutSources *sources, const void *bytes, size_t size) {
    WuLayoutKept *kept = malloc(sizeof *kept + size);
    if (!kept) {
        wu_json_fail(sources->layout, "out of memory");
        return NULL;
    }
    kept->next = *sources->kept;
    *sources->kept = kept;
    return memcpy(kept->bytes, bytes, size);
}

const char *wu_layout_keep_text(const WuLayoutSources *sources, const char *text) {
    return text ? wu_layout_keep(sources, text, strlen(text) + 1) : NULL;
}

static const char *keep_text(Reader *reader, const char *text) {
    return wu_layout_keep_text(&reader->sources, text);
}

/* A widget that the file says nothing more about is plain but usable. */
static WuLayoutWidget plain_widget(WuWidgetType type) {
    const WuColor blue = wu_rgb(0x5AA9FF), slate = wu_rgb(0x39405C), white = wu_rgb(0xFFFFFF);
    WuLayoutWidget widget = {
        .type = type,
        .style.normal = {.accent = {blue, blue}, .border_color = white, .outline_color = wu_rgb(0)}};
    WuLook *look = &widget.style.normal;
    if (type == WU_BAR || type == WU_BUTTON || type == WU_TABS) look->fill = (WuGradient){slate, slate};
    if (type == WU_BAR) widget.size = (WuVec2){240, 20};
    if (type == WU_BUTTON) widget.size = (WuVec2){240, 52};
    bool has_track = type == WU_TOGGLE || type == WU_SLIDER || type == WU_CHOOSER;
    if (has_track) {
        widget.size = (WuVec2){400, 48};
        look->align = WU_ALIGN_LEFT;
    }
    if (type == WU_BUTTON || has_track) widget.padding = (WuVec2){12, 8};
    if (widget.size.x > 0 || type == WU_TABS) look->radius = 10;
    if (type == WU_TABS) widget.tab_height = 48, widget.gap = 12;
    if (type == WU_LIST) widget.justify = -1;
    if (type == WU_TEXT_FIELD) {
        const WuColor well = wu_rgb(0x161A2B);
        widget.size = (WuVec2){400, 52};
        widget.padding = (WuVec2){14, 8};
        *look = (WuLook){.fill = {well, well},
                         .radius = 10,
                         .border = 2,
                         .border_color = wu_rgb(0x5A6488),
                         .accent = {blue, blue},
                         .align = WU_ALIGN_LEFT,
                         .outline_color = wu_rgb(0)};
    }
    if (type == WU_STICK) {
        const WuColor glass = {0, 0, 0, 0.3f}, knob = {1, 1, 1, 0.6f};
        widget.size = (WuVec2){220, 220};
        *look = (WuLook){.fill = {glass, glass}, .accent = {knob, knob}, .border = 3, .border_color = knob};
    }
    return widget;
}

static void apply_styles(Reader *reader, WuLayers *layers, WuJson object, WuLayoutWidget *widget) {
    widget->style.normal.kerning = reader->kerning;
    wu_add_layers(&reader->sources, object, layers);
    wu_apply_layers(&reader->sources, layers, widget);
    WuStyle *style = &widget->style;
    style->focused = wu_look_when(&reader->sources, layers, "focused", style->normal);
    style->ready = wu_look_when(&reader->sources, layers, "ready", style->normal);
    style->carried = wu_look_when(&reader->sources, layers, "carried", style->normal);
}

static void read_tooltip_style(Reader *reader) {
    const WuColor night = {0.07f, 0.07f, 0.12f, 0.96f};
    WuLayoutWidget tooltip = plain_widget(WU_LABEL);
    tooltip.padding = (WuVec2){12, 8};
    tooltip.max_size.x = 340;
    tooltip.style.normal = (WuLook){.fill = {night, night},
                                    .radius = 8,
                                    .border = 1,
                                    .border_color = {1, 1, 1, 0.3f},
                                    .text_size = 20,
                                    .align = WU_ALIGN_LEFT,
                                    .wrap = true,
                                    .outline_color = wu_rgb(0)};
    apply_styles(reader, &(WuLayers){0}, wu_find_style(&reader->sources, "tooltip"), &tooltip);
    reader->out->layout.tooltip = wu_layout_keep(&reader->sources, &tooltip, sizeof tooltip);
}

static void read_styles(Reader *reader) {
    const WuJson sections[] = {wu_json_member(reader->sources.layout, "styles"),
                               wu_json_member(reader->sources.theme, "styles")};
    OwnedLayout *out = reader->out;
    uint32_t count = wu_json_member_count(sections[0], WU_MAX_LAYOUT_STYLES);
    count += wu_json_member_count(sections[1], WU_MAX_LAYOUT_STYLES);
    out->layout.styles = out->styles = calloc(count + 1, sizeof(WuStyle));
    if (!out->styles) out_of_memory(reader);
    for (size_t i = 0; out->styles && i < WU_COUNT(sections); i++) {
        for (WuJson style = {0}; is_ok(reader) && wu_json_next_member(sections[i], &style);) {
            wu_json_keys(style, WU_STYLE_KEYS);
            WuCases cases = wu_cases_of(&reader->sources, style);
            for (uint32_t k = 1; k < cases.count; k++) wu_json_keys(cases.objects[k], WU_PLACE_KEYS);
            WuLayoutWidget widget = plain_widget(WU_PANEL);
            apply_styles(reader, &(WuLayers){0}, style, &widget);
            widget.style.name = keep_text(reader, style.key);
            out->styles[out->layout.style_count++] = widget.style;
        }
    }
}

/* `scope` numbers the nearest ancestor that paths mention. */
static const char *read_name(Reader *reader, WuJson place, uint32_t scope) {
    const char *name = wu_json_text(place, NULL, WU_WIDGET_NAME_SIZE);
    if (!name) return NULL;
    char path[WU_WIDGET_NAME_SIZE + 16];
    snprintf(path, sizeof path, "%u/%s", scope, name);
    if (!name[0] || strchr(name, '/')) wu_json_fail(place, "a name can't be empty or hold a \"/\"");
    if (json_object_get(reader->paths, path)) wu_json_fail(place, "another widget here is named \"%s\"", name);
    if (json_object_set_new(reader->paths, path, json_true()) != 0) out_of_memory(reader);
    return keep_text(reader, name);
}

/* A member that makes sense for some types only. */
static WuJson member_for(WuJson object, const char *key, bool applies, const char *types) {
    WuJson member = wu_json_member(object, key);
    if (wu_json_present(member) && !applies) wu_json_fail(member, "only %s can have this", types);
    return member;
}

static void read_options(Reader *reader, WuJson object, WuLayoutWidget *widget) {
    WuJson list = member_for(object, "options", widget->type == WU_CHOOSER || widget->type == WU_TABS,
                             "a chooser or tabs");
    const char *keys[WU_MAX_OPTIONS] = {0};
    uint32_t count = wu_json_item_count(list, WU_MAX_OPTIONS);
    for (uint32_t i = 0; i < count; i++)
        keys[i] = keep_text(reader, wu_json_text(wu_json_item(list, i), "", WU_TEXT_SIZE));
    widget->options = count ? wu_layout_keep(&reader->sources, keys, count * sizeof keys[0]) : NULL;
    widget->option_count = count;
    uint32_t pages =
        widget->type == WU_TABS ? wu_json_item_count(wu_json_member(object, "widgets"), WU_MAX_OPTIONS) : 0;
    if (pages && count && pages != count)
        wu_json_fail(list, "tabs need one page among their \"widgets\" for each option, and have %u for %u",
                     pages, count);
}

/* Commas, and the spaces that look like a plain one: no-break and ideographic. */
static bool has_other_separators(const char *words) {
    return strpbrk(words, ",\t\n") || strstr(words, "\xC2\xA0") || strstr(words, "\xE3\x80\x80");
}

static void read_dragging(Reader *reader, WuJson object, WuLayoutWidget *widget) {
    WuJson drag = wu_json_member(object, "drag");
    widget->drag = keep_text(reader, wu_json_text(drag, NULL, WU_DRAG_KIND_SIZE));
    if (widget->drag && (!widget->drag[0] || strchr(widget->drag, ' ') || has_other_separators(widget->drag)))
        wu_json_fail(drag, "this takes one word: the kind of thing that it is");
    WuJson accepts = wu_json_member(object, "accepts");
    widget->accepts = keep_text(reader, wu_json_text(accepts, NULL, WU_TEXT_SIZE));
    if (widget->accepts && has_other_separators(widget->accepts))
        wu_json_fail(accepts, "put only plain spaces between the kinds");
}

static void read_list_keys(WuJson object, WuLayoutWidget *widget) {
    WuJson follow = member_for(object, "follow", widget->type == WU_LIST, "a list");
    widget->follows = wu_json_present(follow);
    widget->follow_offset = wu_json_vec3(follow, (WuVec3){0}, -WU_MAX_LAYOUT_LENGTH, WU_MAX_LAYOUT_LENGTH);
    WuJson count = member_for(object, "count", widget->type == WU_LIST && !widget->follows,
                              widget->follows ? "a list without \"follow\"" : "a list");
    widget->count = (uint32_t)wu_json_integer(count, 0, 0, WU_MAX_WIDGETS);
    widget->stay_at_end = wu_json_bool(wu_json_member(object, "stay_at_end"), false);
}

static void read_state(WuJson object, WuLayoutWidget *widget) {
    WuWidgetType type = widget->type;
    bool has_range = type == WU_BAR || type == WU_SLIDER;
    WuJson range = member_for(object, "range", has_range, "a bar or slider");
    WuVec2 ends = wu_json_vec2(range, (WuVec2){0, 1}, -LARGEST_VALUE, LARGEST_VALUE);
    if (ends.x >= ends.y) wu_json_fail(range, "a range goes from a lower number to a higher one");
    widget->minimum = ends.x;
    widget->maximum = ends.y;
    bool has_options = type == WU_CHOOSER || type == WU_TABS;
    WuJson value = member_for(object, "value", has_range || has_options || type == WU_TOGGLE,
                              "a bar, slider, toggle, chooser or tabs");
    if (has_options)
        widget->value = (float)wu_json_integer(
            value, 0, 0, (widget->option_count ? widget->option_count : WU_MAX_OPTIONS) - 1);
    else if (type == WU_TOGGLE && wu_json_is_bool(value)) widget->value = (float)wu_json_bool(value, false);
    else widget->value = wu_json_float(value, ends.x, ends.x, ends.y);
    widget->step =
        wu_json_float(member_for(object, "step", type == WU_SLIDER, "a slider"), 0, 0, ends.y - ends.x);
    widget->radial = wu_json_bool(member_for(object, "radial", type == WU_BAR, "a bar"), false);
    widget->hidden = wu_json_bool(wu_json_member(object, "hidden"), false);
    widget->disabled = wu_json_bool(wu_json_member(object, "disabled"), false);
    widget->focus = wu_json_bool(wu_json_member(object, "focus"), false);
    widget->focusable = wu_json_bool(wu_json_member(object, "focusable"), false);
}

static void read_typing(Reader *reader, WuJson object, WuLayoutWidget *widget) {
    static const char *const allows[] = {
        [WU_ALLOW_ANY] = "any", [WU_ALLOW_ASCII] = "ascii", [WU_ALLOW_DIGITS] = "digits"};
    bool is_field = widget->type == WU_TEXT_FIELD;
    if (is_field) wu_json_required(object, "name");
    if (is_field && widget->text)
        wu_json_fail(object, "a field has no \"text\": give it a \"placeholder\", or call wu_set_field_text");
    widget->placeholder = keep_text(
        reader, wu_json_text(member_for(object, "placeholder", is_field, "a field"), NULL, WU_TEXT_SIZE));
    widget->max_length = (uint32_t)wu_json_integer(member_for(object, "max_length", is_field, "a field"), 0, 1,
                                                   WU_MAX_FIELD_LENGTH);
    widget->allow =
        (WuAllow)wu_json_choice(member_for(object, "allow", is_field, "a field"), WU_ALLOW_ANY, allows);
    widget->typewriter = wu_json_float(
        member_for(object, "typewriter", !is_field, "a widget that shows a text"), 0, 0, FASTEST_TYPEWRITER);
}

static const char *read_action(Reader *reader, WuJson place) {
    const char *name = wu_json_text(place, NULL, WU_NAME_SIZE);
    if (name && !name[0]) wu_json_fail(place, "this needs the name of an action");
    return keep_text(reader, name);
}

static void read_actions(Reader *reader, WuJson object, WuLayoutWidget *widget) {
    bool is_stick = widget->type == WU_STICK;
    WuJson action = member_for(object, "action", is_stick || widget->type == WU_BUTTON, "a stick or button");
    widget->action = read_action(reader, is_stick ? wu_json_required(object, "action") : action);
    widget->press = read_action(reader, member_for(object, "press", is_stick, "a stick"));
    widget->floating = wu_json_bool(member_for(object, "floating", is_stick, "a stick"), false);
    bool has_pages = widget->type == WU_TABS || widget->type == WU_LIST;
    widget->previous = read_action(reader, member_for(object, "previous", has_pages, "tabs or a list"));
    widget->next = read_action(reader, member_for(object, "next", has_pages, "tabs or a list"));
}

static bool is_absent(const Reader *reader, WuJson only) {
    static const char *const names[] = {"no-touch", "touch", "sideways", "upright"};
    if (!wu_json_present(only)) return false;
    *reader->sources.has_variants = true;
    int choice = wu_json_choice(only, 0, names);
    bool holds = reader->sources.variant & (choice < 2 ? WU_FOR_TOUCH : WU_FOR_UPRIGHT);
    return holds != choice % 2;
}

/* Besides its place and look, a widget's conditions can change its text, its tooltip, and where it shows. */
static void read_cases(Reader *reader, WuJson object, WuLayoutWidget *widget) {
    WuCases cases = wu_cases_of(&reader->sources, object);
    for (uint32_t i = 0; i < cases.count; i++) {
        if (i) wu_json_keys(cases.objects[i], WU_PLACE_KEYS, "text", "tooltip", "only");
        const char *text = wu_json_text(wu_json_member(cases.objects[i], "text"), NULL, WU_TEXT_SIZE);
        if (text) widget->text = keep_text(reader, text);
        const char *tooltip = wu_json_text(wu_json_member(cases.objects[i], "tooltip"), NULL, WU_TEXT_SIZE);
        if (tooltip) widget->tooltip = keep_text(reader, tooltip);
        widget->absent |= is_absent(reader, wu_json_member(cases.objects[i], "only"));
    }
}

static WuLayoutWidget read_own_keys(Reader *reader, WuJson object, uint32_t scope) {
    /* The commonest come first, since a message has room for only some. */
    wu_json_keys(object, "type", "name", "text", "image", "widgets", WU_STYLE_KEYS, "value", "range", "step",
                 "radial", "count", "hidden", "disabled", "focus", "action", "press", "floating", "only",
                 "tooltip", "options", "previous", "next", "drag", "accepts", "focusable", "follow",
                 "stay_at_end", "placeholder", "max_length", "allow", "typewriter");
    const char *text = wu_json_text(wu_json_member(object, "text"), NULL, WU_TEXT_SIZE);
    const char *image = wu_json_text(wu_json_member(object, "image"), NULL, WU_ADDRESS_SIZE);
    int type = wu_json_choice(wu_json_member(object, "type"),
                              text    ? WU_LABEL
                              : image ? WU_IMAGE
                                      : WU_PANEL,
                              type_names);
    WuLayoutWidget widget = plain_widget((WuWidgetType)type);
    if (type == WU_TABS && !wu_json_present(wu_json_member(object, "widgets"))) widget.size = (WuVec2){400, 48};
    widget.name = read_name(reader, wu_json_member(object, "name"), scope);
    read_cases(reader, object, &widget);
    read_actions(reader, object, &widget);
    widget.image = keep_text(reader, image);
    read_options(reader, object, &widget);
    read_dragging(reader, object, &widget);
    read_list_keys(object, &widget);
    read_state(object, &widget);
    read_typing(reader, object, &widget);
    WuLayers layers = {0};
    wu_add_layers(&reader->sources, wu_find_style(&reader->sources, type_names[type]), &layers);
    apply_styles(reader, &layers, object, &widget);
    if (widget.stay_at_end && widget.type != WU_LIST && widget.scrolling == WU_SCROLL_BY_TYPE)
        wu_json_fail(wu_json_member(object, "stay_at_end"),
                     "only a list, or a widget with \"scroll\", can have this");
    return widget;
}

static bool append(Reader *reader, WuLayoutWidget widget) {
    OwnedLayout *out = reader->out;
    if (!wu_list_add(&out->widgets, widget)) return out_of_memory(reader);
    out->layout.widgets = out->widgets.items;
    out->layout.widget_count = out->widgets.count;
    return true;
}

/* Returns how many widgets these make once their lists are filled. */
static uint64_t read_widgets(Reader *reader, WuJson list, uint32_t scope, int depth) {
    OwnedLayout *out = reader->out;
    uint64_t made = 0;
    for (WuJson object = {0}; is_ok(reader) && wu_json_next_item(list, &object);) {
        if (depth > WU_MAX_WIDGET_DEPTH)
            wu_json_fail(object, "widgets nest %d deep at most", WU_MAX_WIDGET_DEPTH);
        WuLayoutWidget widget = read_own_keys(reader, object, scope);
        uint32_t index = out->layout.widget_count;
        if (!append(reader, widget)) break;
        bool is_list = widget.type == WU_LIST;
        WuJson children = wu_json_member(object, "widgets");
        if (is_list && wu_json_item_count(children, UINT32_MAX) != 1)
            wu_json_fail(object, "a list's \"widgets\" must hold exactly one: the pattern for its items");
        uint64_t inside = read_widgets(reader, children, widget.name || is_list ? index + 1 : scope, depth + 1);
        out->widgets.items[index].descendants = out->layout.widget_count - index - 1;
        made += 1 + inside * (is_list ? widget.count : 1);
        if (made > WU_MAX_WIDGETS || out->layout.widget_count > WU_MAX_WIDGETS)
            wu_json_fail(object, "a form holds %d widgets at most", WU_MAX_WIDGETS);
    }
    return made;
}

static void check_shared_keys(WuJson root) {
    WuJson version = wu_json_member(root, "version");
    if (wu_json_integer(version, FORMAT_VERSION, 1, INT32_MAX) > FORMAT_VERSION)
        wu_json_fail(version, "this file is from a newer Windup, and this one reads version %d",
                     FORMAT_VERSION);
    wu_check_colors(root);
}

/* The theme is a file beside the layout, named as an address is: without its extension. */
static void open_theme(Reader *reader, WuJsonFile *file, const char *layout_path, WuProblem *problem) {
    WuJson place = wu_json_member(reader->sources.layout, "theme");
    const char *name = wu_json_text(place, NULL, WU_ADDRESS_SIZE), *slash = strrchr(layout_path, '/');
    if (!name) return;
    char path[WU_PATH_SIZE + WU_ADDRESS_SIZE + 8];
    snprintf(path, sizeof path, "%.*s%s.json", slash ? (int)(slash + 1 - layout_path) : 0, layout_path, name);
    if (!wu_file_exists(path)) wu_json_fail(place, "there is no file %s", path);
    reader->out->theme = keep_text(reader, path);
    if (!is_ok(reader)) return;
    reader->sources.theme = wu_json_open(file, reader->out->theme, WU_MAX_JSON_BYTES, problem);
    check_shared_keys(reader->sources.theme);
    wu_json_keys(reader->sources.theme, "version", "colors", "styles", "canvas", "kerning", WU_CONDITION_KEYS);
}

static void read_canvas(Reader *reader, WuJson root) {
    WuCases cases = wu_cases_of(&reader->sources, root);
    WuVec2 *canvas = &reader->out->layout.canvas;
    for (uint32_t i = 0; i < cases.count; i++) {
        if (i) wu_json_keys(cases.objects[i], "canvas", WU_CONDITION_KEYS);
        *canvas = wu_json_vec2(wu_json_member(cases.objects[i], "canvas"), *canvas, SMALLEST_CANVAS,
                               WU_MAX_LAYOUT_LENGTH);
    }
}

static void keep_colors(Reader *reader, WuJson root) {
    OwnedLayout *out = reader->out;
    for (WuJson each = {0}; is_ok(reader) && wu_json_next_member(wu_json_member(root, "colors"), &each);) {
        WuNamedColor named = {keep_text(reader, each.key), wu_json_color(each, (WuColor){0})};
        if (!wu_list_add(&out->colors, named)) out_of_memory(reader);
    }
    out->layout.colors = out->colors.items;
    out->layout.color_count = out->colors.count;
}

/* Into `reader->out`. */
static void read_variant(Reader *reader, int variant) {
    reader->sources.variant = variant;
    reader->sources.kept = &reader->out->kept;
    json_object_clear(reader->paths);
    read_canvas(reader, reader->sources.theme);
    read_canvas(reader, reader->sources.layout);
    read_styles(reader);
    if (is_ok(reader)) read_tooltip_style(reader);
    if (is_ok(reader)) read_widgets(reader, wu_json_required(reader->sources.layout, "widgets"), 0, 1);
}

static void read_variants(Reader *reader) {
    OwnedLayout *first = reader->out;
    read_variant(reader, 0);
    for (int variant = 1; variant < WU_LAYOUT_VARIANTS && *reader->sources.has_variants && is_ok(reader);
         variant++) {
        reader->out = calloc(1, sizeof *reader->out);
        first->layout.variants[variant] = (const WuLayout *)reader->out;
        if (reader->out) read_variant(reader, variant);
        else out_of_memory(reader);
    }
    reader->out = first;
}

WuLayout *wu_layout_read(const char *path, WuProblem *problem) {
    WuJsonFile file, theme_file = {0};
    WuJson root = wu_json_open(&file, path, WU_MAX_JSON_BYTES, problem);
    bool has_variants = false;
    Reader reader = {{root, {.file = &theme_file}, 0, &has_variants, NULL},
                     calloc(1, sizeof(OwnedLayout)),
                     json_object(),
                     false};
    if (reader.out && reader.paths) {
        reader.sources.kept = &reader.out->kept;
        check_shared_keys(root);
        wu_json_keys(root, "version", "theme", "colors", "styles", "widgets", "canvas", "kerning",
                     WU_CONDITION_KEYS);
        open_theme(&reader, &theme_file, path, problem);
        reader.kerning = wu_json_bool(wu_json_member(reader.sources.theme, "kerning"), false);
        reader.kerning = wu_json_bool(wu_json_member(root, "kerning"), reader.kerning);
        keep_colors(&reader, root);
        keep_colors(&reader, reader.sources.theme);
        read_variants(&reader);
    } else {
        out_of_memory(&reader);
    }
    json_decref(reader.paths);
    bool theme_ok = wu_json_close(&theme_file);
    WuLayout *layout = reader.out ? &reader.out->layout : NULL;
    if (wu_json_close(&file) && theme_ok) return layout;
    wu_layout_free(layout);
    return NULL;
}

void wu_layout_free(WuLayout *layout) {
    OwnedLayout *owned = (OwnedLayout *)layout;
    if (!owned) return;
    for (int i = 0; i < WU_LAYOUT_VARIANTS; i++) wu_layout_free((WuLayout *)layout->variants[i]);
    for (WuLayoutKept *kept = owned->kept, *next; kept; kept = next) {
        next = kept->next;
        free(kept);
    }
    free(owned->widgets.items);
    free(owned->styles);
    free(owned->colors.items);
    free(owned);
}

const char *wu_layout_theme(const WuLayout *layout) { return ((const OwnedLayout *)layout)->theme; }
