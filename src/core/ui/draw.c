/* Widgets as the boxes, arcs, images and texts that a renderer draws. */
#include "ui/state.h"
#include <windup/settings.h>

#define DEFAULT_TEXT_SIZE 24.0f
#define DISABLED_OPACITY 0.45f
#define PRESSED_ZOOM 0.96f
#define FOCUS_SECONDS 0.12f
#define KNOB_SHARE 0.46f /* Of a stick's width. */
#define SCROLL_BAR_WIDTH 6.0f

/* What a widget has from those it is in. A point is drawn at point * zoom + offset. */
typedef struct Frame {
    WuVec2 offset;
    float zoom, opacity;
    uint32_t shown_at;
    bool within_lit;
} Frame;

/* One widget as it is being drawn. */
typedef struct Brush {
    const WuUiPainter *painter;
    const WuWidget *widget;
    Frame frame;
    WuLook look;
} Brush;

void wu_ui_add(WuWorld *world, const WuUiItem *item) {
    WuForms *forms = world->forms;
    if (wu_scratch_reserve(world->heap, &forms->items, forms->items.count + 1))
        forms->items.items[forms->items.count++] = *item;
}

/* A NULL `text` stands for the next one in `item_texts`, which may yet move. */
static void add(const Brush *brush, WuUiShape shape, WuRect rect, const WuLook *look, const char *text,
                float amount) {
    Frame frame = brush->frame;
    const char *name = brush->widget->spec->name;
    WuUiItem item = {.shape = shape,
                     .rect = {rect.x * frame.zoom + frame.offset.x, rect.y * frame.zoom + frame.offset.y,
                              rect.width * frame.zoom, rect.height * frame.zoom},
                     .look = *look,
                     .opacity = frame.opacity,
                     .amount = amount,
                     .text = text,
                     .name = name ? name : ""};
    item.look.zoom = frame.zoom;
    wu_ui_add(brush->painter->cx->world, &item);
}

static bool has_box(const WuLook *look) {
    return look->fill.top.a > 0 || look->fill.bottom.a > 0 || (look->border > 0 && look->border_color.a > 0);
}

static void add_plain_box(const Brush *brush, WuRect rect, WuGradient fill, float radius) {
    if (rect.width > 0 && rect.height > 0)
        add(brush, WU_UI_BOX, rect, &(WuLook){.fill = fill, .radius = radius}, "", 0);
}

static WuGradient faded(WuColor color, float alpha) {
    color.a *= alpha;
    return (WuGradient){color, color};
}

static float share_filled(const WuWidget *widget) {
    WuVec2 range = wu_widget_range(widget);
    return (widget->value - range.x) / (range.y - range.x);
}

static void draw_ring(const Brush *brush) {
    WuLook ring = {.fill = brush->look.fill, .border = brush->look.border};
    if (has_box(&ring)) add(brush, WU_UI_ARC, brush->widget->rect, &ring, "", 1);
    ring.fill = brush->look.accent;
    float share = share_filled(brush->widget);
    if (share > 0) add(brush, WU_UI_ARC, brush->widget->rect, &ring, "", share);
}

static void draw_bar(const Brush *brush) {
    const WuLook *look = &brush->look;
    WuRect filled = wu_rect_inset(brush->widget->rect, look->border, look->border);
    filled.width *= share_filled(brush->widget);
    add_plain_box(brush, filled, look->accent, wu_max(0, look->radius - look->border));
}

static void draw_knob(const Brush *brush) {
    WuRect track = wu_widget_track(brush->widget);
    float size = track.height, share = share_filled(brush->widget);
    WuRect knob = {track.x + (track.width - size) * share, track.y, size, size};
    bool is_toggle = brush->widget->spec->type == WU_TOGGLE;
    if (is_toggle) knob = wu_rect_inset(knob, size * 0.12f, size * 0.12f);
    else track = wu_rect_inset(track, size * 0.2f, size * 0.3f);
    add_plain_box(brush, track, faded(brush->look.ink, 0.22f), size);
    track.width = is_toggle ? track.width * share : wu_rect_center(knob).x - track.x;
    add_plain_box(brush, track, brush->look.accent, size);
    WuLook look = {.fill = faded(brush->look.ink, 1),
                   .radius = size,
                   .shadow = 3,
                   .drop = 1.5f,
                   .shadow_color = {0, 0, 0, 0.35f}};
    add(brush, WU_UI_BOX, knob, &look, "", 0);
}

static void draw_scroll_bar(const Brush *brush) {
    const WuWidget *list = brush->widget;
    uint32_t lines = (list->child_count + wu_list_line(list) - 1) / wu_list_line(list);
    float share = wu_max(0.08f, 1 - (float)list->last_scroll / (float)lines);
    float before = wu_min(1, (float)list->scroll / (float)list->last_scroll) * (1 - share);
    WuRect inner = wu_widget_inner(list), outer = list->rect;
    WuRect bar = wu_list_axis(list)
                     ? (WuRect){wu_rect_end(outer, 0) - SCROLL_BAR_WIDTH, inner.y + inner.height * before,
                                SCROLL_BAR_WIDTH, inner.height * share}
                     : (WuRect){inner.x + inner.width * before, wu_rect_end(outer, 1) - SCROLL_BAR_WIDTH,
                                inner.width * share, SCROLL_BAR_WIDTH};
    add_plain_box(brush, bar, brush->look.accent, SCROLL_BAR_WIDTH);
}

static void draw_text(const Brush *brush, WuRect rect, const char *key) {
    const WuWidget *widget = brush->widget;
    WuWorld *world = brush->painter->cx->world;
    WuForms *forms = world->forms;
    if (!wu_scratch_reserve(world->heap, &forms->item_texts, forms->item_texts.count + WU_TEXT_SIZE) ||
        !wu_scratch_reserve(world->heap, &forms->items, forms->items.count + 1))
        return;
    size_t length = wu_format_text(brush->painter->cx, forms->item_texts.items + forms->item_texts.count,
                                   WU_TEXT_SIZE, key, widget->caption ? widget->caption->arguments : NULL);
    if (!length) return;
    forms->item_texts.count += (uint32_t)length + 1;

    if (widget->spec->type == WU_TOGGLE || widget->spec->type == WU_SLIDER) {
        rect = wu_rect_inset(widget->rect, widget->placed->padding.x, 0);
        rect.width = wu_max(0, wu_widget_track(widget).x - rect.x - 8);
    }
    WuLook look = brush->look;
    if (has_box(&look)) look.shadow_color.a = 0;
    add(brush, WU_UI_TEXT, rect, &look, NULL, 0);
}

static WuRect square_at(WuVec2 center, float radius) {
    return (WuRect){center.x - radius, center.y - radius, 2 * radius, 2 * radius};
}

/* Gives the room on its knob for an image or a text. */
static WuRect draw_stick(const Brush *brush) {
    const WuUiPainter *painter = brush->painter;
    WuStickPose pose = wu_stick_pose(painter->cx->world->forms, &painter->form->tree, brush->widget);
    float radius = wu_stick_radius(brush->widget);
    WuLook base = brush->look;
    base.radius = radius;
    if (has_box(&base)) add(brush, WU_UI_BOX, square_at(pose.base, radius), &base, "", 0);
    add_plain_box(brush, square_at(pose.knob, radius * KNOB_SHARE), brush->look.accent, radius);
    return square_at(pose.knob, radius * KNOB_SHARE * 0.8f);
}

static void draw_parts(const Brush *brush) {
    const WuWidget *widget = brush->widget;
    WuWidgetType type = widget->spec->type;
    bool is_ring = type == WU_BAR && widget->spec->radial;
    WuRect inner = wu_widget_inner(widget);
    if (is_ring) draw_ring(brush);
    else if (type == WU_STICK) inner = draw_stick(brush);
    else if (has_box(&brush->look)) add(brush, WU_UI_BOX, widget->rect, &brush->look, "", 0);
    if (type == WU_BAR && !is_ring) draw_bar(brush);
    if (type == WU_TOGGLE || type == WU_SLIDER) draw_knob(brush);
    const char *image = widget->image ? widget->image->key : widget->spec->image, *key = wu_widget_key(widget);
    if (image && image[0]) add(brush, WU_UI_IMAGE, inner, &brush->look, image, 0);
    if (key) draw_text(brush, inner, key);
}

static float seconds_since(const WuUiPainter *painter, uint32_t tick) {
    return wu_max(0, (float)(painter->cx->world->clock->tick - tick) - 1 + painter->blend) * WU_TICK_SECONDS;
}

/* From 0 to 1, overshooting a little on the way, as a spring does. */
static float spring(float progress) {
    float left = wu_clamp(progress, 0, 1) - 1;
    return 1 + left * left * (2.4f * left + 1.4f);
}

static bool holds(const WuWidget *outer, const WuWidget *inner) {
    while (inner && inner != outer) inner = inner->parent;
    return inner != NULL;
}

static float zoom_of(const WuLook *look) { return look->zoom > 0 ? look->zoom : 1; }

static void choose_look(Brush *brush) {
    const WuWidget *widget = brush->widget, *lit = brush->painter->lit;
    const WuStyle *style = wu_widget_style(&brush->painter->form->tree, widget);
    WuLook *look = &brush->look;
    bool is_lit = widget == lit || (widget->finger && widget->spec->type != WU_LIST);
    brush->frame.within_lit |= is_lit;
    *look = style->normal;
    if (style->focused && (brush->frame.within_lit || holds(widget, lit))) {
        *look = *style->focused;
        float progress = seconds_since(brush->painter, brush->painter->form->focused_at) / FOCUS_SECONDS;
        look->zoom = wu_lerp(zoom_of(&style->normal), zoom_of(look), spring(progress));
    } else if (is_lit) {
        look->border = wu_max(look->border, 2);
        look->border_color = wu_rgb(0xFFFFFF);
    }
    if (look->ink.r + look->ink.g + look->ink.b + look->ink.a == 0) look->ink = wu_rgb(0xFFFFFF);
    if (look->text_size <= 0) look->text_size = DEFAULT_TEXT_SIZE;
}

static void move_frame(Brush *brush) {
    const WuWidget *widget = brush->widget;
    const WuAppear *appear = &widget->placed->appear;
    Frame *frame = &brush->frame;
    float zoom = widget->zoom * zoom_of(&brush->look), away = 0;
    bool is_pressed = widget == brush->painter->form->tree.pressed || widget->finger;
    if (is_pressed && widget->spec->type == WU_BUTTON) zoom *= PRESSED_ZOOM;
    if (widget->shown_at > frame->shown_at) frame->shown_at = widget->shown_at;
    frame->opacity *= widget->opacity * (widget->disabled ? DISABLED_OPACITY : 1);
    if (appear->seconds > 0) {
        float delay = appear->delay + appear->stagger * wu_max(0, (float)widget->item);
        float progress = (seconds_since(brush->painter, frame->shown_at) - delay) / appear->seconds;
        away = 1 - spring(progress);
        frame->opacity *= wu_clamp(progress * 2, 0, 1);
        if (appear->zoom > 0) zoom *= wu_max(0, wu_lerp(1, appear->zoom, away));
    }
    WuVec2 center = wu_rect_center(widget->rect);
    frame->offset.x += frame->zoom * (center.x * (1 - zoom) + appear->offset.x * away);
    frame->offset.y += frame->zoom * (center.y * (1 - zoom) + appear->offset.y * away);
    frame->zoom *= zoom;
}

static void draw_widget(const WuUiPainter *painter, const WuWidget *widget, Frame frame) {
    if (wu_is_hidden(widget) || widget->clipped) return;
    Brush brush = {.painter = painter, .widget = widget, .frame = frame};
    choose_look(&brush);
    move_frame(&brush);
    if (brush.frame.opacity <= 0 || brush.frame.zoom <= 0) return;
    draw_parts(&brush);
    for (uint32_t i = 0; i < widget->child_count; i++) draw_widget(painter, widget->children[i], brush.frame);
    if (widget->last_scroll) draw_scroll_bar(&brush);
}

static void point_at_texts(WuForms *forms) {
    const char *text = forms->item_texts.items;
    for (uint32_t i = 0; i < forms->items.count; i++) {
        if (forms->items.items[i].text) continue;
        forms->items.items[i].text = text;
        text += strlen(text) + 1;
    }
}

WuUiList wu_ui_list(WuWorld *world, float blend) {
    WuForms *forms = world->forms;
    WuContext root = wu_root_context(world);
    WuUiPainter painter = {.cx = &root,
                           .language = wu_setting_text(&root, WU_SETTING_LANGUAGE, ""),
                           .blend = wu_clamp(blend, 0, 1)};
    const WuOpenForm *with_keys = wu_form_with_keys(world);
    forms->items.count = forms->item_texts.count = 0;
    wu_floating_draw(&painter);
    for (uint32_t i = 0; i < forms->order.count; i++) {
        WuOpenForm *form = forms->order.items[i];
        if (!wu_form_is_open(world, form) || !form->tree.root) continue;
        wu_tree_arrange(&root, &form->tree);
        painter.form = form;
        painter.lit = form == with_keys ? form->tree.focus : form->tree.hovered;
        /* Under a finger a control looks focused. Afterwards none does, or it would seem to be still pressed.
         */
        if (wu_last_device(&root) == WU_TOUCHSCREEN) painter.lit = NULL;
        draw_widget(&painter, form->tree.root, (Frame){.zoom = wu_tree_scale(&form->tree), .opacity = 1});
        wu_floating_draw(&painter);
    }
    point_at_texts(forms);
    return (WuUiList){wu_canvas_size(&root), forms->items.items, forms->items.count, wu_shown_language(&root)};
}
