/* Tooltips: which widget has one showing, and where it goes. */
#include "ui/brush.h"

enum { DELAY_TICKS = 24 };
#define FADE_SECONDS 0.1f
/* From the widget, and from the view's edges. */
#define MARGIN 10.0f

bool wu_tooltip_shows(WuContext *cx, const WuTree *tree) {
    return tree->tipped && cx->world->clock->tick - tree->tipped_at >= DELAY_TICKS &&
           wu_tooltip_key(tree->tipped);
}

void wu_tooltip_point(WuContext *cx, WuTree *tree, WuWidget *widget) {
    while (widget && !wu_tooltip_key(widget)) widget = widget->parent;
    if (widget == tree->tipped) return;
    /* A player who is reading them needn't wait for the next. */
    tree->tipped_at = cx->world->clock->tick - (wu_tooltip_shows(cx, tree) ? DELAY_TICKS : 0);
    tree->tipped = widget;
}

/* Above the widget, or else below it, or else on the side that has more room. */
static WuRect beside(WuRect widget, WuVec2 size, WuRect view) {
    WuRect rect = wu_rect_around(wu_rect_center(widget), size.x, size.y);
    if (widget.y - MARGIN - size.y >= view.y) rect.y = widget.y - MARGIN - size.y;
    else if (wu_rect_end(widget, 1) + MARGIN + size.y <= wu_rect_end(view, 1))
        rect.y = wu_rect_end(widget, 1) + MARGIN;
    else if (wu_rect_center(widget).x > wu_rect_center(view).x) rect.x = widget.x - MARGIN - size.x;
    else rect.x = wu_rect_end(widget, 0) + MARGIN;
    return wu_rect_kept_within(rect, view);
}

void wu_draw_tooltip(const WuBrush *brush) {
    const WuUiPainter *painter = brush->painter;
    const WuTree *tree = painter->walk.tree;
    const WuWidget *owner = brush->widget;
    WuLayoutWidget spec = tree->variant->tooltip ? *tree->variant->tooltip : (WuLayoutWidget){.type = WU_LABEL};
    spec.name = "tooltip";
    spec.text = wu_tooltip_key(owner);
    WuWidget tip = {.spec = &spec,
                    .placed = &spec,
                    .style = &spec.style,
                    .caption = owner->extras ? owner->extras->tooltip : NULL};

    WuUiMap to_canvas = wu_map_zoomed(wu_tree_scale(tree));
    WuRect view = wu_rect_inset(tree->root->rect, MARGIN, MARGIN);
    float widest = spec.max_size.x > 0 ? wu_min(spec.max_size.x, view.width) : view.width;
    WuVec2 size =
        wu_label_size(painter->cx, &spec.style.normal, spec.text, tip.caption ? tip.caption->arguments : NULL,
                      wu_max(1, widest - 2 * spec.padding.x));
    if (size.x <= 0) return;
    size = (WuVec2){wu_min(size.x + 2 * spec.padding.x, view.width),
                    wu_min(size.y + 2 * spec.padding.y, view.height)};
    tip.rect = beside(wu_unmap_bounds(&to_canvas, wu_map_bounds(&brush->frame.map, wu_widget_face(owner))),
                      size, view);

    float age = wu_drawn_age(painter->cx, tree->tipped_at + DELAY_TICKS - 1, painter->blend);
    WuBrush own = {painter,
                   &tip,
                   {to_canvas, painter->walk.canvas, .opacity = wu_min(1, age / FADE_SECONDS)},
                   spec.style.normal};
    wu_look_complete(&own.look);
    wu_draw_parts(&own);
}
