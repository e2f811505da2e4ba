/* What the inspector draws into the scene, and the bar that switches it. Lines show through everything. */
#include "inspector/state.h"

#define GAP 4.0f
/* A ray fades over this many ticks, and one that hits nothing is drawn this long. */
#define RAY_TICKS 30.0f
#define LONGEST_RAY 200.0f

static const struct {
    const char *name;
    uint32_t parts;
} layers[WU_OVERLAY_COUNT] = {
    [WU_OVERLAY_SOLIDS] = {"Solids", WU_SKETCH_SOLID | WU_SKETCH_STEEP | WU_SKETCH_ONE_WAY | WU_SKETCH_MOVING},
    [WU_OVERLAY_BODIES] = {"Bodies", WU_SKETCH_BODY | WU_SKETCH_GHOST},
    [WU_OVERLAY_ZONES] = {"Zones", WU_SKETCH_ZONE | WU_SKETCH_BUSY_ZONE},
    [WU_OVERLAY_RAYS] = {"Rays", 0},
    [WU_OVERLAY_WAY] = {"Ways", WU_SKETCH_COST | WU_SKETCH_LINK},
};

typedef struct Lens {
    WuDrawing *drawing;
    WuCamera camera;
    WuVec3 ahead;
} Lens;

static bool shows(const WuInspector *inspector, WuOverlay layer) {
    return !(inspector->hidden_overlays >> layer & 1);
}

static float depth_of(const Lens *lens, WuVec3 point) {
    return wu_dot(wu_subtract(point, lens->camera.position), lens->ahead);
}

static void draw_line(const Lens *lens, WuVec3 from, WuVec3 to, float width, WuColor color) {
    wu_draw_segment(lens->drawing, from, to, width, color);
}

static void draw_dot(const Lens *lens, WuVec3 point, float width, WuColor color) {
    wu_draw_segment(lens->drawing, point, point, width, color);
}

static WuColor color_of(WuSketchPart part) {
    switch (part) {
    case WU_SKETCH_SOLID: return wu_rgb(0x35B6FF);
    case WU_SKETCH_STEEP: return wu_rgb(0x6F6BFF);
    case WU_SKETCH_ONE_WAY: return wu_rgb(0xFFFFFF);
    case WU_SKETCH_MOVING: return wu_rgb(0xFF9636);
    case WU_SKETCH_BODY: return wu_rgb(0x3CF08A);
    case WU_SKETCH_GHOST: return wu_rgb(0xB9D8C6);
    case WU_SKETCH_ZONE: return wu_rgb(0xC77DFF);
    case WU_SKETCH_COST: return wu_rgb(0xC9995C);
    case WU_SKETCH_LINK: return wu_rgb(0x4FFFF0);
    default: return wu_rgb(0xFF4FD8);
    }
}

/* Round what the camera looks at, and as far out as there are lines to spare. */
static void draw_sketch(const Lens *lens, WuRun *run, uint32_t parts, float blend) {
    WuSketchLine *lines = run->inspector->lines;
    float distance = wu_distance(lens->camera.position, lens->camera.target);
    WuSketch sketch = {lens->camera.target, 60 + 3 * distance, parts, blend};
    uint32_t count;
    while ((count = wu_sketch_lines(run->world, &sketch, lines, WU_SKETCHED_LINES)) == WU_SKETCHED_LINES &&
           sketch.reach > 1)
        sketch.reach *= 0.7f;
    for (const WuSketchLine *line = lines; line < lines + count; line++) {
        bool chosen =
            line->part & layers[WU_OVERLAY_BODIES].parts && wu_same(line->entity, run->inspector->chosen);
        WuColor color = chosen ? wu_rgb(0xFFE14A) : color_of(line->part);
        /* With nothing hidden, fading is what tells near from far. */
        float depth = wu_max(wu_min(depth_of(lens, line->from), depth_of(lens, line->to)), 0);
        color.a = wu_clamp(1.2f * (distance + 4) / (depth + 4) - 0.25f, 0.25f, 0.95f);
        draw_line(lens, line->from, line->to, chosen ? 2.2f : 1.3f, color);
    }
}

static void draw_rays(const Lens *lens, const WuRun *run) {
    const WuInspector *inspector = run->inspector;
    for (uint32_t back = inspector->ray_ring.count; back--;) {
        const WuLoggedRay *logged = &inspector->rays[wu_ring_place(inspector->ray_ring, back, WU_LOGGED_RAYS)];
        WuRayTrace ray = logged->ray;
        WuColor color = wu_rgb(ray.hit ? 0xFF4A4A : 0xFFF3B0);
        color.a = wu_min(1 - ((float)run->timeline.steps - (float)logged->step - 1) / RAY_TICKS, 1);
        if (color.a <= 0) continue;
        float length = wu_distance(ray.from, ray.to);
        draw_line(lens, ray.from,
                  length > LONGEST_RAY ? wu_mix(ray.from, ray.to, LONGEST_RAY / length) : ray.to, 1.5f, color);
        if (ray.hit) draw_dot(lens, ray.to, 6, color);
    }
}

/* A leg is straight only from above, so it is laid on the ground a piece at a time. */
static void draw_leg(const Lens *lens, WuContext *root, WuVec3 from, WuVec3 to, WuColor color) {
    uint32_t pieces = (uint32_t)wu_min(2 * wu_distance(from, to), 200) + 1;
    WuVec3 last = from;
    for (uint32_t i = 1; i <= pieces; i++) {
        WuVec3 next = wu_mix(from, to, (float)i / (float)pieces);
        WuGround ground = wu_ground_at(root, wu_vec3(next.x, last.y + 0.8f, next.z));
        if (i < pieces && ground.found && fabsf(ground.point.y - last.y) < 2) next = ground.point;
        draw_line(lens, last, next, 3, color);
        last = next;
    }
}

static void draw_way(const Lens *lens, WuRun *run) {
    WuContext *root = wu_root(run->world);
    WuPath path = wu_way_of(root, run->inspector->chosen);
    WuColor color = wu_rgb(path.reaches ? 0xFFE14A : 0xFF7A3C);
    for (uint32_t i = 1; i < path.count; i++) {
        WuVec3 from = path.points[i - 1].position, to = path.points[i].position;
        if (path.points[i - 1].link) draw_line(lens, from, to, 3, wu_rgb(0xFFFFFF));
        else draw_leg(lens, root, from, to, color);
        draw_dot(lens, to, i + 1 == path.count ? 13 : 8, color);
    }
}

void wu_inspector_sketch(WuRun *run, WuDrawing *drawing, float blend) {
    if (!wu_inspector_is_open(run->inspector)) return;
    Lens lens = {drawing, .camera = wu_inspector_camera(run, blend)};
    lens.ahead = wu_normalize(wu_subtract(lens.camera.target, lens.camera.position));
    /* Against a bright sky or floor, lines are hard to make out. */
    if (shows(run->inspector, WU_OVERLAY_SOLIDS))
        wu_draw_background(drawing, (WuColor){0.07f, 0.09f, 0.15f, 0.3f});
    for (WuOverlay layer = 0; layer < WU_OVERLAY_COUNT; layer++)
        if (shows(run->inspector, layer) && layers[layer].parts)
            draw_sketch(&lens, run, layers[layer].parts, blend);
    if (shows(run->inspector, WU_OVERLAY_RAYS)) draw_rays(&lens, run);
    if (shows(run->inspector, WU_OVERLAY_WAY)) draw_way(&lens, run);
    wu_move_sketch(run, drawing);
}

void wu_inspect_view(WuPen *pen, WuRun *run, WuRect bar) {
    WuInspector *inspector = run->inspector;
    wu_pen_panel(pen, bar);
    /* The last button is twice as wide. */
    float width = (bar.width - 3 * GAP) / (WU_OVERLAY_COUNT + 2);
    WuRect button = {bar.x + 2 * GAP, bar.y + 1.5f * GAP, width - GAP, bar.height - 3 * GAP};
    for (WuOverlay layer = 0; layer < WU_OVERLAY_COUNT; layer++, button.x += width)
        if (wu_pen_button(pen, button, layers[layer].name, shows(inspector, layer)))
            inspector->hidden_overlays ^= 1u << layer;
    button.width += width;
    if (wu_pen_button(pen, button, "Free camera  F3", inspector->flight.on)) wu_flight_toggle(run);
    if (!inspector->flight.on) return;
    bool flat = wu_camera(wu_root(run->world)).flat.plane;
    WuRect hint = {bar.x, bar.y + bar.height + GAP, bar.width, WU_LINE_HEIGHT + GAP};
    wu_pen_box(pen, hint, 6, WU_INK_PANEL);
    wu_pen_text(pen, hint, WU_ALIGN_CENTER, WU_INK_DIM,
                wu_label("%s, the wheel sets the speed: %.3g m/s",
                         flat ? "W A S D scroll, Q and E zoom" : "W A S D and Q E fly, the right button turns",
                         (double)inspector->flight.speed)
                    .text);
}
