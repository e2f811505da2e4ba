/* Where a body can stand and walk, as the code that moves bodies has it. */
#include "body/ground.h"
#include "body/survey.h"
#include "way/freestanding.h"
#include "way/plain.h"

enum {
    SIDE = WU_SAMPLED_SIDE,
    CELLS = SIDE * SIDE,
    MEMO = 512,
    MOST_OUTLINES = 64,
    MOST_LIFTS = 16,
    WALKING_STEPS = 4
};
static WuSlide slide_at(const WuNavMesh *mesh, WuVec3 position, float wider) {
    const WuWalkerSize *size = &mesh->size;
    return (WuSlide){position,    size->radius + wider, size->height,   size->step,
                     size->grade, .grounded = true,     .careful = true};
}

/* On stairs a body rests on the highest step that its rim is over, which may be several above the one under it.
 */
static WuSurvey climb(WuNearby *nearby, WuSlide *slide) {
    WuSurvey survey = wu_survey(nearby, slide);
    for (uint32_t i = 0; i < MOST_LIFTS && survey.ground > slide->position.y + WU_HAIR; i++) {
        slide->position.y = survey.ground;
        survey = wu_survey(nearby, slide);
    }
    return survey;
}

static bool is_standing(const WuSurvey *survey, const WuSlide *slide) {
    return wu_survey_is_free(survey, slide) && fabsf(survey->ground - slide->position.y) <= slide->step &&
           survey->steep <= survey->ground + slide->step;
}

static bool stands(WuNearby *nearby, WuSlide *slide, WuSurvey *survey) {
    *survey = climb(nearby, slide);
    if (!is_standing(survey, slide)) return false;
    slide->position.y = survey->ground;
    return true;
}

static bool fits(WuNearby *nearby, WuSlide *slide) {
    WuSurvey survey;
    return stands(nearby, slide, &survey) ||
           (wu_slide_push_free(nearby, slide, &survey) && stands(nearby, slide, &survey));
}

bool wu_sample_fit(const WuNavMesh *mesh, WuVec3 *position) {
    const WuSolids *solids = &mesh->world->space->solids;
    WuSlide slide = slide_at(mesh, *position, 0);
    WuNearby nearby;
    WuStorey under;
    wu_nearby_find(&nearby, solids, &slide, (WuVec2){0, 0}, 0, 0);
    if (!fits(&nearby, &slide) || !wu_ground_storey(solids, slide.position, &under) ||
        under.height < slide.position.y - slide.step - 2 * slide.radius)
        return false;
    *position = slide.position;
    return true;
}

float wu_sample_firm_ground(const WuNavMesh *mesh, WuVec3 position) {
    WuSlide slide = slide_at(mesh, position, 0);
    WuNearby nearby;
    wu_nearby_find(&nearby, &mesh->world->space->solids, &slide, (WuVec2){0, 0}, mesh->size.height, 0);
    return wu_survey(&nearby, &slide).firm;
}

bool wu_sample_slides(const WuNavMesh *mesh, WuVec3 *position, WuVec2 by) {
    WuSlide slide = slide_at(mesh, *position, 0);
    wu_slide_across(&mesh->world->space->solids, &slide, by);
    *position = slide.position;
    return slide.grounded;
}

/* In short steps, since a long one can be pushed out on the far side of a gap that is too narrow. */
bool wu_sample_walks(const WuNavMesh *mesh, WuVec3 from, WuVec3 to, bool to_the_height) {
    float left = wu_level_distance(from, to), longest = left / WALKING_STEPS;
    for (uint32_t i = 0; i < WALKING_STEPS + 2 && left > longest / 8; i++) {
        if (!wu_sample_slides(mesh, &from,
                              wu_level(wu_times(wu_subtract(to, from), wu_min(longest / left, 1)))))
            return false;
        left = wu_level_distance(from, to);
    }
    return left <= wu_max(longest / 2, mesh->cell / 32) &&
           (!to_the_height || fabsf(from.y - to.y) <= mesh->size.step + WU_HAIR);
}

WuGoalHeights wu_goal_heights(const WuWorld *world, WuVec3 point) {
    WuStorey storey;
    if (!wu_ground_storey(&world->space->solids, point, &storey))
        return (WuGoalHeights){point.y, point.y, point.y};
    /* A way to the middle of a tower leads to its foot, but one to a point under a hill leads up the hill. */
    bool in_block = storey.height > point.y && storey.solid && !storey.solid->surface;
    return (WuGoalHeights){wu_min(point.y, storey.height), wu_max(point.y, storey.height),
                           in_block ? point.y : storey.height};
}

/* Among boxes and cylinders, where a body can stand depends only on which of them it is over and which it
 * overlaps. So each cell gets a sum of those, and only the first cell with each sum is tried. */
typedef struct Sampler {
    const WuNavMesh *mesh;
    WuSampling *sampling;
    WuVec2 origin; /* The middle of the first cell. */
    float spare;
    float rounding;  /* An overlap this small may count as none. */
    uint32_t sheets; /* How many gentle surfaces cover the whole tile. The first is in no cell's notes. */
    bool any_tight, floor_edge;
    WuNearby nearby;
    uint32_t outline_count; /* More than the list holds if it has left some out. */
    const WuOutline *outlines[MOST_OUTLINES];
    uint64_t sides[CELLS]; /* A bit for each of those that may be one side of a tight gap there. */
    uint64_t sums[CELLS];
    uint8_t notes[CELLS];
    uint16_t memo[MEMO]; /* A cell plus one. */
} Sampler;

enum {
    BRUSHED = 1,   /* The body overlaps something by so little that it may fit elsewhere in the cell. */
    FACED = 2,     /* Something is near enough to be one side of a tight gap, */
    FLANKED = 4,   /* and so is something else. */
    LEFT_OUT = 32, /* It is in or by a freestanding solid, and so near nothing else. */
    MOUTH = 16,    /* It is near a tight gap, and may be needed to get into that. */
    IRREGULAR = 8  /* It is like no other cell: it is near a surface, or barely touches something. */
};

static WuVec2 middle_of(const Sampler *sampler, int32_t x, int32_t z) {
    return (WuVec2){sampler->origin.x + (float)x * sampler->mesh->cell,
                    sampler->origin.y + (float)z * sampler->mesh->cell};
}

static int32_t cell_from(const Sampler *sampler, float offset) {
    return (int32_t)wu_clamp(ceilf(offset / sampler->mesh->cell), 0, SIDE);
}

/* The free band beside a wall must be this many cells wide for the cells' middles to show it, at any angle. */
#define OPEN_BAND 1.5f

/* Of a tight gap that crosses a cell, whose middle is up to 0.71 cells from anywhere in it. */
static bool may_be_a_side(const Sampler *sampler, float distance) {
    float radius = sampler->mesh->size.radius, cell = sampler->mesh->cell;
    return distance >= radius - 0.71f * cell &&
           distance <= radius + 2 * sampler->spare + (OPEN_BAND + 0.71f) * cell;
}

static void note_distance(Sampler *sampler, int32_t cell, float distance, uint64_t name, uint64_t bit) {
    float roomy = sampler->mesh->size.radius + sampler->spare;
    if (distance < roomy)
        sampler->sums[cell] += distance <= 0 ? name : distance <= roomy / 2 ? name >> 3 : name >> 7;
    if (fabsf(distance - roomy) < sampler->rounding) sampler->notes[cell] |= IRREGULAR;
    if (!may_be_a_side(sampler, distance)) return;
    sampler->sides[cell] |= bit;
    sampler->notes[cell] |=
        (uint8_t)((distance < roomy ? BRUSHED : 0) | (sampler->notes[cell] & FACED ? FLANKED : FACED));
}

static void note_solid(Sampler *sampler, const WuSolidRecord *solid, WuRectangle area) {
    WuCover cover = solid->surface ? wu_cover_by_surface(sampler->mesh, solid, area) : WU_CROSSES;
    if (cover == WU_MISSES || (cover == WU_COVERS && !sampler->sheets++)) return;
    WuRectangle near = wu_rectangle_widened(
        wu_box_footprint(solid->bounds), solid->surface ? wu_sampling_reach(sampler->mesh)
                                                        : sampler->mesh->size.radius + 3 * sampler->mesh->cell);
    int32_t left = cell_from(sampler, near.low.x - sampler->origin.x),
            right = cell_from(sampler, near.high.x - sampler->origin.x);
    int32_t top = cell_from(sampler, near.low.y - sampler->origin.y),
            bottom = cell_from(sampler, near.high.y - sampler->origin.y);
    bool left_out = wu_is_freestanding(sampler->mesh, solid);
    if (!solid->surface && !left_out && sampler->outline_count++ < MOST_OUTLINES)
        sampler->outlines[sampler->outline_count - 1] = &solid->outline;
    uint64_t name = (solid->node + 1ull) * 0x9E3779B97F4A7C15u;
    name = (name ^ name >> 29) * 0xBF58476D1CE4E5B9u;
    for (int32_t z = top; z < bottom; z++) {
        for (int32_t x = left; x < right; x++) {
            if (solid->surface) {
                sampler->notes[z * SIDE + x] |= IRREGULAR;
                continue;
            }
            float distance = wu_outline_distance(&solid->outline, middle_of(sampler, x, z));
            if (!left_out)
                note_distance(sampler, z * SIDE + x, distance, name,
                              1ull << (sampler->outline_count - 1) % MOST_OUTLINES);
            else if (distance < sampler->mesh->size.radius + 1.5f * sampler->mesh->cell)
                sampler->notes[z * SIDE + x] |= LEFT_OUT;
        }
    }
}

static void note_floor(Sampler *sampler, const WuOutline *floor, WuRectangle area) {
    if (wu_cover_by_outline(floor, area) == WU_COVERS) return;
    sampler->floor_edge = true;
    for (int32_t cell = 0; cell < CELLS; cell++) {
        WuVec2 local = wu_outline_local(floor, middle_of(sampler, cell % SIDE, cell / SIDE));
        float x = floor->half.x - fabsf(local.x), z = floor->half.y - fabsf(local.y);
        note_distance(sampler, cell, wu_min(x, z), 0xD6E8FEB86659FD93u, 0);
        if (wu_min(floor->half.x, floor->half.y) < wu_sampling_reach(sampler->mesh))
            sampler->notes[cell] |= FLANKED;
    }
}

/* A body that doesn't fit the middle of a cell may fit elsewhere in it. That only matters in a gap that is too
 * tight to have other cells in it, which a look a little further from the wall tells. */
static bool fits_tightly(Sampler *sampler, WuSlide *slide, const WuSurvey *blocked, uint8_t notes) {
    const WuNavMesh *mesh = sampler->mesh;
    if (!(blocked->depth > 0 && blocked->depth <= 0.71f * mesh->cell + sampler->spare) ||
        blocked->buried > -INFINITY)
        return false;
    WuVec3 middle = slide->position;
    WuSlide further = *slide;
    further.position = wu_along(middle, wu_vec3(blocked->normal.x, 0, blocked->normal.y),
                                blocked->depth + OPEN_BAND * mesh->cell);
    /* Where cells are nearly as large as the radius, a thin wall's door can be between two of them. */
    further.radius += wu_max(mesh->cell - 0.8f * mesh->size.radius, 0);
    WuSurvey survey;
    if (!(notes & MOUTH) && stands(&sampler->nearby, &further, &survey)) return false;
    /* A slanted gap can cross a cell's corner, and the nearest point of it is then a little outside. */
    float most = 0.62f * mesh->cell;
    slide->radius = mesh->size.radius;
    return fits(&sampler->nearby, slide) && fabsf(slide->position.x - middle.x) <= most &&
           fabsf(slide->position.z - middle.z) <= most;
}

static void try_cell(Sampler *sampler, WuVec2 middle, uint8_t notes) {
    const WuNavMesh *mesh = sampler->mesh;
    WuSampling *sampling = sampler->sampling;
    WuStorey storeys[WU_MAX_STOREYS];
    uint32_t floors = wu_ground_column(&mesh->world->space->solids, middle, NULL, storeys, WU_MAX_STOREYS),
             count = 0;
    for (uint32_t i = 0; i < floors; i++) {
        if (storeys[i].grade > mesh->size.grade || storeys[i].headroom < mesh->size.height - WU_HAIR) continue;
        WuSlide slide = slide_at(mesh, wu_vec3(middle.x, storeys[i].height, middle.y), sampler->spare);
        WuSurvey survey;
        bool tight = !stands(&sampler->nearby, &slide, &survey);
        if (tight && !(notes && fits_tightly(sampler, &slide, &survey, notes))) continue;
        sampler->any_tight |= tight;
        if (count && slide.position.y <= sampling->samples.items[sampling->samples.count - 1].at.y + slide.step)
            continue;
        count++;
        sampling->samples.items[sampling->samples.count++] =
            (WuSample){slide.position, 1, survey.firm, .tight = tight,
                       .lifted = slide.position.y > storeys[i].height + WU_HAIR};
    }
    if (count > sampling->storeys) sampling->storeys = count;
}

/* With nothing near but a gentle surface, the body needn't try. */
static void take_open_cell(Sampler *sampler, WuVec2 middle, bool left_out) {
    WuSampling *sampling = sampler->sampling;
    float heights[WU_MAX_STOREYS];
    bool slopes[WU_MAX_STOREYS];
    const WuSolidRecord *without = left_out ? wu_freestanding_at(sampler->mesh, middle, 0) : NULL;
    uint32_t count = wu_open_heights(sampler->mesh, middle, without, heights, slopes);
    for (uint32_t i = 0; i < count; i++)
        sampling->samples.items[sampling->samples.count++] =
            (WuSample){{middle.x, heights[i], middle.y}, 1, heights[i], .open = left_out};
    if (count > sampling->storeys) sampling->storeys = count;
}

/* Whether two of the things near a point face each other, as the sides of a gap do and those of a corner don't.
 */
static bool is_between(const Sampler *sampler, int32_t cell, WuVec2 point) {
    if (sampler->floor_edge || sampler->outline_count > MOST_OUTLINES) return true;
    WuVec2 normals[MOST_OUTLINES];
    uint32_t count = 0;
    WU_EACH_BIT_OF(i, 0, sampler->sides[cell]) {
        WuVec2 normal = normals[count++] = wu_outline_normal(sampler->outlines[i], point);
        for (uint32_t j = 0; j + 1 < count; j++)
            if (normal.x * normals[j].x + normal.y * normals[j].y < -0.3f) return true;
    }
    return false;
}

static void sample_cell(Sampler *sampler, int32_t x, int32_t z) {
    WuSampling *sampling = sampler->sampling;
    int32_t cell = z * SIDE + x;
    WuVec2 middle = middle_of(sampler, x, z);
    uint8_t notes = sampler->notes[cell];
    if (notes & LEFT_OUT) {
        take_open_cell(sampler, middle, true);
        return;
    }
    if (notes & IRREGULAR ||
        (notes & BRUSHED && (notes & MOUTH || (notes & FLANKED && is_between(sampler, cell, middle))))) {
        try_cell(sampler, middle, notes);
        return;
    }
    if (x < WU_APRON - 1 || x > SIDE - WU_APRON || z < WU_APRON - 1 || z > SIDE - WU_APRON) return;
    if (sampler->sheets) {
        if (sampler->sums[cell]) try_cell(sampler, middle, 0);
        else take_open_cell(sampler, middle, false);
        return;
    }
    uint16_t *memo = &sampler->memo[(sampler->sums[cell] >> 40) % MEMO];
    if (!*memo || sampler->sums[*memo - 1] != sampler->sums[cell]) {
        *memo = (uint16_t)(cell + 1);
        try_cell(sampler, middle, 0);
        return;
    }
    for (uint32_t i = sampling->firsts[*memo - 1]; i < sampling->firsts[*memo]; i++) {
        WuSample *sample = &sampling->samples.items[sampling->samples.count++];
        *sample = sampling->samples.items[i];
        sample->at.x = middle.x, sample->at.z = middle.y;
    }
}

static bool sample_cells(Sampler *sampler) {
    WuSampling *sampling = sampler->sampling;
    memset(sampler->memo, 0, sizeof sampler->memo);
    sampling->storeys = 0;
    sampling->firsts[0] = sampling->samples.count = 1;
    for (int32_t z = 0; z < SIDE; z++) {
        if (!wu_scratch_reserve(sampler->mesh->world->heap, &sampling->samples,
                                sampling->samples.count + SIDE * WU_MAX_STOREYS))
            return false;
        for (int32_t x = 0; x < SIDE; x++) {
            sample_cell(sampler, x, z);
            sampling->firsts[z * SIDE + x + 1] = sampling->samples.count;
        }
    }
    return true;
}

static void note_mouths(Sampler *sampler) {
    const WuSampling *sampling = sampler->sampling;
    for (int32_t cell = 0; cell < CELLS; cell++) {
        bool tight = false;
        for (uint32_t i = sampling->firsts[cell]; i < sampling->firsts[cell + 1]; i++)
            tight |= sampling->samples.items[i].tight;
        for (int32_t z = cell / SIDE - (WU_APRON - 1); tight && z < cell / SIDE + WU_APRON; z++)
            for (int32_t x = cell % SIDE - (WU_APRON - 1); x < cell % SIDE + WU_APRON; x++)
                if (x >= 0 && x < SIDE && z >= 0 && z < SIDE) sampler->notes[z * SIDE + x] |= MOUTH;
    }
}

/* Neighbours with room to spare and no more than a step between them are joined. For any others that might be,
 * the body tries, both ways. */
WU_INLINE bool are_joined(const WuNavMesh *mesh, const WuSample *a, const WuSample *b) {
    float rise = fabsf(a->at.y - b->at.y);
    if (wu_max(rise, fabsf(a->firm - b->firm)) <= mesh->size.step && !a->tight && !b->tight) return true;
    if (a->open && b->open) return true;
    return rise <= 3 * mesh->size.step + 2 * mesh->cell * mesh->size.grade &&
           wu_sample_walks(mesh, a->at, b->at, true) && wu_sample_walks(mesh, b->at, a->at, true);
}

/* Beside the foot of a stair or a ramp a body can ride up by its rim, so there samples are side by side but not
 * joined, with no wall between them to slide along. One that strays across can't get back, so ways keep off. */
static void mark_lips(const WuNavMesh *mesh, WuSampling *sampling, uint32_t cell, uint32_t other,
                      uint32_t side) {
    WuSample *samples = sampling->samples.items;
    for (WuSample *a = samples + sampling->firsts[cell]; a < samples + sampling->firsts[cell + 1]; a++) {
        for (WuSample *b = samples + sampling->firsts[other];
             !a->next[side] && b < samples + sampling->firsts[other + 1]; b++) {
            if (b->next[side ^ 2] || a->tight || b->tight || fabsf(a->at.y - b->at.y) > 3 * mesh->size.step)
                continue;
            a->shunned |= a->lifted || a->at.y < b->at.y;
            b->shunned |= b->lifted || b->at.y < a->at.y;
        }
    }
}

WU_INLINE void join_cells(const WuNavMesh *mesh, WuSampling *sampling, uint32_t cell, uint32_t other,
                          uint32_t side) {
    WuSample *samples = sampling->samples.items;
    uint32_t joined = 0;
    for (uint32_t a = sampling->firsts[cell]; a < sampling->firsts[cell + 1]; a++) {
        for (uint32_t b = sampling->firsts[other]; b < sampling->firsts[other + 1]; b++) {
            if (samples[b].next[side ^ 2] || !are_joined(mesh, &samples[a], &samples[b])) continue;
            samples[a].next[side] = b;
            samples[b].next[side ^ 2] = a;
            joined++;
            break;
        }
    }
    if (joined < sampling->firsts[cell + 1] - sampling->firsts[cell])
        mark_lips(mesh, sampling, cell, other, side);
}

static void add_costs(const WuNavMesh *mesh, WuSampling *sampling, WuRectangle area) {
    const WuWays *ways = mesh->world->space->ways;
    for (uint32_t i = 0; i < ways->costs.count; i++) {
        const WuCostRecord *cost = &ways->costs.items[i];
        if (wu_cover_by_outline(&cost->outline, area) == WU_MISSES) continue;
        for (WuSample *sample = sampling->samples.items + 1;
             sample < sampling->samples.items + sampling->samples.count; sample++)
            if (wu_is_in_cost(mesh, cost, sample->at.y) &&
                wu_outline_distance(&cost->outline, wu_level(sample->at)) <= 0)
                sample->cost = wu_max(sample->cost, cost->cost);
    }
}

bool wu_sample_tile(const WuNavMesh *mesh, WuSquare square, WuSampling *sampling) {
    const WuSolids *solids = &mesh->world->space->solids;
    WuRectangle area = wu_square_area(mesh, square);
    Sampler sampler = {
        mesh,
        sampling,
        {area.low.x - (WU_APRON - 0.5f) * mesh->cell, area.low.y - (WU_APRON - 0.5f) * mesh->cell},
        .spare = wu_spare_room(mesh),
        .rounding = 2.5f * wu_tolerance(wu_vec3(area.low.x, 0, area.low.y))};
    WuSlide slide = slide_at(mesh, wu_vec3(area.low.x, 0, area.low.y), 0);
    wu_nearby_find(&sampler.nearby, solids, &slide, (WuVec2){0, 0}, 0, 0);
    area = wu_rectangle_widened(area, wu_sampling_reach(mesh));
    WuSolidWalk walk;
    for (wu_solids_walk(solids, wu_column_over(area), &walk); wu_solids_next(&walk);)
        note_solid(&sampler, walk.solid, area);
    note_floor(&sampler, &solids->floor.outline, area);

    if (!sample_cells(&sampler)) return false;
    if (sampler.any_tight) {
        note_mouths(&sampler);
        if (!sample_cells(&sampler)) return false;
    }
    sampling->samples.items[0] = (WuSample){0};
    for (uint32_t z = WU_APRON - 1; z <= SIDE - WU_APRON; z++) {
        for (uint32_t x = WU_APRON - 1, cell = z * SIDE + x; x <= SIDE - WU_APRON; x++, cell++) {
            if (x < SIDE - WU_APRON) join_cells(mesh, sampling, cell, cell + 1, WU_EAST);
            if (z < SIDE - WU_APRON) join_cells(mesh, sampling, cell, cell + SIDE, WU_SOUTH);
        }
    }
    for (WuSample *sample = sampling->samples.items + 1;
         sample < sampling->samples.items + sampling->samples.count; sample++)
        if (sample->shunned) wu_sample_cut_off(sampling->samples.items, sample);
    add_costs(mesh, sampling, area);
    return true;
}
