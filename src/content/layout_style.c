/* Colours and styles: all in a layout file that says where a widget is and how it looks. */
#include "layout_reader.h"

#include <stdio.h>
#include <string.h>
#include <windup/asset.h>

#define LONGEST WU_MAX_LAYOUT_LENGTH
#define LARGEST_TEXT 1000.0f
#define LARGEST_ZOOM 100.0f
#define LONGEST_SECONDS 60.0f
enum { STYLE_LIST_SIZE = 256 };

static WuJson find_named(const WuLayoutSources *sources, const char *section, const char *name) {
    WuJson own = wu_json_member(wu_json_member(sources->layout, section), name);
    return wu_json_present(own) ? own : wu_json_member(wu_json_member(sources->theme, section), name);
}

static void fail_unknown(const WuLayoutSources *sources, WuJson place, const char *section, const char *name) {
    const char *nearest = NULL;
    uint32_t least = 3;
    const WuJson roots[] = {sources->layout, sources->theme};
    for (size_t i = 0; i < WU_COUNT(roots); i++) {
        for (WuJson each = {0}; wu_json_next_member(wu_json_member(roots[i], section), &each);) {
            uint32_t distance = wu_name_distance(name, each.key);
            if (distance < least) nearest = each.key, least = distance;
        }
    }
    if (nearest) wu_json_fail(place, "\"%s\" isn't among the %s; did you mean \"%s\"?", name, section, nearest);
    else wu_json_fail(place, "\"%s\" isn't among the %s", name, section);
}

WuCases wu_cases_of(const WuLayoutSources *sources, WuJson object) {
    static const char *const names[] = {WU_CONDITION_KEYS};
    const bool holds[] = {sources->variant & WU_FOR_TOUCH, sources->variant & WU_FOR_UPRIGHT,
                          !(sources->variant & WU_FOR_UPRIGHT)};
    WuCases cases = {{object}, 1};
    unsigned within[WU_MOST_CASES] = {0}; /* A bit for each condition that a case stands within. */
    for (uint32_t outer = 0; outer < cases.count; outer++) {
        for (unsigned i = 0; i < WU_COUNT(names); i++) {
            WuJson inner = wu_json_member(cases.objects[outer], names[i]);
            if (!wu_json_present(inner)) continue;
            *sources->has_variants = true;
            if (within[outer] >> i & 1) wu_json_fail(inner, "this is within a \"%s\" already", names[i]);
            else if (i && within[outer] >> 1) wu_json_fail(inner, "a view is never both upright and sideways");
            if (!holds[i] || !wu_json_ok(inner)) continue;
            within[cases.count] = within[outer] | 1u << i;
            cases.objects[cases.count++] = inner;
        }
    }
    return cases;
}

WuJson wu_find_style(const WuLayoutSources *sources, const char *name) {
    return find_named(sources, "styles", name);
}

void wu_check_colors(WuJson root) {
    for (WuJson each = {0}; wu_json_next_member(wu_json_member(root, "colors"), &each);)
        wu_json_color(each, (WuColor){0});
}

static WuColor read_color(const WuLayoutSources *sources, WuJson place, WuColor fallback) {
    const char *name = wu_json_is_text(place) ? wu_json_text(place, "", WU_WIDGET_NAME_SIZE) : "#";
    if (name[0] == '#') return wu_json_color(place, fallback);
    if (strcmp(name, "none") == 0) return (WuColor){1, 1, 1, 0};
    WuJson named = find_named(sources, "colors", name);
    if (!wu_json_present(named)) fail_unknown(sources, place, "colors", name);
    return wu_json_color(named, fallback);
}

static WuGradient read_gradient(const WuLayoutSources *sources, WuJson place, WuGradient fallback) {
    if (!wu_json_is_list(place))
        return (WuGradient){read_color(sources, place, fallback.top),
                            read_color(sources, place, fallback.bottom)};
    if (wu_json_item_count(place, 2) != 2)
        wu_json_fail(place, "a gradient is two colours: the top and the bottom");
    WuColor top = read_color(sources, wu_json_item(place, 0), fallback.top);
    return (WuGradient){top, read_color(sources, wu_json_item(place, 1), fallback.bottom)};
}

static void read_number(WuJson object, const char *key, float *number, float low, float high) {
    *number = wu_json_float(wu_json_member(object, key), *number, low, high);
}

static void read_angle(WuJson object, const char *key, float *radians, float low, float high) {
    WuJson degrees = wu_json_member(object, key);
    if (wu_json_present(degrees)) *radians = WU_DEGREES(wu_json_float(degrees, 0, low, high));
}

/* One number stands for all four. */
static void read_slice_border(WuJson place, WuNineSlice *slice) {
    float sides[4] = {slice->left, slice->top, slice->right, slice->bottom};
    if (wu_json_is_list(place)) wu_json_floats(place, sides, 4, 0, LONGEST);
    for (size_t i = 0; i < 4 && !wu_json_is_list(place); i++)
        sides[i] = wu_json_float(place, sides[i], 0, LONGEST);
    *slice = (WuNineSlice){slice->image, sides[0], sides[1], sides[2], sides[3], slice->scale, slice->tint};
}

/* One that builds on another need only say what differs, and `false` takes it away. */
static const WuNineSlice *read_nine_slice(const WuLayoutSources *sources, WuJson object,
                                          const WuNineSlice *before) {
    if (!wu_json_present(object)) return before;
    if (wu_json_is_bool(object) && !wu_json_bool(object, false)) return NULL;
    wu_json_keys(object, "image", "border", "scale", "tint");
    WuNineSlice slice = before ? *before : (WuNineSlice){.scale = 1, .tint = {1, 1, 1, 1}};
    WuJson (*member)(WuJson, const char *) = before ? wu_json_member : wu_json_required;
    const char *image = wu_json_text(member(object, "image"), NULL, WU_ADDRESS_SIZE);
    if (image && !image[0]) wu_json_fail(wu_json_member(object, "image"), "this needs the address of an image");
    if (image) slice.image = wu_layout_keep_text(sources, image);
    read_slice_border(member(object, "border"), &slice);
    read_number(object, "scale", &slice.scale, 1 / LARGEST_ZOOM, LARGEST_ZOOM);
    slice.tint = read_color(sources, wu_json_member(object, "tint"), slice.tint);
    return wu_layout_keep(sources, &slice, sizeof slice);
}

static void read_look(const WuLayoutSources *sources, WuJson object, WuLook *look) {
    static const char *const fonts[] = {[WU_FONT_BODY] = "body", [WU_FONT_TITLE] = "title"};
    static const char *const aligns[] = {
        [WU_ALIGN_CENTER] = "center", [WU_ALIGN_LEFT] = "left", [WU_ALIGN_RIGHT] = "right"};
    look->fill = read_gradient(sources, wu_json_member(object, "fill"), look->fill);
    look->accent = read_gradient(sources, wu_json_member(object, "accent"), look->accent);
    look->ink = read_color(sources, wu_json_member(object, "ink"), look->ink);
    look->border_color = read_color(sources, wu_json_member(object, "border_color"), look->border_color);
    look->shadow_color = read_color(sources, wu_json_member(object, "shadow_color"), look->shadow_color);
    look->outline_color = read_color(sources, wu_json_member(object, "outline_color"), look->outline_color);
    read_number(object, "radius", &look->radius, 0, LONGEST);
    read_number(object, "border", &look->border, 0, LONGEST);
    read_number(object, "shadow", &look->shadow, 0, LONGEST);
    read_number(object, "drop", &look->drop, -LONGEST, LONGEST);
    read_number(object, "outline", &look->outline, 0, LARGEST_TEXT);
    read_number(object, "text_size", &look->text_size, 1, LARGEST_TEXT);
    read_number(object, "zoom", &look->zoom, 1 / LARGEST_ZOOM, LARGEST_ZOOM);
    read_angle(object, "turn", &look->turn, -360, 360);
    look->font = (WuFont)wu_json_choice(wu_json_member(object, "font"), (int)look->font, fonts);
    look->align = (WuAlign)wu_json_choice(wu_json_member(object, "align"), (int)look->align, aligns);
    look->wrap = wu_json_bool(wu_json_member(object, "wrap"), look->wrap);
    look->markup = wu_json_bool(wu_json_member(object, "markup"), look->markup);
    look->nine_slice = read_nine_slice(sources, wu_json_member(object, "nine_slice"), look->nine_slice);
}

static WuVec2 read_anchor(WuJson place, WuVec2 fallback) {
    static const char *const names[] = {"top-left", "top",         "top-right", "left",        "center",
                                        "right",    "bottom-left", "bottom",    "bottom-right"};
    if (!wu_json_is_text(place)) return wu_json_vec2(place, fallback, -1, 1);
    int index = wu_json_choice(place, 0, names), row = index / 3;
    return (WuVec2){(float)(index % 3 - 1), (float)(row - 1)};
}

static float read_length(WuJson place, float fallback) {
    static const char *const words[] = {"fill", "fit"};
    if (wu_json_is_text(place)) return wu_json_choice(place, 0, words) ? WU_FIT : WU_FILL;
    return wu_json_float(place, fallback, 0.01f, LONGEST);
}

static float read_padding(WuJson place, float fallback) { return wu_json_float(place, fallback, 0, LONGEST); }

/* One value stands for both. */
static WuVec2 read_pair(WuJson place, WuVec2 fallback, float (*read)(WuJson, float)) {
    bool is_pair = wu_json_is_list(place);
    if (is_pair && wu_json_item_count(place, 2) != 2)
        wu_json_fail(place, "this takes one value, or a list of two");
    float x = read(is_pair ? wu_json_item(place, 0) : place, fallback.x);
    return (WuVec2){x, read(is_pair ? wu_json_item(place, 1) : place, fallback.y)};
}

static void read_appear(WuJson object, WuAppear *appear) {
    if (!wu_json_present(object)) return;
    wu_json_keys(object, "seconds", "delay", "stagger", "from", "zoom");
    if (appear->seconds == 0) appear->seconds = 0.3f;
    read_number(object, "seconds", &appear->seconds, 0, LONGEST_SECONDS);
    read_number(object, "delay", &appear->delay, 0, LONGEST_SECONDS);
    read_number(object, "stagger", &appear->stagger, 0, LONGEST_SECONDS);
    read_number(object, "zoom", &appear->zoom, 1 / LARGEST_ZOOM, LARGEST_ZOOM);
    appear->offset = wu_json_vec2(wu_json_member(object, "from"), appear->offset, -LONGEST, LONGEST);
}

/* A fan is a centred row, unless later keys say otherwise. */
static void read_fan(WuJson object, WuLayoutWidget *widget) {
    WuFan *fan = &widget->fan;
    if (!wu_json_present(object)) return;
    if (!fan->on) *fan = (WuFan){true, WU_DEGREES(5), WU_DEGREES(30), .overlap = 30, .lift = 50, .zoom = 1.2f};
    fan->on = !wu_json_is_bool(object) || wu_json_bool(object, false);
    if (fan->on) widget->stack = WU_ROW, widget->justify = 0;
    if (wu_json_is_bool(object)) return;
    wu_json_keys(object, "turn", "spread", "overlap", "lift", "zoom");
    read_angle(object, "turn", &fan->turn, 0, 90);
    read_angle(object, "spread", &fan->spread, 0, 180);
    read_number(object, "overlap", &fan->overlap, 0, LONGEST);
    read_number(object, "lift", &fan->lift, -LONGEST, LONGEST);
    read_number(object, "zoom", &fan->zoom, 1 / LARGEST_ZOOM, LARGEST_ZOOM);
}

static void read_place(WuJson object, WuLayoutWidget *widget) {
    static const char *const stacks[] = {[WU_NO_STACK] = "none", [WU_ROW] = "row", [WU_COLUMN] = "column"};
    static const char *const ends[] = {"start", "center", "end"};
    static const char *const scrollings[] = {
        [WU_SCROLL_NONE] = "none", [WU_SCROLL_LINES] = "lines", [WU_SCROLL_FREE] = "free"};
    read_fan(wu_json_member(object, "fan"), widget);
    widget->anchor = read_anchor(wu_json_member(object, "anchor"), widget->anchor);
    widget->offset = wu_json_vec2(wu_json_member(object, "at"), widget->offset, -LONGEST, LONGEST);
    widget->size = read_pair(wu_json_member(object, "size"), widget->size, read_length);
    widget->padding = read_pair(wu_json_member(object, "padding"), widget->padding, read_padding);
    widget->stack = (WuStack)wu_json_choice(wu_json_member(object, "stack"), (int)widget->stack, stacks);
    read_number(object, "gap", &widget->gap, 0, LONGEST);
    widget->justify =
        (float)(wu_json_choice(wu_json_member(object, "justify"), (int)widget->justify + 1, ends) - 1);
    widget->per_line =
        (uint32_t)wu_json_integer(wu_json_member(object, "per_line"), widget->per_line, 0, WU_MAX_WIDGETS);
    read_appear(wu_json_member(object, "appear"), &widget->appear);
    widget->min_size = read_pair(wu_json_member(object, "min_size"), widget->min_size, read_padding);
    widget->max_size = read_pair(wu_json_member(object, "max_size"), widget->max_size, read_padding);
    widget->scrolling =
        (WuScrolling)wu_json_choice(wu_json_member(object, "scroll"), (int)widget->scrolling, scrollings);
    read_number(object, "glide", &widget->glide, 0, LONGEST_SECONDS);
    read_number(object, "tab_height", &widget->tab_height, 1, LONGEST);
}

static void add_layers(const WuLayoutSources *sources, WuJson object, WuLayers *layers, uint32_t depth) {
    WuJson place = wu_json_member(object, "style");
    const char *names = wu_json_text(place, "", STYLE_LIST_SIZE);
    for (size_t length; *(names += strspn(names, " ")) && depth < WU_MAX_STYLE_LAYERS; names += length) {
        char name[STYLE_LIST_SIZE];
        length = strcspn(names, " ");
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        WuJson style = wu_find_style(sources, name);
        if (wu_json_present(style)) add_layers(sources, style, layers, depth + 1);
        else fail_unknown(sources, place, "styles", name);
        if (!wu_json_ok(sources->layout) || !wu_json_ok(sources->theme)) return;
    }
    if (layers->count + depth < WU_MAX_STYLE_LAYERS) layers->objects[layers->count++] = object;
    else
        wu_json_fail(object, "more than %d styles build on each other here; is there a circle?",
                     WU_MAX_STYLE_LAYERS - 1);
}

void wu_add_layers(const WuLayoutSources *sources, WuJson object, WuLayers *layers) {
    if (wu_json_present(object)) add_layers(sources, object, layers, 0);
}

void wu_apply_layers(const WuLayoutSources *sources, const WuLayers *layers, WuLayoutWidget *widget) {
    for (uint32_t i = 0; i < layers->count; i++) {
        WuCases cases = wu_cases_of(sources, layers->objects[i]);
        for (uint32_t k = 0; k < cases.count; k++) {
            read_place(cases.objects[k], widget);
            read_look(sources, cases.objects[k], &widget->style.normal);
        }
    }
}

const WuLook *wu_look_when(const WuLayoutSources *sources, const WuLayers *layers, const char *key,
                           WuLook look) {
    bool found = false;
    for (uint32_t i = 0; i < layers->count; i++) {
        WuCases cases = wu_cases_of(sources, layers->objects[i]);
        for (uint32_t k = 0; k < cases.count; k++) {
            WuJson changes = wu_json_member(cases.objects[k], key);
            if (!wu_json_present(changes)) continue;
            wu_json_keys(changes, WU_LOOK_KEYS);
            read_look(sources, changes, &look);
            found = true;
        }
    }
    return found ? wu_layout_keep(sources, &look, sizeof look) : NULL;
}
