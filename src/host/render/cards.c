/* Sprites under a 3D camera: unlit cards that face it. Each is flat at its pivot's depth, so it is drawn as a
 * 2D sprite is, but behind whatever is nearer. */
#include "quads.h"
#include "state.h"

/* Cards whose distances differ by less than this share are one draw call, at the depth of the nearest. */
#define SAME_DEPTH 0.01f

/* A point in clip space. */
typedef struct Clipped {
    float x, y, z, w;
} Clipped;

static Clipped clipped(const WuRenderer *renderer, WuVec3 point) {
    const float(*m)[4] = renderer->uniforms.view_matrix;
    float out[4];
    for (int i = 0; i < 4; i++) out[i] = m[0][i] * point.x + m[1][i] * point.y + m[2][i] * point.z + m[3][i];
    return (Clipped){out[0], out[1], out[2], out[3]};
}

/* A card's depth is minus its distance, so that the furthest comes first. */
static bool list_cards(WuRenderer *renderer, const WuScene *scene, WuVec2 size) {
    renderer->cards.count = 0;
    for (const WuDrawable *each = scene->drawables; each < scene->drawables + scene->drawable_count; each++) {
        if (!each->prefab || !each->prefab->sprite) continue;
        Clipped at = clipped(renderer, each->transform.origin);
        if (!(at.z > -at.w)) continue;
        WuVec2 pivot = {(1 + at.x / at.w) * size.x / 2, (1 - at.y / at.w) * size.y / 2};
        WuDrawnSprite card =
            wu_sprite_card(each, pivot, WU_PIXELS(renderer->eye.pixels_per_metre) / at.w, renderer->eye.right);
        card.depth = -at.w;
        if (!wu_list_add(&renderer->cards, card)) break;
    }
    return renderer->cards.count > 0;
}

void wu_draw_cards(WuRenderer *renderer, const WuScene *scene, WuViewport viewport) {
    if (!list_cards(renderer, scene, (WuVec2){(float)viewport.width, (float)viewport.height})) return;
    const WuDrawnSprite *cards = renderer->cards.items;
    uint32_t count = renderer->cards.count;
    const uint64_t *order;
    WuQuads *quads = wu_flat_sort(renderer, cards, count, &order);
    WuQuadTarget target = {viewport.width, viewport.height, 1, .filtered = true, .stats = &renderer->stats};
    glDisable(GL_CULL_FACE);
    for (uint32_t first = 0, end = 0; quads && first < count; first = end) {
        float furthest = -cards[order ? (uint32_t)order[first] : first].depth, nearest = furthest;
        for (; end < count; end++) {
            float distance = -cards[order ? (uint32_t)order[end] : end].depth;
            if (distance < furthest * (1 - SAME_DEPTH)) break;
            nearest = distance;
        }
        /* A little nearer still, or the floor would cut off its feet. */
        Clipped at = clipped(renderer,
                             wu_along(renderer->eye.position, renderer->eye.ahead, nearest * (1 - SAME_DEPTH)));
        target.depth = wu_max(at.z / at.w, -1);
        wu_quads_draw(quads, &target, order ? cards : cards + first, order ? order + first : NULL, end - first);
    }
    glEnable(GL_CULL_FACE);
}
