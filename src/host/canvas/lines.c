/* Straight lines, as thin boxes that are turned. */
#include "canvas/state.h"

/* Narrows the shares of a line that are kept to where one coordinate is from `low` to `high`. */
static WuVec2 clip(WuVec2 kept, float from, float run, float low, float high) {
    if (run == 0) return from >= low && from <= high ? kept : (WuVec2){1, 0};
    float a = (low - from) / run, b = (high - from) / run;
    return (WuVec2){wu_max(kept.x, wu_min(a, b)), wu_min(kept.y, wu_max(a, b))};
}

void wu_canvas_line(WuCanvas *canvas, WuVec2 from, WuVec2 to, float width, WuColor color) {
    WuVec2 run = {to.x - from.x, to.y - from.y};
    WuVec2 kept = clip((WuVec2){0, 1}, from.x, run.x, -width, canvas->size.x + width);
    kept = clip(kept, from.y, run.y, -width, canvas->size.y + width);
    if (!(kept.x <= kept.y)) return;
    float length = hypotf(run.x, run.y) * (kept.y - kept.x) + width, share = (kept.x + kept.y) / 2;
    WuVec2 middle = {from.x + run.x * share, from.y + run.y * share};
    WuRect shape = {middle.x - length / 2, middle.y - width / 2, length, width};
    wu_batch_style(canvas->atlas.batch, 1, atan2f(run.y, run.x), middle);
    wu_batch_add(canvas->atlas.batch, &(WuQuad){.area = wu_rect_grown(shape, 1),
                                                .shape = shape,
                                                .fill = {color, color},
                                                .radius = width / 2});
}
