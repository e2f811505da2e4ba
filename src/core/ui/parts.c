/* Each type of widget as the boxes, arcs, images and texts that a renderer draws. */
#include "ui/text_field.h"

#define KNOB_SHARE 0.46f /* Of a stick's width. */
#define TAB_MARGIN 4.0f
#define UNCHOSEN_OPACITY 0.7f

void wu_brush_add(const WuBrush *brush, WuUiShape shape, WuRect rect, const WuLook *look, const char *text,
                  float amount) {
    const WuUiFrame *frame = &brush->frame;
    WuWorld *world = brush->painter->cx->world;
    WuForms *forms = world->forms;
    if (!wu_scratch_reserve(world->heap, &forms->items, forms->items.count + 1)) return;
    const char *name = brush->widget->spec->name;
    WuUiItem *item = &forms->items.items[forms->items.count++];
    /* Member by member: clearing all of an item first takes as long as the rest of this. */
    item->shape = shape;
    item->rect = wu_map_rect(&frame->map, rect);
    item->look = *look;
    item->opacity = frame->opacity;
    item->amount = amount;
    item->text = text;
    item->name = name ? name : "";
    item->marks = NULL;
    item->mark_count = 0;
    item->clip = frame->clips ? frame->clip : (WuRect){0};
    item->look.zoom = frame->map.zoom;
    item->look.turn = look->turn + frame->map.turn;
    item->look.nine_slice = NULL;
}

void wu_brush_box(const WuBrush *brush, WuRect rect, WuGradient fill, float radius) {
    if (rect.width > 0 && rect.height > 0)
        wu_brush_add(brush, WU_UI_BOX, rect, &(WuLook){.fill = fill, .radius = radius}, "", 0);
}

void wu_brush_clip(WuBrush *brush, WuRect rect) {
    WuUiFrame *frame = &brush->frame;
    frame->clip = wu_rect_overlap(frame->clip, wu_map_bounds(&frame->map, rect));
    frame->clips = true;
    if (!(frame->clip.width > 0 && frame->clip.height > 0)) frame->opacity = 0;
}

void wu_look_complete(WuLook *look) {
    if (look->ink.r + look->ink.g + look->ink.b + look->ink.a == 0) look->ink = wu_rgb(0xFFFFFF);
    if (look->text_size <= 0) look->text_size = WU_DEFAULT_TEXT_SIZE;
}

bool wu_look_has_box(const WuLook *look) {
    return look->fill.top.a > 0 || look->fill.bottom.a > 0 || (look->border > 0 && look->border_color.a > 0);
}

static WuGradient faded(WuColor color, float alpha) {
    color.a *= alpha;
    return (WuGradient){color, color};
}

static float share_filled(const WuWidget *widget) {
    WuVec2 range = wu_widget_range(widget);
    return (widget->value - range.x) / (range.y - range.x);
}

static void draw_ring(const WuBrush *brush) {
    WuLook ring = {.fill = brush->look.fill, .border = brush->look.border};
    if (wu_look_has_box(&ring)) wu_brush_add(brush, WU_UI_ARC, brush->widget->rect, &ring, "", 1);
    ring.fill = brush->look.accent;
    float share = share_filled(brush->widget);
    if (share > 0) wu_brush_add(brush, WU_UI_ARC, brush->widget->rect, &ring, "", share);
}

static void draw_bar(const WuBrush *brush) {
    const WuLook *look = &brush->look;
    WuRect filled = wu_rect_inset(brush->widget->rect, look->border, look->border);
    filled.width *= share_filled(brush->widget);
    wu_brush_box(brush, filled, look->accent, wu_max(0, look->radius - look->border));
}

static void draw_knob(const WuBrush *brush) {
    WuRect track = wu_widget_track(brush->widget);
    float size = track.height, share = share_filled(brush->widget);
    WuRect knob = {track.x + (track.width - size) * share, track.y, size, size};
    bool is_toggle = brush->widget->spec->type == WU_TOGGLE;
    if (is_toggle) knob = wu_rect_inset(knob, size * 0.12f, size * 0.12f);
    else track = wu_rect_inset(track, size * 0.2f, size * 0.3f);
    wu_brush_box(brush, track, faded(brush->look.ink, 0.22f), size);
    track.width = is_toggle ? track.width * share : wu_rect_center(knob).x - track.x;
    wu_brush_box(brush, track, brush->look.accent, size);
    WuLook look = {.fill = faded(brush->look.ink, 1),
                   .radius = size,
                   .shadow = 3,
                   .drop = 1.5f,
                   .shadow_color = {0, 0, 0, 0.35f}};
    wu_brush_add(brush, WU_UI_BOX, knob, &look, "", 0);
}

static void draw_option(const WuBrush *brush, WuRect rect, uint32_t index, float opacity) {
    WuBrush centred = *brush;
    centred.look.align = WU_ALIGN_CENTER;
    centred.frame.opacity *= opacity;
    const char *key = wu_option_at(brush->widget, index);
    if (key) wu_label_draw(&centred, rect, key, NULL);
}

/* Two strokes that meet at a point, to the left for a `way` of -1 and to the right for 1. */
static void draw_arrow(const WuBrush *brush, WuVec2 center, float size, float way) {
    float thickness = size * 0.11f, arm = size * 0.11f;
    for (int side = -1; side <= 1; side += 2) {
        WuLook look = {.fill = brush->look.accent, .radius = thickness, .turn = -way * (float)side * WU_PI / 4};
        WuVec2 middle = {center.x, center.y + arm * (float)side};
        wu_brush_add(brush, WU_UI_BOX, wu_rect_around(middle, arm * 2.83f + thickness, thickness), &look, "",
                     0);
    }
}

static void draw_chooser(const WuBrush *brush) {
    WuRect track = wu_widget_track(brush->widget);
    float size = wu_min(track.height, track.width / 3), middle = wu_rect_center(track).y;
    wu_brush_box(brush, track, faded(brush->look.ink, 0.12f), track.height);
    draw_arrow(brush, (WuVec2){track.x + size * 0.6f, middle}, size, -1);
    draw_arrow(brush, (WuVec2){wu_rect_end(track, 0) - size * 0.6f, middle}, size, 1);
    draw_option(brush, wu_rect_inset(track, size, 0), (uint32_t)brush->widget->value, 1);
}

static void draw_tabs(const WuBrush *brush) {
    WuRect strip = wu_rect_inset(wu_widget_face(brush->widget), TAB_MARGIN, TAB_MARGIN);
    uint32_t count = wu_option_count(brush->widget);
    float width = strip.width / (float)count, longest = 0;
    /* All shrink with the longest, or the strip would have as many sizes as names. */
    WuBrush words = *brush;
    for (uint32_t i = 0; i < count && !words.look.wrap; i++)
        longest = wu_max(
            longest,
            wu_label_size(brush->painter->cx, &brush->look, wu_option_at(brush->widget, i), NULL, INFINITY).x);
    if (longest > 0) words.look.text_size *= wu_clamp((width - 4 * TAB_MARGIN) / longest, 0.1f, 1);
    for (uint32_t i = 0; i < count; i++) {
        WuRect tab = {strip.x + width * (float)i, strip.y, width, strip.height};
        bool chosen = (float)i == brush->widget->value;
        if (chosen) wu_brush_box(brush, tab, brush->look.accent, wu_max(0, brush->look.radius - TAB_MARGIN));
        draw_option(&words, wu_rect_inset(tab, 2 * TAB_MARGIN, 0), i, chosen ? 1 : UNCHOSEN_OPACITY);
    }
}

static WuRect square_at(WuVec2 center, float radius) {
    return (WuRect){center.x - radius, center.y - radius, 2 * radius, 2 * radius};
}

/* Gives the room on its knob for an image or a text. */
static WuRect draw_stick(const WuBrush *brush) {
    const WuUiPainter *painter = brush->painter;
    WuStickPose pose =
        wu_stick_pose(painter->cx->world->forms, painter->walk.tree, brush->widget, &brush->frame.map);
    float radius = wu_stick_radius(brush->widget);
    WuLook base = brush->look;
    base.radius = radius;
    if (wu_look_has_box(&base)) wu_brush_add(brush, WU_UI_BOX, square_at(pose.base, radius), &base, "", 0);
    wu_brush_box(brush, square_at(pose.knob, radius * KNOB_SHARE), brush->look.accent, radius);
    return square_at(pose.knob, radius * KNOB_SHARE * 0.8f);
}

static void draw_nine_slice(const WuBrush *brush) {
    const WuNineSlice *slice = brush->look.nine_slice;
    WuForms *forms = brush->painter->cx->world->forms;
    uint32_t index = forms->items.count;
    wu_brush_add(brush, WU_UI_IMAGE, wu_widget_face(brush->widget),
                 &(WuLook){.ink = slice->tint, .turn = brush->look.turn}, slice->image, 0);
    if (index < forms->items.count) forms->items.items[index].look.nine_slice = slice;
}

/* A toggle, slider or chooser has its words to the left of its track. */
static WuRect room_for_words(const WuWidget *widget, WuRect inner) {
    WuWidgetType type = widget->spec->type;
    if (type != WU_TOGGLE && type != WU_SLIDER && type != WU_CHOOSER) return inner;
    WuRect room = wu_rect_inset(widget->rect, widget->placed->padding.x, 0);
    room.width = wu_max(0, wu_widget_track(widget).x - room.x - 8);
    return room;
}

void wu_draw_parts(const WuBrush *brush) {
    const WuWidget *widget = brush->widget;
    WuWidgetType type = widget->spec->type;
    bool is_ring = type == WU_BAR && widget->spec->radial;
    WuRect inner = wu_widget_inner(widget);
    if (is_ring) draw_ring(brush);
    else if (type == WU_STICK) inner = draw_stick(brush);
    else if (wu_look_has_box(&brush->look))
        wu_brush_add(brush, WU_UI_BOX, wu_widget_face(widget), &brush->look, "", 0);
    if (brush->look.nine_slice && brush->look.nine_slice->image) draw_nine_slice(brush);
    if (type == WU_BAR && !is_ring) draw_bar(brush);
    if (type == WU_TOGGLE || type == WU_SLIDER) draw_knob(brush);
    if (type == WU_CHOOSER) draw_chooser(brush);
    if (type == WU_TABS) draw_tabs(brush);
    if (type == WU_TEXT_FIELD) wu_text_field_draw(brush);
    const char *image = widget->image ? widget->image->key : widget->spec->image, *key = wu_widget_key(widget);
    if (image && image[0]) wu_brush_add(brush, WU_UI_IMAGE, inner, &brush->look, image, 0);
    if (key)
        wu_label_draw(brush, room_for_words(widget, inner), key,
                      widget->caption ? widget->caption->arguments : NULL);
}
