/* The walk that draws every form: each widget's look and place, and what lies above the rest. */
#include "animation/looks.h"
#include "ui/text_field.h"
#include <windup/player.h>

#define DISABLED_OPACITY 0.45f
#define PRESSED_ZOOM 0.96f
#define FOCUS_SECONDS 0.12f
#define READY_BORDER 3.0f

void wu_ui_add(WuWorld *world, const WuUiItem *item) {
    WuForms *forms = world->forms;
    if (wu_scratch_reserve(world->heap, &forms->items, forms->items.count + 1))
        forms->items.items[forms->items.count++] = *item;
}

/* From 0 to 1, overshooting a little on the way, as a spring does. */
static float spring(float progress) {
    float left = wu_clamp(progress, 0, 1) - 1;
    return 1 + left * left * (2.4f * left + 1.4f);
}

static float zoom_of(const WuLook *look) { return look->zoom > 0 ? look->zoom : 1; }

static void choose_resting_look(WuBrush *brush, const WuStyle *style) {
    const WuWidget *widget = brush->widget, *carried = brush->painter->walk.tree->carried;
    bool is_ready = carried && wu_accepts(widget, carried) && wu_is_usable(widget);
    brush->look = is_ready && style->ready ? *style->ready : style->normal;
    if (widget == carried && style->carried) brush->look = *style->carried;
    if (!is_ready || style->ready) return;
    brush->look.border = wu_max(brush->look.border, READY_BORDER);
    brush->look.border_color = brush->look.accent.top;
}

static void choose_look(WuBrush *brush) {
    const WuUiPainter *painter = brush->painter;
    const WuTree *tree = painter->walk.tree;
    const WuWidget *widget = brush->widget, *lit = painter->lit;
    const WuStyle *style = wu_widget_style(tree, widget);
    WuLook *look = &brush->look;
    bool is_lit = widget == lit || widget == painter->typed_in ||
                  (widget->finger && !tree->carried && wu_is_usable(widget) &&
                   (wu_is_pickable(widget) || widget->spec->type == WU_STICK));
    /* A table that something is held over doesn't light the cards that lie on it. */
    brush->frame.within_lit = is_lit || (brush->frame.within_lit && !(tree->carried && wu_is_pickable(widget)));
    choose_resting_look(brush, style);
    bool is_near_lit = brush->frame.within_lit ||
                       (style->focused && widget->spec->type != WU_TABS && wu_is_within(lit, widget));
    if (style->focused && is_near_lit && widget != tree->carried) {
        *look = *style->focused;
        float progress = wu_drawn_age(painter->cx, painter->form->focused_at, painter->blend) / FOCUS_SECONDS;
        look->zoom = wu_lerp(zoom_of(&style->normal), zoom_of(look), spring(progress));
    } else if (is_lit) {
        look->border = wu_max(look->border, 2);
        look->border_color = wu_rgb(0xFFFFFF);
    }
    wu_look_complete(look);
}

/* What moves only the picture. */
static void move_frame(WuBrush *brush) {
    const WuUiPainter *painter = brush->painter;
    const WuWidget *widget = brush->widget;
    const WuAppear *appear = &widget->placed->appear;
    WuUiFrame *frame = &brush->frame;
    float zoom = widget->zoom * zoom_of(&brush->look), away = 0;
    bool is_pressed = (widget == painter->walk.tree->pressed || widget->finger) && !painter->walk.tree->carried;
    if (is_pressed && widget->spec->type == WU_BUTTON && wu_is_usable(widget)) zoom *= PRESSED_ZOOM;
    if (widget->shown_at > frame->shown_at) frame->shown_at = widget->shown_at;
    if (widget->parent && widget->parent->spec->type == WU_LIST) frame->item = widget->index;
    frame->opacity *= widget->opacity * (widget->disabled ? DISABLED_OPACITY : 1);
    if (appear->seconds > 0) {
        float delay = appear->delay + appear->stagger * (float)frame->item;
        float progress = (wu_drawn_age(painter->cx, frame->shown_at, painter->blend) - delay) / appear->seconds;
        away = 1 - spring(progress);
        frame->opacity *= wu_clamp(progress * 2, 0, 1);
        if (appear->zoom > 0) zoom *= wu_max(0, wu_lerp(1, appear->zoom, away));
    }
    if (zoom != 1 || away != 0)
        wu_map_pose(&frame->map, wu_rect_center(widget->rect),
                    (WuUiPose){{appear->offset.x * away, appear->offset.y * away}, zoom, 0});
}

/* From the frame that a widget's parent gives it. False if nothing of it shows. */
static bool dip(WuBrush *brush, const WuUiPainter *painter, const WuWidget *widget, const WuUiFrame *frame) {
    brush->painter = painter;
    brush->widget = widget;
    brush->frame = *frame;
    if (!wu_map_enter(&painter->walk, widget, &brush->frame.map)) return false;
    choose_look(brush);
    move_frame(brush);
    return brush->frame.opacity > 0 && brush->frame.map.zoom > 0;
}

static void clip_to_window(WuBrush *brush, WuSpan window, float offset) {
    const WuWidget *list = brush->widget;
    int axis = wu_list_axis(list);
    window.start += wu_rect_start(wu_widget_inner(list), axis) - offset;
    /* It is wide across the list, to leave the items their shadows. */
    WuRect wide =
        brush->frame.map.turn == 0 ? wu_unmap_bounds(&brush->frame.map, brush->frame.clip) : list->rect;
    wu_brush_clip(brush, wu_rect_with_span(wide, axis, window));
}

/* What a child has from a widget that is drawn at an offset. A list that rests on lines cuts off and fades only
 * a line that is on its way in or out. */
static WuUiFrame frame_for_child(const WuBrush *brush, const WuWidget *child, WuSpan window, float offset) {
    const WuWidget *list = brush->widget;
    WuBrush inner = *brush;
    WuSpan line = wu_line_span(list, child->rank / wu_line_size(list));
    float inside = wu_min(wu_span_end(line), wu_span_end(window)) - wu_max(line.start, window.start);
    bool rests_anywhere = wu_scrolling_of(list) == WU_SCROLL_FREE;
    if (rests_anywhere || inside < line.length - 10 * WU_SLACK) {
        clip_to_window(&inner, window, offset);
        if (!rests_anywhere) inner.frame.opacity *= wu_clamp(inside / line.length, 0, 1);
    }
    float lag = list->flow.offset - offset;
    inner.frame.map.offset =
        wu_map_point(&inner.frame.map, wu_list_axis(list) ? (WuVec2){0, lag} : (WuVec2){lag, 0});
    return inner.frame;
}

static void draw_widget(const WuUiPainter *painter, const WuWidget *widget, const WuUiFrame *frame);

static bool is_in_the_air(const WuTree *tree, const WuWidget *widget) {
    return widget == tree->carried || widget == tree->landing;
}

/* A bit for each item of a list whose entity may be in view, so that they are drawn in one order every frame.
 */
typedef struct Sighting {
    const WuTree *tree;
    const WuWidget *list;
    uint64_t items[WU_MAX_WIDGETS / 64 + 1];
} Sighting;

static void sight(void *user, uint32_t entity, const WuPlacing *placing) {
    (void)placing;
    Sighting *sighting = user;
    const WuWidget *item = wu_tree_find(sighting->tree, wu_path_with_number(sighting->list->id, entity));
    if (item && item->parent == sighting->list) sighting->items[item->index / 64] |= 1ull << item->index % 64;
}

/* Asks space what is in view, in place of asking each item where its entity is. It is never inlined, which
 * would put its bits on the stack at every depth of the walk. */
__attribute__((noinline)) static void draw_many_followers(const WuBrush *brush) {
    const WuUiWalk *walk = &brush->painter->walk;
    const WuWidget *list = brush->widget;
    uint32_t words = list->child_count / 64 + 1;
    Sighting sighting;
    sighting.tree = walk->tree;
    sighting.list = list;
    memset(sighting.items, 0, words * sizeof sighting.items[0]);
    WuView view = {walk->blend, walk->camera, walk->canvas.width / walk->canvas.height,
                   wu_length(list->spec->follow_offset)};
    wu_visit_in_view(walk->cx->world, &view, sight, &sighting);
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t bits = sighting.items[word]; bits; bits &= bits - 1) {
            WuWidget *item = list->children[word * 64 + (uint32_t)__builtin_ctzll(bits)];
            if (wu_is_hidden(item) || is_in_the_air(walk->tree, item)) continue;
            draw_widget(brush->painter, wu_place_child(walk->cx, walk->tree, list, wu_rank_of(item)),
                        &brush->frame);
        }
    }
}

static void draw_children(WuBrush *brush) {
    const WuUiPainter *painter = brush->painter;
    const WuWidget *widget = brush->widget, *lifted = NULL;
    WuTree *tree = painter->walk.tree;
    if (widget->spec->type == WU_TABS) brush->frame.within_lit = false;
    float offset = wu_drawn_offset(painter->cx, widget, painter->blend);
    WuSpan window = wu_scrolls(widget) ? wu_scroll_window(widget, offset) : (WuSpan){0};
    WuRanks ranks = wu_ranks_in_view(widget, offset, &brush->frame.map, brush->frame.clip);
    for (uint32_t rank = ranks.begin; rank < ranks.end; rank++) {
        const WuWidget *child = wu_place_child(painter->cx, tree, widget, rank);
        if (is_in_the_air(tree, child)) continue;
        if (wu_scrolls(widget)) {
            WuUiFrame frame = frame_for_child(brush, child, window, offset);
            draw_widget(painter, child, &frame);
        } else if (child == tree->lifted) {
            lifted = child;
        } else {
            draw_widget(painter, child, &brush->frame);
        }
    }
    if (lifted) draw_widget(painter, lifted, &brush->frame);
    if (!wu_scrolls(widget)) return;
    WuRect thumb = wu_scroll_thumb(widget, offset);
    wu_brush_box(brush, thumb, brush->look.accent, wu_min(thumb.width, thumb.height));
}

static void draw_widget(const WuUiPainter *painter, const WuWidget *widget, const WuUiFrame *frame) {
    WuBrush brush;
    if (!dip(&brush, painter, widget, frame)) return;
    wu_draw_parts(&brush);
    if (widget->spec->follows && widget->child_count > WU_FEW_LINES && !painter->walk.camera.flat.plane)
        draw_many_followers(&brush);
    else if (widget->child_count) draw_children(&brush);
}

static WuUiFrame root_frame(const WuUiPainter *painter) {
    return (WuUiFrame){wu_map_zoomed(wu_tree_scale(painter->walk.tree)), painter->walk.canvas, .opacity = 1};
}

/* The brush of a widget that is placed, with nothing cut off. False if it doesn't show. */
static bool find_brush(WuBrush *brush, const WuUiPainter *painter, const WuWidget *widget) {
    if (wu_is_hidden(widget) || (widget->parent && !find_brush(brush, painter, widget->parent))) return false;
    WuUiFrame frame = widget->parent ? brush->frame : root_frame(painter);
    return dip(brush, painter, widget, &frame);
}

static void draw_in_the_air(const WuUiPainter *painter, WuWidget *widget) {
    if (!widget || !widget->parent || wu_is_hidden(widget)) return;
    WuBrush parent;
    wu_widget_place(painter->cx, painter->walk.tree, widget);
    if (find_brush(&parent, painter, widget->parent)) draw_widget(painter, widget, &parent.frame);
}

static void take_up(WuUiPainter *painter, WuOpenForm *form) {
    WuTree *tree = &form->tree;
    *painter->cx = *wu_as_player(painter->cx, wu_form_player(painter->cx->world, form));
    painter->form = form;
    painter->walk = wu_drawing_walk(painter->cx, tree, painter->blend);
    painter->lit = wu_form_has_keys(painter->cx->world, form) ? tree->focus : tree->hovered;
    painter->typed_in = wu_typed_field(painter->cx->world, form);
    if (painter->typed_in && wu_last_device(painter->cx) == WU_MOUSE) painter->lit = tree->hovered;
    /* Under a finger a control looks focused. Afterwards none does, or it would seem to be still pressed. */
    if (wu_last_device(painter->cx) == WU_TOUCHSCREEN) painter->lit = NULL;
    if (tree->carried) painter->lit = tree->drop_target;
}

static void draw_form(WuUiPainter *painter, WuOpenForm *form) {
    take_up(painter, form);
    WuUiFrame frame = root_frame(painter);
    draw_widget(painter, form->tree.root, &frame);
    draw_in_the_air(painter, form->tree.landing);
    wu_floating_draw(painter);
}

static void draw_above_all(WuUiPainter *painter, WuOpenForm *form) {
    WuTree *tree = &form->tree;
    if (!tree->carried && !tree->tipped) return;
    take_up(painter, form);
    draw_in_the_air(painter, tree->carried);
    if (!wu_tooltip_shows(painter->cx, tree)) return;
    WuBrush brush;
    wu_widget_place(painter->cx, tree, tree->tipped);
    if (wu_is_scrolled_in(tree->tipped) && find_brush(&brush, painter, tree->tipped)) wu_draw_tooltip(&brush);
}

WuUiList wu_ui_list(WuWorld *world, float blend) {
    WuForms *forms = world->forms;
    WuContext root = wu_root_context(world);
    WuUiPainter painter = {.cx = &root, .language = wu_chosen_language(&root), .blend = wu_clamp(blend, 0, 1)};
    forms->items.count = forms->item_texts.count = forms->item_marks.count = 0;
    wu_floating_draw(&painter);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < forms->order.count; i++) {
            WuOpenForm *form = forms->order.items[i];
            if (wu_form_is_open(world, form) && form->tree.root)
                (pass ? draw_above_all : draw_form)(&painter, form);
        }
    }
    wu_labels_finish(&root);
    return (WuUiList){wu_canvas_size(&root), forms->items.items, forms->items.count, wu_shown_language(&root)};
}
