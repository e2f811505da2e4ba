/* The survey in a side view, where a body is a box and all that matters of the solids is their section at its
 * z.
 *
 * A hill there is made of many small solids, so a body's rim may reach over several. They are cut into strips,
 * which are taken outwards from the axis. A strip that goes on from ground which the body can reach is only as
 * high as that ground, plus the step between the two. So a seam is neither a wall nor a ledge, and the body
 * stands at the height under its axis. As in survey.c, the order of the solids never matters. */
#include "body/survey.h"

/* Two strips join across a crack this wide. */
#define CRACK 0.02f
enum { MOST_STRIPS = 160 };

/* Between two upright lines, whose x is measured from the body's axis. A sheet has its bottom at its top. */
typedef struct Strip {
    float x[2], top[2], bottom[2];
    float grade; /* Of its top: positive if that rises to the right. */
    const WuSolidRecord *solid;
    float distance; /* From the axis. */
    float level;    /* The height at which it holds the body, or INFINITY if it is out of reach. */
} Strip;

typedef struct Section {
    const WuSlide *slide;
    float tolerance, step;
    float ground; /* Under the axis. */
    float feet, footing, head;
    WuSurvey found;
    uint32_t count;
    Strip strips[MOST_STRIPS]; /* Nearest first. */
} Section;

static float height_at(const Strip *strip, const float heights[2], float x) {
    if (x <= strip->x[0] || x >= strip->x[1]) return heights[x > strip->x[0]];
    return wu_lerp(heights[0], heights[1], (x - strip->x[0]) / (strip->x[1] - strip->x[0]));
}

static float remoteness(const Section *section, const Strip *strip) {
    float y = section->slide->position.y;
    return wu_max(y - wu_max(strip->top[0], strip->top[1]), wu_min(strip->bottom[0], strip->bottom[1]) - y);
}

/* A very fast fall may pass more strips than there is room for, and it is stopped by the nearest. */
static void add_strip(Section *section, Strip strip) {
    strip.distance = wu_max(wu_max(strip.x[0], -strip.x[1]), 0);
    if (strip.distance >= section->slide->radius) return;
    if (strip.distance <= section->tolerance) strip.distance = 0;
    strip.level = INFINITY;
    if (section->count == MOST_STRIPS) {
        Strip *furthest = section->strips;
        for (Strip *each = furthest; each < section->strips + MOST_STRIPS; each++)
            if (remoteness(section, each) > remoteness(section, furthest)) furthest = each;
        if (remoteness(section, &strip) >= remoteness(section, furthest)) return;
        memmove(furthest, furthest + 1, (size_t)(section->strips + --section->count - furthest) * sizeof strip);
    }
    uint32_t at = section->count++;
    for (; at && section->strips[at - 1].distance > strip.distance; at--)
        section->strips[at] = section->strips[at - 1];
    section->strips[at] = strip;
}

static void cut_triangle(Section *section, const WuSolidRecord *solid, const WuTriangle *triangle) {
    WuVec3 from_axis = wu_subtract(solid->stance.position, wu_flat(section->slide->position)), corners[3];
    for (int i = 0; i < 3; i++) {
        WuVec2 turned = wu_outline_outward(&solid->outline, wu_level(triangle->corners[i].point));
        corners[i] = wu_add(from_axis, wu_vec3(turned.x, triangle->corners[i].point.y, turned.y));
    }
    WuVec3 ends[3];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        WuVec3 a = corners[i], b = corners[(i + 1) % 3];
        if ((a.z > 0) != (b.z > 0)) ends[count++] = wu_mix(a, b, a.z / (a.z - b.z));
    }
    if (count < 2) return;
    WuVec3 left = ends[ends[1].x < ends[0].x], right = ends[ends[1].x >= ends[0].x];
    Strip strip = {{left.x, right.x},
                   {left.y, right.y},
                   {left.y, right.y},
                   wu_outline_outward(&solid->outline, triangle->gradient).x,
                   solid,
                   .level = 0};
    for (int i = 0; i < 2; i++) {
        if (triangle->grade == INFINITY)
            strip.top[i] = wu_max(left.y, right.y), strip.bottom[i] = wu_min(left.y, right.y);
        if (solid->surface->heights) strip.bottom[i] = solid->bottom;
    }
    add_strip(section, strip);
}

static void cut_solid(Section *section, const WuSolidRecord *solid, WuBox box) {
    const WuSlide *slide = section->slide;
    if (!wu_solid_is_there(solid, slide) || !wu_boxes_meet(solid->bounds, box)) return;
    if (!solid->surface) {
        add_strip(section,
                  (Strip){{solid->bounds.low.x - slide->position.x, solid->bounds.high.x - slide->position.x},
                          {solid->top, solid->top},
                          {solid->bottom, solid->bottom},
                          .solid = solid});
        return;
    }
    if (solid->surface->heights) box.high.y = INFINITY;
    box.low.z = box.high.z = slide->position.z;
    WuTriangleWalk walk;
    for (wu_triangles_walk(solid->surface, wu_solid_local_box(solid, box), &walk); wu_triangles_next(&walk);)
        cut_triangle(section, solid, walk.triangle);
}

static bool is_steep(const Section *section, const Strip *strip) {
    return fabsf(strip->grade) > section->slide->grade;
}

/* Whether a slope ends at a height, less than one step across from the axis. */
static bool is_top_of_a_slope(const Section *section, float height) {
    for (const Strip *strip = section->strips; strip < section->strips + section->count; strip++)
        if (strip->grade != 0 && fabsf(strip->x[strip->grade > 0]) < 0.8f * section->slide->radius &&
            fabsf(strip->top[strip->grade > 0] - height) < CRACK)
            return true;
    return false;
}

/* The lowest of a strip's underside that is over the body, or INFINITY. */
static float lowest_over(const Section *section, const Strip *strip) {
    float rim = section->slide->radius - 2 * section->tolerance;
    return strip->distance < rim
               ? wu_min(height_at(strip, strip->bottom, -rim), height_at(strip, strip->bottom, rim))
               : INFINITY;
}

/* A body doesn't step up onto a one-way platform where its head would have no room. It stays in it. */
static bool is_cramped(const Section *section, const Strip *platform, float level) {
    const WuSlide *slide = section->slide;
    if (!platform->solid->one_way || platform->grade != 0 || level <= slide->position.y + WU_AIR_STEP)
        return false;
    for (const Strip *strip = section->strips; strip < section->strips + section->count; strip++) {
        float highest_feet = lowest_over(section, strip) - slide->height + 2 * WU_HAIR;
        if (!strip->solid->one_way && highest_feet > slide->position.y - WU_HAIR && highest_feet < level)
            return true;
    }
    return false;
}

/* In the air too, a step across may have taken it a little into a slope, or into what that leads up to. */
static void look_under_axis(Section *section, Strip *strip) {
    const WuSlide *slide = section->slide;
    float top = height_at(strip, strip->top, 0), above = top - slide->position.y;
    bool one_way = strip->solid->one_way;
    if (is_cramped(section, strip, top)) return;
    if (above > section->step || (above > WU_AIR_STEP && one_way && !slide->grounded && strip->grade == 0 &&
                                  !is_top_of_a_slope(section, top))) {
        if (!one_way && strip->grade != 0 && strip->solid->surface->heights &&
            strip->bottom[0] <= slide->position.y + section->step)
            section->found.buried = wu_max(section->found.buried, top);
    } else if (!is_steep(section, strip)) {
        strip->level = top;
        wu_survey_hold(&section->found, slide, top, 0, (WuVec2){0, 0}, strip->solid);
    } else if (!one_way) {
        section->found.steep = wu_max(section->found.steep, top);
    }
}

/* How much of the rise to a strip's near end is the slope of the ground that leads there. */
static float lean_towards(const Section *section, const Strip *strip) {
    int end = strip->x[0] < 0;
    float x = strip->x[end], lean = 0;
    for (const Strip *before = section->strips; before->distance < strip->distance; before++) {
        if (before->level == INFINITY || x < before->x[0] - CRACK || x > before->x[1] + CRACK) continue;
        float ground = height_at(before, before->top, x);
        if (strip->top[end] <= ground + section->step) lean = wu_max(lean, ground - before->level);
    }
    return lean;
}

/* Narrows a span of x to where a line is under a height, or with a `sign` of -1 over it. */
static void keep_under(const Strip *strip, const float heights[2], float sign, float height, float span[2]) {
    float left = sign * (heights[0] - height), right = sign * (heights[1] - height);
    if (left >= 0 && right >= 0) span[0] = INFINITY;
    if ((left < 0) == (right < 0)) return;
    float x = wu_lerp(strip->x[0], strip->x[1], left / (left - right));
    if (left < 0) span[1] = wu_min(span[1], x);
    else span[0] = wu_max(span[0], x);
}

/* Of one that is out of reach, what is between the feet and the head is a wall, and what is higher a ceiling.
 */
static void meet(Section *section, const Strip *strip) {
    float radius = section->slide->radius;
    float span[2] = {strip->x[0], strip->x[1]};
    keep_under(strip, strip->bottom, 1, section->head, span);
    keep_under(strip, strip->top, -1, section->feet + WU_HAIR, span);
    float left = radius - span[0], right = radius + span[1];
    if (span[0] <= span[1] && left > 0 && right > 0)
        wu_survey_block(&section->found, wu_min(left, right), (WuVec2){left < right ? -1 : 1, 0});
    float lowest = lowest_over(section, strip);
    if (lowest >= section->head - WU_HAIR) section->found.ceiling = wu_min(section->found.ceiling, lowest);
}

/* A strip's ledge is its near corner, or if it is steep its high one. */
static void look_around(Section *section, Strip *strip) {
    if (strip->level < INFINITY) return;
    bool steep = is_steep(section, strip);
    int corner = steep ? strip->grade > 0 : strip->x[0] < 0;
    float level = strip->top[corner] - lean_towards(section, strip), reach = fabsf(strip->x[corner]);
    section->found.faces |= steep;
    if (level > section->footing || (!steep && strip->distance == 0)) {
        if (!strip->solid->one_way) meet(section, strip);
        return;
    }
    if (is_cramped(section, strip, level)) return;
    strip->level = level;
    /* Merely touching a side is not standing on the edge. */
    if (reach < section->slide->radius - 2 * section->tolerance && level > section->ground + WU_HAIR)
        wu_survey_hold(&section->found, section->slide, level, wu_max(reach, WU_HAIR),
                       (WuVec2){strip->x[corner], 0}, strip->solid);
}

WuSurvey wu_survey_section(const WuNearby *nearby, const WuSlide *slide, WuBox box) {
    Section section;
    section.slide = slide;
    section.tolerance = wu_tolerance(slide->position);
    section.step = wu_max(slide->step, WU_AIR_STEP);
    section.count = 0;
    section.found = WU_EMPTY_SURVEY(INFINITY);
    box.low.z = slide->position.z - slide->radius;
    box.high.z = slide->position.z + slide->radius;
    bool listed = nearby->count <= WU_COUNT(nearby->list);
    for (uint32_t i = 0; listed && i < nearby->count; i++) cut_solid(&section, nearby->list[i], box);
    WuSolidWalk walk;
    for (wu_solids_walk(nearby->solids, box, &walk); !listed && wu_solids_next(&walk);)
        cut_solid(&section, walk.solid, box);

    Strip *end = section.strips + section.count;
    for (Strip *strip = section.strips; strip < end && strip->distance == 0; strip++)
        look_under_axis(&section, strip);
    section.ground = section.found.ground;
    section.feet = wu_max(slide->position.y, section.ground);
    section.footing = section.feet + (slide->grounded ? section.step : WU_AIR_STEP);
    /* A step may leave the head a little in a ceiling, which must not then count as a wall. */
    section.head = section.feet + slide->height - 3 * WU_HAIR;
    for (Strip *strip = section.strips; strip < end; strip++) look_around(&section, strip);

    const WuOutline *floor = &nearby->solids->floor.outline;
    float offset = slide->position.x - floor->center.x,
          beyond = fabsf(offset) - wu_max(floor->half.x - slide->radius, 0);
    if (beyond > 0) wu_survey_block(&section.found, beyond, (WuVec2){offset > 0 ? -1 : 1, 0});
    return section.found;
}
