/* Rounded boxes and arcs. */
#include "canvas/state.h"

/* The quad as four strips round `hole`. */
static void add_frame(WuBatch2d *batch, WuQuad quad, WuRect hole) {
    WuRect all = quad.area;
    float right = hole.x + hole.width, bottom = hole.y + hole.height;
    const WuRect strips[] = {{all.x, all.y, all.width, hole.y - all.y},
                             {all.x, bottom, all.width, all.y + all.height - bottom},
                             {all.x, hole.y, hole.x - all.x, hole.height},
                             {right, hole.y, all.x + all.width - right, hole.height}};
    for (size_t i = 0; i < WU_COUNT(strips); i++) {
        quad.area = strips[i];
        wu_batch_add(batch, &quad);
    }
}

/* A corner's curve cuts less than 0.3 of its radius off the rectangle inside it. */
static WuRect plain_middle(const WuQuad *quad) {
    return wu_rect_grown(quad->shape, -(quad->radius * 0.3f + quad->border + quad->softness + 1));
}

static void add_box(WuBatch2d *batch, WuQuad quad) {
    quad.area = wu_rect_grown(quad.shape, quad.softness / 2 + 1);
    WuRect middle = plain_middle(&quad);
    if (!wu_batch_is_large(batch, middle)) {
        wu_batch_add(batch, &quad);
        return;
    }
    WuQuad flat = {.kind = WU_QUAD_FLAT, .area = middle, .shape = quad.shape, .fill = quad.fill};
    if (quad.fill.top.a > 0 || quad.fill.bottom.a > 0) wu_batch_add(batch, &flat);
    add_frame(batch, quad, middle);
}

static void add_shadow(WuBatch2d *batch, const WuQuad *box, const WuLook *look, float scale) {
    float spread = look->shadow * scale, drop = look->drop * scale;
    WuQuad shadow = {.shape = box->shape,
                     .fill = {look->shadow_color, look->shadow_color},
                     .radius =
                         wu_min(box->radius + spread / 2, wu_min(box->shape.width, box->shape.height) / 2),
                     .softness = 2 * spread};
    shadow.shape.y += drop;
    shadow.area = wu_rect_grown(shadow.shape, spread + 1);
    /* What the box hides needn't be drawn. */
    WuRect hidden = plain_middle(box);
    bool opaque = box->fill.top.a >= 1 && box->fill.bottom.a >= 1;
    if (opaque && wu_batch_is_large(batch, hidden) && fabsf(drop) < spread + hidden.y - box->shape.y)
        add_frame(batch, shadow, hidden);
    else add_box(batch, shadow);
}

void wu_draw_box(WuBatch2d *batch, WuRect rect, const WuLook *look, float scale) {
    bool has_border = look->border > 0 && look->border_color.a > 0;
    WuQuad box = {.shape = rect,
                  .fill = look->fill,
                  .edge = look->border_color,
                  .radius = wu_clamp(look->radius * scale, 0, wu_min(rect.width, rect.height) / 2),
                  .border = has_border ? look->border * scale : 0};
    if (look->shadow_color.a > 0) add_shadow(batch, &box, look, scale);
    if (box.radius == 0 && !has_border && look->turn == 0 && wu_batch_is_large(batch, rect))
        wu_batch_add(batch, &(WuQuad){.kind = WU_QUAD_FLAT, .area = rect, .shape = rect, .fill = look->fill});
    else add_box(batch, box);
}

void wu_draw_arc(WuBatch2d *batch, WuRect rect, const WuLook *look, float scale, float amount) {
    float radius = wu_min(rect.width, rect.height) / 2, angle = amount * 2 * WU_PI;
    WuRect disc = {rect.x + rect.width / 2 - radius, rect.y + rect.height / 2 - radius, 2 * radius, 2 * radius};
    WuQuad arc = {.kind = amount > 0.5f ? WU_QUAD_LONG_ARC : WU_QUAD_SHORT_ARC,
                  .area = wu_rect_grown(disc, 1),
                  .shape = disc,
                  .texels = {sinf(angle), cosf(angle), 0, 0},
                  .fill = look->fill,
                  .radius = radius,
                  .border = look->border > 0 ? look->border * scale : 2 * radius};
    /* A whole turn would show a seam where its ends meet, so it is the border of a round box. */
    if (amount >= 1) {
        arc.kind = WU_QUAD_BOX;
        arc.edge = look->fill.top;
        if (look->border > 0) arc.fill = (WuGradient){0};
        else arc.border = 0;
    }
    if (amount > 0) wu_batch_add(batch, &arc);
}
