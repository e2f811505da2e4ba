/* From Windup's plain arrays to the screen: wu_draw_list for the entities, and wu_ui_list for the forms. */
#include "paint.h"
#include "picnic.h"

#include <stdlib.h>
#include <string.h>

enum { TILE = CANVAS_WIDTH / COLUMNS, MOST_THINGS = 512 };

static WuVec2 to_canvas(WuVec3 point) { return (WuVec2){point.x * TILE, point.z * TILE}; }

static WuColor faded(WuColor color, float opacity) {
    color.a *= opacity;
    return color;
}

/* A sprite faces right in its table. */
typedef struct Sprite {
    const char *name;
    WuVec2 center;
    float scale, angle, age, flash, opacity;
    WuColor tint;
} Sprite;

static void draw_part(SDL_Renderer *renderer, const Sprite *sprite, const SpritePart *part, float progress) {
    float angle = part->motion == STILL ? 0 : sprite->angle;
    float scale = sprite->scale * (part->motion == BURST ? 0.4f + 0.6f * sqrtf(progress) : 1);
    float sway = part->motion == SWAY ? sinf(sprite->age * 18 + part->angle) * 0.25f : 0;
    Box box = {.center = {sprite->center.x + (part->x * cosf(angle) - part->y * sinf(angle)) * scale,
                          sprite->center.y + (part->x * sinf(angle) + part->y * cosf(angle)) * scale},
               .size = {part->width * scale, part->height * scale},
               .radius = part->round * wu_min(part->width, part->height) * scale / 2,
               .angle = angle + WU_DEGREES(part->angle) + sway};
    WuColor color = wu_color_mix(wu_color_mix(part->color, sprite->tint, sprite->tint.a), wu_rgb(0xffffff),
                                 sprite->flash / 2);
    color.a = part->color.a * sprite->opacity * (part->motion == BURST ? 1 - progress * progress : 1);
    paint_box(renderer, box, color);
}

static void draw_sprite(SDL_Renderer *renderer, WuContext *cx, Sprite sprite) {
    float progress = wu_min(sprite.age / rules(cx)->puff_seconds, 1);
    for (uint32_t i = 0; i < wu_row_count(cx, SpritePart); i++) {
        const SpritePart *part = wu_row_at(cx, SpritePart, i);
        if (strcmp(part->sprite, sprite.name) == 0) draw_part(renderer, &sprite, part, progress);
    }
}

static void draw_path(SDL_Renderer *renderer, WuContext *cx, float width, WuColor color) {
    for (uint32_t i = 1; i < wu_row_count(cx, Waypoint); i++) {
        const Waypoint *from = wu_row_at(cx, Waypoint, i - 1), *to = wu_row_at(cx, Waypoint, i);
        paint_line(renderer, to_canvas(wu_vec3(from->x, 0, from->z)), to_canvas(wu_vec3(to->x, 0, to->z)),
                   width * TILE, color);
    }
}

static void draw_lawn(SDL_Renderer *renderer, WuContext *cx) {
    static const char *const plants[] = {"tuft", "tuft", "daisy", "clover"};
    SDL_SetRenderDrawColor(renderer, 0x8a, 0xcb, 0x5e, 0xff);
    SDL_RenderFillRect(renderer, NULL);
    SDL_SetRenderDrawColor(renderer, 0x82, 0xc4, 0x58, 0xff);
    for (int row = 0; row < ROWS; row++) {
        for (int column = row % 2; column < COLUMNS; column += 2)
            SDL_RenderFillRect(renderer, &(SDL_Rect){column * TILE, row * TILE, TILE, TILE});
    }
    WuRandom dice = wu_random_seeded(3); /* The same plants in every frame, and the world's dice left alone. */
    for (size_t i = 0; i < 70; i++) {
        Sprite plant = {plants[i % WU_COUNT(plants)], .scale = TILE, .opacity = 1};
        plant.center.x = wu_random_between(&dice, 0, CANVAS_WIDTH);
        plant.center.y = wu_random_between(&dice, 0, CANVAS_HEIGHT);
        draw_sprite(renderer, cx, plant);
    }
    for (int column = 0; column <= COLUMNS; column++) {
        draw_sprite(renderer, cx,
                    (Sprite){"bush",
                             {(float)(column * TILE), 0},
                             wu_random_between(&dice, TILE, 1.4f * TILE),
                             .opacity = 1});
        draw_sprite(renderer, cx,
                    (Sprite){"bush",
                             {(float)(column * TILE), CANVAS_HEIGHT},
                             wu_random_between(&dice, TILE, 1.4f * TILE),
                             .opacity = 1});
    }
    draw_path(renderer, cx, 0.92f, wu_rgb(0x6fab4a));
    draw_path(renderer, cx, 0.82f, wu_rgb(0xdcbc84));
    draw_path(renderer, cx, 0.62f, wu_rgb(0xe9cf9c));
    WuVec3 end;
    along_path(cx, INFINITY, &end);
    draw_sprite(renderer, cx, (Sprite){"blanket", to_canvas(end), TILE, .opacity = 1});
    draw_sprite(renderer, cx, (Sprite){"cake", to_canvas(end), 1.3f * TILE, .opacity = 1});
}

/* The tower that a click would build, and its range. */
static void draw_plan(SDL_Renderer *renderer, WuContext *cx) {
    Plan plan = wu_in_state(wu_procedures(cx), PLAYING) ? plan_at_pointer(cx) : (Plan){0};
    if (!plan.tower) return;
    bool affordable = wu_shared(cx, Round)->coins >= plan.tower->price;
    float across = 2 * plan.tower->range * TILE;
    paint_box(renderer, (Box){to_canvas(plan.place), {across, across}, across, 0},
              faded(wu_rgb(affordable ? 0xffffff : 0x502030), 0.2f));
    if (wu_is_null(plan.replaces) && affordable)
        draw_sprite(renderer, cx, (Sprite){plan.tower->id, to_canvas(plan.place), TILE, .opacity = 0.5f});
}

static void draw_health(SDL_Renderer *renderer, const Bug *bug, WuVec2 center) {
    if (!bug || bug->hp >= bug->full_hp) return;
    WuVec2 left = {center.x - TILE / 5.0f, center.y - TILE / 2.5f};
    paint_line(renderer, left, (WuVec2){left.x + TILE / 2.5f, left.y}, 8, wu_rgb(0x3a2a33));
    paint_line(renderer, left, (WuVec2){left.x + TILE / 2.5f * bug->hp / bug->full_hp, left.y}, 4,
               wu_rgb(0xff6b7a));
}

/* The list has no stated order. Oldest first puts shots and puffs on top. */
static int by_age(const void *left, const void *right) {
    const WuDrawable *a = left, *b = right;
    if (a->age != b->age) return a->age > b->age ? -1 : 1;
    return (a->entity.index > b->entity.index) - (a->entity.index < b->entity.index);
}

static void draw_entities(SDL_Renderer *renderer, WuContext *cx, float blend) {
    WuDrawable things[MOST_THINGS];
    uint32_t count = wu_draw_list(cx->world, &(WuView){.blend = blend}, things, MOST_THINGS);
    if (count > MOST_THINGS) count = MOST_THINGS;
    qsort(things, count, sizeof things[0], by_age);
    for (const WuDrawable *thing = things; thing < things + count; thing++) {
        Sprite sprite = {.name = wu_asset_address(cx->world, thing->asset),
                         .center = to_canvas(wu_mix(thing->previous.position, thing->pose.position, blend)),
                         .scale = thing->pose.scale * TILE,
                         .angle = WU_PI / 2 - thing->pose.yaw,
                         .age = thing->age,
                         .flash = thing->flash,
                         .opacity = thing->opacity,
                         .tint = thing->tint};
        draw_sprite(renderer, cx, sprite);
        draw_health(renderer, wu_get(cx, Bug, thing->entity), sprite.center);
    }
}

/* These layouts use no arcs, gradients or shadows, and a border only round a solid fill. */
static void draw_widget(SDL_Renderer *renderer, WuContext *cx, const WuUiItem *item) {
    const WuLook *look = &item->look;
    WuRect rect = item->rect;
    Box box = {{rect.x + rect.width / 2, rect.y + rect.height / 2}, {rect.width, rect.height}, look->radius, 0};
    if (item->shape == WU_UI_TEXT) paint_text(renderer, item->text, rect, look, item->opacity);
    if (item->shape == WU_UI_IMAGE)
        draw_sprite(renderer, cx, (Sprite){item->text, box.center, rect.height, .opacity = item->opacity});
    if (item->shape != WU_UI_BOX) return;
    if (look->border > 0) paint_box(renderer, box, faded(look->border_color, item->opacity));
    box.size = (WuVec2){rect.width - 2 * look->border, rect.height - 2 * look->border};
    box.radius -= look->border;
    paint_box(renderer, box, faded(look->fill.top, item->opacity));
}

void draw_world(SDL_Renderer *renderer, WuWorld *world, float blend) {
    WuContext *cx = wu_root(world);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, 0x2a, 0x3d, 0x28, 0xff);
    SDL_RenderClear(renderer);
    draw_lawn(renderer, cx);
    draw_plan(renderer, cx);
    draw_entities(renderer, cx, blend);
    WuUiList ui = wu_ui_list(world, blend);
    for (uint32_t i = 0; i < ui.count; i++) draw_widget(renderer, cx, &ui.items[i]);
}
