#include "body/slide.h"

/* A step is shorter than the radius, so the body's axis never crosses a surface and is always pushed back out
 * on the side it came from. A move that needs more steps than this is cut short. */
enum { MOST_STEPS = 256, PUSHES = 4 };
enum { SPOKES = 32, RINGS = 96, HALVINGS = 8 };

/* Overlaps this small are rounding, which grows with the coordinates. */
static float tolerance(WuVec3 position) { return 1e-3f + (fabsf(position.x) + fabsf(position.z)) * 4e-7f; }

static WuSolidWalk walk_near(const WuSolids *solids, const WuSlide *slide) {
    WuVec2 point = wu_level(slide->position);
    return wu_solids_walk(solids, wu_rectangle_around(point, point, slide->radius));
}

/* The highest top that is under its feet rather than in its way. */
static float footing(const WuSlide *slide) {
    return slide->position.y + (slide->grounded ? WU_STEP_HEIGHT : 0.01f);
}

static bool is_in_the_way(const WuObstacleRecord *solid, const WuSlide *slide) {
    return solid->top > footing(slide) && solid->bottom < slide->position.y + slide->height - 1e-3f;
}

static float overlap(const WuObstacleRecord *solid, const WuSlide *slide) {
    return slide->radius - wu_outline_distance(&solid->outline, wu_level(slide->position));
}

/* Returns how far it had to push. */
static float push_onto_floor(const WuOutline *floor, WuSlide *slide) {
    WuVec2 local = wu_outline_local(floor, wu_level(slide->position));
    float x = wu_max(floor->half.x - slide->radius, 0), z = wu_max(floor->half.y - slide->radius, 0);
    if (fabsf(local.x) <= x && fabsf(local.y) <= z) return 0;
    WuVec2 push = wu_outline_outward(
        floor, (WuVec2){wu_clamp(local.x, -x, x) - local.x, wu_clamp(local.y, -z, z) - local.y});
    float depth = wu_level_length(push.x, push.y);
    slide->position.x += push.x;
    slide->position.z += push.y;
    if (depth > 0) slide->normal = (WuVec2){push.x / depth, push.y / depth};
    return depth;
}

/* Pushes it out of each thing in turn, and returns the deepest overlap that it met. */
static float push_out(const WuSolids *solids, WuSlide *slide) {
    float deepest = 0;
    for (WuSolidWalk walk = walk_near(solids, slide); wu_solids_next(solids, &walk);) {
        float depth = is_in_the_way(walk.solid, slide) ? overlap(walk.solid, slide) : 0;
        if (depth <= 0) continue;
        slide->normal = wu_outline_normal(&walk.solid->outline, wu_level(slide->position));
        slide->position.x += slide->normal.x * depth;
        slide->position.z += slide->normal.y * depth;
        deepest = wu_max(deepest, depth);
    }
    return wu_max(deepest, push_onto_floor(&solids->floor.outline, slide));
}

/* False if it is wedged. */
static bool push_free(const WuSolids *solids, WuSlide *slide) {
    for (uint32_t i = 0; i < PUSHES; i++)
        if (push_out(solids, slide) <= tolerance(slide->position)) return true;
    return false;
}

bool wu_slide_is_free(const WuSolids *solids, const WuSlide *slide) {
    WuSlide copy = *slide;
    return push_out(solids, &copy) <= tolerance(slide->position);
}

static bool is_clear_run(const WuSolids *solids, const WuSlide *slide, WuVec2 by) {
    WuVec2 from = wu_level(slide->position), to = {from.x + by.x, from.y + by.y};
    WuSolidWalk walk = wu_solids_walk(solids, wu_rectangle_around(from, to, slide->radius));
    return !wu_solids_next(solids, &walk);
}

void wu_slide_across(const WuSolids *solids, WuSlide *slide, WuVec2 by) {
    float length = wu_level_length(by.x, by.y), longest = slide->radius * 0.75f;
    uint32_t steps = 1;
    if (length > longest && !is_clear_run(solids, slide, by)) {
        steps = (uint32_t)wu_min(length / longest + 1, MOST_STEPS);
        float share = wu_min(1 / (float)steps, longest / length);
        by = (WuVec2){by.x * share, by.y * share};
    }
    for (; steps; steps--) {
        WuVec3 from = slide->position;
        slide->position = wu_vec3(from.x + by.x, from.y, from.z + by.y);
        if (push_free(solids, slide)) continue;
        slide->position = from;
        /* It was put inside something, or something was put round it. */
        if (!wu_slide_is_free(solids, slide)) wu_slide_to_free_spot(solids, slide);
        break;
    }
    slide->position = wu_confine(slide->position);
}

typedef struct Room {
    float ground, ceiling;
} Room;

static Room room_of(const WuSolids *solids, const WuSlide *slide) {
    Room room = {0, WU_MAX_COORDINATE};
    for (WuSolidWalk walk = walk_near(solids, slide); wu_solids_next(solids, &walk);) {
        /* Merely touching a side is not standing on the edge. */
        if (overlap(walk.solid, slide) <= 2 * tolerance(slide->position)) continue;
        if (walk.solid->top <= footing(slide)) room.ground = wu_max(room.ground, walk.solid->top);
        else if (!is_in_the_way(walk.solid, slide)) room.ceiling = wu_min(room.ceiling, walk.solid->bottom);
    }
    return room;
}

void wu_slide_step(const WuSolids *solids, WuSlide *slide, WuVec2 by, float dt) {
    wu_slide_across(solids, slide, by);
    if (slide->grounded && slide->position.y == 0 && slide->rise == 0 && !solids->has_steps) return;
    Room room = room_of(solids, slide);
    float gravity = solids->floor.gravity, y = slide->position.y;
    bool stays_down = slide->grounded && y - room.ground <= WU_STEP_HEIGHT;
    y += (slide->rise - gravity * dt / 2) * dt;
    slide->rise = wu_max(slide->rise - gravity * dt, -WU_MAX_COORDINATE);
    if (y + slide->height > room.ceiling) {
        y = room.ceiling - slide->height;
        slide->rise = wu_min(slide->rise, 0);
    }
    slide->grounded = (stays_down || y <= room.ground) && slide->rise <= 0;
    slide->position.y = slide->grounded ? room.ground : wu_max(y, room.ground);
    if (slide->grounded) slide->rise = 0;
}

/* Moves a free spot as near to `wanted` as it stays free, along the line between them. */
static WuVec3 draw_in(const WuSolids *solids, WuSlide probe, WuVec3 wanted) {
    WuVec3 free = probe.position;
    for (uint32_t i = 0; i < HALVINGS; i++) {
        probe.position = wu_mix(free, wanted, 0.5f);
        if (wu_slide_is_free(solids, &probe)) free = probe.position;
        else wanted = probe.position;
    }
    return free;
}

/* Where solids overlap, pushing out of one pushes into the next, so rings of spots are tried. */
static WuVec3 search_rings(const WuSolids *solids, WuSlide probe) {
    WuVec3 wanted = probe.position, best = wanted;
    float nearest = INFINITY, reach = 0;
    for (uint32_t ring = 0; ring < RINGS && nearest == INFINITY; ring++) {
        reach += 0.2f + reach / 16;
        for (uint32_t spoke = 0; spoke < SPOKES; spoke++) {
            probe.position = wu_along(wanted, wu_heading((float)spoke * (2 * WU_PI / SPOKES)), reach);
            if (!wu_slide_is_free(solids, &probe)) continue;
            WuVec3 spot = draw_in(solids, probe, wanted);
            if (wu_distance(spot, wanted) >= nearest) continue;
            nearest = wu_distance(spot, wanted);
            best = spot;
        }
    }
    return best;
}

void wu_slide_to_free_spot(const WuSolids *solids, WuSlide *slide) {
    slide->position.y = wu_max(slide->position.y, 0);
    slide->grounded = true;
    if (!wu_slide_is_free(solids, slide)) {
        WuSlide on_floor = *slide;
        push_onto_floor(&solids->floor.outline, &on_floor);
        WuSlide pushed = on_floor;
        push_out(solids, &pushed);
        pushed.position = wu_slide_is_free(solids, &pushed) ? pushed.position : search_rings(solids, on_floor);
        if (wu_slide_is_free(solids, &pushed)) slide->position = wu_confine(pushed.position);
    }
    float ground = room_of(solids, slide).ground;
    slide->grounded = slide->position.y <= ground + 1e-3f;
    if (slide->grounded) slide->position.y = ground;
}
