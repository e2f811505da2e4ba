/* Rounded boxes as triangles, with a rim of one pixel that fades out to smooth the edge. */
#include "paint.h"

enum { MOST_CORNER_POINTS = 16, MOST_POINTS = 4 * MOST_CORNER_POINTS };

static Uint8 to_byte(float channel) { return (Uint8)(wu_clamp(channel, 0, 1) * 255); }

void paint_box(SDL_Renderer *renderer, Box box, WuColor color) {
    if (color.a <= 0) return;
    SDL_Color solid = {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)};
    SDL_Color clear = {solid.r, solid.g, solid.b, 0};
    float radius = wu_max(wu_min(box.radius, wu_min(box.size.x, box.size.y) / 2), 0.5f);
    float cosine = cosf(box.angle), sine = sinf(box.angle);
    int corner_points = (int)wu_min(2 + sqrtf(radius), MOST_CORNER_POINTS), points = 4 * corner_points;

    SDL_Vertex vertices[2 * MOST_POINTS + 1] = {0};
    int indices[9 * MOST_POINTS], middle = 2 * points;
    for (int i = 0; i < points; i++) {
        int corner = i / corner_points, inner = 2 * i, next = 2 * ((i + 1) % points);
        float turn = ((float)corner + (float)(i % corner_points) / (float)(corner_points - 1)) * WU_PI / 2;
        for (int rim = 0; rim < 2; rim++) {
            float reach = radius - 0.5f + (float)rim;
            float x = (box.size.x / 2 - radius) * (corner % 3 == 0 ? 1.0f : -1.0f) + cosf(turn) * reach;
            float y = (box.size.y / 2 - radius) * (corner < 2 ? 1.0f : -1.0f) + sinf(turn) * reach;
            vertices[inner + rim].position =
                (SDL_FPoint){box.center.x + x * cosine - y * sine, box.center.y + x * sine + y * cosine};
            vertices[inner + rim].color = rim ? clear : solid;
        }
        const int triangles[9] = {middle, inner, next, inner, inner + 1, next + 1, inner, next + 1, next};
        SDL_memcpy(&indices[9 * i], triangles, sizeof triangles);
    }
    vertices[middle] = (SDL_Vertex){.position = {box.center.x, box.center.y}, .color = solid};
    SDL_RenderGeometry(renderer, NULL, vertices, middle + 1, indices, 9 * points);
}

void paint_line(SDL_Renderer *renderer, WuVec2 from, WuVec2 to, float width, WuColor color) {
    float x = to.x - from.x, y = to.y - from.y;
    Box pill = {{from.x + x / 2, from.y + y / 2}, {hypotf(x, y) + width, width}, width, atan2f(y, x)};
    paint_box(renderer, pill, color);
}
