/* What a seeker does when other bodies hold it up. The crowd's step only slows it for a body ahead, which lets
 * a pile come to rest but would lock a door or a corridor for good. So now and then it looks at who is there:
 *
 * - Behind one that has the same goal and is further on, it queues. Of two such only one is further on, so the
 *   head of a queue always moves, and a pile round a goal is all queue.
 * - Firm bodies it follows round, by their edge.
 * - Anyone else it tries to step round, then shoves, and at last slips through. */
#include "way/state.h"

enum { MOST_NEAR = 24, TURNS = 16, BUSY_TICKS = 4, IDLE_TICKS = 255 };
/* How many looks in a row must find it held up. */
enum { SHOVE_AFTER = 4, SLIP_AFTER = 9, MOST_IMPATIENCE = 15 };

/* One that rests checks at one look in this many that it doesn't wait, by way of a few others, for itself. */
enum { RING_CHECKS = 7, LONGEST_RING = 5 };

typedef struct Neighbour {
    WuVec2 gap;
    float reach; /* They touch when the gap is this long. */
    bool firm;
    uint32_t index;
} Neighbour;

typedef struct Jam {
    const WuWorld *world;
    WuNavMesh *mesh;
    const WuPlace *place;
    const WuBody *body;
    const WuPlan *plan;
    WuGuide *guide;
    uint32_t index;
    WuVec2 to_aim, way; /* To where its way leads; and the same as a unit vector. */
    float pace;         /* How far it should go in a tick. */
    bool slipping;      /* Through a stream that comes the other way. */
    bool blocked, blocked_by_firm, opposed;
    uint32_t count;
    Neighbour near[MOST_NEAR];
} Jam;

static float dot(WuVec2 a, WuVec2 b) { return a.x * b.x + a.y * b.y; }

static WuVec2 unit(float x, float z) {
    float length = wu_level_length(x, z) + 1e-9f;
    return (WuVec2){x / length, z / length};
}

/* By a sixteenth of a turn. */
static WuVec2 turned(WuVec2 v, bool left) {
    const float cosine = 0.9238795f, sine = left ? 0.3826834f : -0.3826834f;
    return (WuVec2){v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
}

static bool is_waited_for(const Jam *jam, uint32_t index, const Neighbour *near) {
    const WuSpace *space = jam->world->space;
    const WuPlace *other = &space->places.items[index];
    const WuPlan *own = jam->plan, *plan = &space->ways->plans.all.items[other->plan];
    if (index == own->goal_index) return true;
    if (plan != own &&
        (plan->gait != WU_SEEK || fabsf(plan->heights.ground - own->heights.ground) > near->reach ||
         wu_level_length(plan->aim.point.x - own->aim.point.x, plan->aim.point.y - own->aim.point.y) >
             near->reach))
        return false;
    if (other->pace == 0) return false;
    if (jam->guide->bits & WU_GUIDE_CONTENT) return true;
    /* A ring of archers doesn't keep out those that have to get closer. */
    if (other->flags & WU_PLACE_ARRIVED) return plan->aim.stop <= wu_plan_stop(own, jam->body) + near->reach;
    const WuGuide *guide = &space->ways->guides.items[index];
    WuVec2 aim = wu_guide_aim(guide, plan->aim.point);
    if (guide->bits & WU_GUIDE_STOP &&
        wu_level_length(aim.x - other->now.position.x, aim.y - other->now.position.z) < near->reach / 2)
        return true;
    if (jam->slipping && guide->bits & WU_GUIDE_SLIPPING && !(guide->bits & WU_GUIDE_CONTENT)) return false;
    WuVec2 to_aim = {aim.x - other->now.position.x, aim.y - other->now.position.z};
    WuVec2 own_aim = wu_guide_aim(jam->guide, own->aim.point);
    if (aim.x == own_aim.x && aim.y == own_aim.y) return dot(to_aim, to_aim) < dot(jam->to_aim, jam->to_aim);
    /* The other asks the same with the gap reversed, so just one of the two waits. */
    WuVec2 way = unit(to_aim.x, to_aim.y);
    return dot(near->gap, jam->way) + dot(near->gap, way) > 0;
}

static bool comes_the_other_way(const Jam *jam, uint32_t index) {
    const WuSpace *space = jam->world->space;
    const WuPlace *other = &space->places.items[index];
    const WuPlan *plan = &space->ways->plans.all.items[other->plan];
    if (plan == jam->plan || plan->gait != WU_SEEK || other->flags & WU_PLACE_ARRIVED) return false;
    WuVec2 aim = wu_guide_aim(&space->ways->guides.items[index], plan->aim.point);
    return (aim.x - other->now.position.x) * jam->way.x + (aim.y - other->now.position.z) * jam->way.y < 0;
}

/* Lists the bodies within `margin` of touching it. Returns, at once, one to wait for, or else 0. */
static uint32_t look_round(Jam *jam, float margin) {
    const WuSpace *space = jam->world->space;
    const WuGrid *grid = &space->grids[WU_TIER_CROWD];
    WuVec3 here = jam->place->now.position;
    float room = jam->body->radius + WU_ELBOW_ROOM + margin;
    WuRuns runs =
        wu_grid_runs(grid, wu_rectangle_around(wu_level(here), wu_level(here), room + grid->largest_radius));
    jam->count = 0;
    while (wu_grid_next_run(grid, &runs)) {
        for (const WuEntry *entry = &grid->entries.items[runs.begin]; entry < &grid->entries.items[runs.end];
             entry++) {
            float x = entry->x - here.x, z = entry->z - here.z, radius = wu_entry_radius(entry);
            if (x * x + z * z > (room + radius) * (room + radius) || entry->index == jam->index) continue;
            const WuPlace *other = &space->places.items[entry->index];
            WuVec3 there = other->now.position;
            if (there.y >= here.y + jam->body->height ||
                here.y >= there.y + wu_place_body(space, other)->height)
                continue;
            Neighbour near = {{there.x - here.x, there.z - here.z},
                              jam->body->radius + radius,
                              other->flags & WU_PLACE_FIRM || other->pace == 0,
                              entry->index};
            float distance = wu_level_length(near.gap.x, near.gap.y);
            if (distance < near.reach + 1.5f * WU_ELBOW_ROOM && dot(near.gap, jam->way) > WU_AHEAD * distance) {
                if (is_waited_for(jam, entry->index, &near)) return entry->index;
                jam->blocked = true;
                jam->blocked_by_firm |= near.firm;
                jam->opposed |= comes_the_other_way(jam, entry->index);
            }
            if (jam->count < MOST_NEAR) jam->near[jam->count++] = near;
            else if (near.firm) jam->near[entry->index % MOST_NEAR] = near;
        }
    }
    return 0;
}

static bool meets_a_body(const Jam *jam, WuVec2 heading, bool only_firm) {
    for (const Neighbour *near = jam->near; near < jam->near + jam->count; near++) {
        float along = wu_min(dot(near->gap, heading), jam->body->radius);
        if (along <= 0 || (only_firm && !near->firm)) continue;
        float miss = wu_level_length(near->gap.x - heading.x * along, near->gap.y - heading.y * along);
        if (miss < wu_min(near->reach + WU_ELBOW_ROOM / 2, 0.99f * wu_level_length(near->gap.x, near->gap.y)))
            return true;
    }
    return false;
}

static bool meets_a_solid(const Jam *jam, WuVec2 heading) {
    WuVec3 here = jam->place->now.position;
    return !wu_sample_walks(jam->mesh, here,
                            wu_along(here, wu_vec3(heading.x, 0, heading.y), jam->body->radius), false);
}

static void go_astray(const Jam *jam, WuGuide *guide, WuVec2 heading) {
    WuVec3 far = wu_along(jam->place->now.position, wu_vec3(heading.x, 0, heading.y), 8 * jam->body->radius);
    guide->point = wu_level(wu_confine(far));
    guide->bits = (guide->bits & ~(uint32_t)WU_GUIDE_ANY_POINT) | WU_GUIDE_ASTRAY;
}

/* The least turn that is free, to the right before the left so that two streams pass. False if there is none.
 */
static bool turn_aside(const Jam *jam, WuGuide *guide, uint32_t most_turns, bool only_firm) {
    WuVec2 headings[2] = {jam->way, jam->way};
    for (uint32_t i = 0; i < 2 * most_turns; i++) {
        bool left = i % 2;
        headings[left] = turned(headings[left], left);
        if (meets_a_body(jam, headings[left], only_firm) || meets_a_solid(jam, headings[left])) continue;
        go_astray(jam, guide, headings[left]);
        if (only_firm) guide->bits |= WU_GUIDE_ROUNDING | (left ? WU_GUIDE_LEFTWARD : 0);
        return true;
    }
    return false;
}

/* It turns back towards its way as far as the bodies let it, and else away from them. Since it only ever turns
 * from the heading that it has, it isn't drawn back into a pocket that it is leaving. */
static void follow_edge(const Jam *jam, WuGuide *guide, WuVec2 heading, bool left) {
    for (uint32_t i = 0; i < TURNS / 4 && !meets_a_body(jam, heading, true); i++) {
        if (dot(heading, jam->way) > 0.92f && !meets_a_body(jam, jam->way, true)) return;
        WuVec2 back = turned(heading, !left);
        if (meets_a_body(jam, back, true)) break;
        heading = back;
    }
    for (uint32_t i = 0; i < TURNS && meets_a_body(jam, heading, true); i++) heading = turned(heading, left);
    if (meets_a_solid(jam, heading)) {
        /* The bodies reach to a wall on this side. */
        left = !left;
        heading = (WuVec2){-heading.x, -heading.y};
    }
    go_astray(jam, guide, heading);
    guide->bits |= WU_GUIDE_ROUNDING | (left ? WU_GUIDE_LEFTWARD : 0);
}

static bool is_held_up(const Jam *jam) {
    WuVec3 moved = wu_subtract(jam->place->now.position, jam->place->before.position);
    return dot(wu_level(moved), jam->way) < 0.4f * jam->pace;
}

/* The mesh is made of samples, so between two there can be a lip that stops a body dead. It tries a little to
 * one side, first the one where the samples are, and if that doesn't help, further to the other. */
static void wriggle(const Jam *jam, WuGuide *guide, uint32_t tries) {
    WuVec3 here = jam->place->now.position;
    const WuPatch *patch = tries <= 3 ? wu_navmesh_locate(jam->mesh, here) : NULL;
    float inward = patch ? wu_leftness(here, wu_add(here, wu_vec3(jam->way.x, 0, jam->way.y)),
                                       wu_patch_well_inside(jam->mesh, patch, here))
                         : 0;
    bool left = inward != 0 ? inward > 0 : tries % 2;
    WuVec2 heading = turned(turned(jam->way, left), left);
    for (uint32_t i = 0; i < TURNS && meets_a_solid(jam, heading); i++) heading = turned(heading, left);
    go_astray(jam, guide, heading);
}

static bool has_stopped(const Jam *jam) {
    WuVec3 here = jam->place->now.position;
    bool nearly_there = !(jam->guide->bits & WU_GUIDE_CORNER) &&
                        wu_level_length(jam->to_aim.x, jam->to_aim.y) < 2 * jam->mesh->cell;
    return !nearly_there && wu_level_distance(here, jam->place->before.position) < 0.15f * jam->pace;
}

/* Those behind may shove, and mustn't squeeze it between firm bodies. So against one it takes no pushes, and
 * backs out by itself if it has got in. */
static void brace(const Jam *jam, bool pressed) {
    WuVec2 out = {0, 0};
    bool touching = false;
    for (const Neighbour *near = jam->near; near < jam->near + jam->count; near++) {
        float gap = wu_level_length(near->gap.x, near->gap.y) - near->reach;
        touching |= near->firm && gap < WU_ELBOW_ROOM;
        if (near->firm && gap < 0) out = (WuVec2){out.x - near->gap.x, out.y - near->gap.y};
    }
    if (!touching || !pressed) return;
    jam->guide->bits |= WU_GUIDE_SLIPPING;
    if (out.x == 0 && out.y == 0) return;
    jam->guide->bits = (jam->guide->bits & ~(uint32_t)WU_GUIDE_ROUNDING) | WU_GUIDE_SHOVING;
    go_astray(jam, jam->guide, unit(out.x, out.y));
}

static void set_impatience(WuGuide *guide, uint32_t impatience) {
    guide->bits = guide->bits % WU_GUIDE_IMPATIENCE + impatience * WU_GUIDE_IMPATIENCE;
}

static bool has_firm_near(const Jam *jam) {
    for (uint32_t i = 0; i < jam->count; i++)
        if (jam->near[i].firm) return true;
    return false;
}

static void begin(Jam *jam, const WuWorld *world, WuNavMesh *mesh, uint32_t index) {
    const WuSpace *space = world->space;
    jam->world = world;
    jam->mesh = mesh;
    jam->index = index;
    jam->place = &space->places.items[index];
    jam->body = wu_place_body(space, jam->place);
    jam->plan = &space->ways->plans.all.items[jam->place->plan];
    jam->guide = &space->ways->guides.items[index];
    WuVec2 aim = wu_guide_aim(jam->guide, jam->plan->aim.point);
    jam->to_aim = (WuVec2){aim.x - jam->place->now.position.x, aim.y - jam->place->now.position.z};
    jam->way = unit(jam->to_aim.x, jam->to_aim.y);
    jam->pace = jam->plan->aim.speed * jam->place->pace * world->clock->dt;
    jam->blocked = jam->blocked_by_firm = jam->opposed = jam->slipping = false;
}

/* Seekers that disagree about the way can each be further on than the one before. */
static bool waits_in_a_ring(const Jam *jam, uint32_t ahead) {
    for (uint32_t i = 0; i < LONGEST_RING && ahead && ahead != jam->index; i++) {
        uint32_t bits = jam->world->space->ways->guides.items[ahead].bits;
        if (!(bits & WU_GUIDE_QUEUING) || (bits | jam->guide->bits) & WU_GUIDE_CONTENT) return false;
        Jam other;
        begin(&other, jam->world, jam->mesh, ahead);
        ahead = other.plan->gait == WU_SEEK ? look_round(&other, WU_ELBOW_ROOM / 2) : 0;
    }
    return ahead == jam->index;
}

static void note_contentment(const Jam *jam, uint32_t was) {
    WuVec3 goal = wu_vec3(jam->plan->aim.point.x, 0, jam->plan->aim.point.y);
    if (jam->place->flags & WU_PLACE_ARRIVED && was & WU_GUIDE_SHOVING) jam->guide->bits |= WU_GUIDE_CONTENT;
    else if (was & WU_GUIDE_CONTENT && wu_level_distance(jam->place->now.position, goal) >
                                           wu_plan_stop(jam->plan, jam->body) + jam->body->radius)
        jam->guide->bits &= ~(uint32_t)WU_GUIDE_CONTENT;
}

static uint32_t queue(const Jam *jam, uint32_t was, uint32_t ahead) {
    uint32_t looks = was & WU_GUIDE_QUEUING ? was / WU_GUIDE_IMPATIENCE + 1 : 0;
    set_impatience(jam->guide, looks < MOST_IMPATIENCE ? looks : MOST_IMPATIENCE);
    if (looks > MOST_IMPATIENCE && (jam->world->clock->run_ticks + jam->index) % RING_CHECKS == 0 &&
        waits_in_a_ring(jam, ahead)) {
        jam->guide->bits |= WU_GUIDE_SHOVING | WU_GUIDE_SLIPPING;
        return 4 * BUSY_TICKS;
    }
    jam->guide->bits |= WU_GUIDE_QUEUING;
    return IDLE_TICKS;
}

/* One that queues looks seldom, and would stand long after its turn to meet the other stream has come. */
static void rouse_those_near(const Jam *jam) {
    for (const Neighbour *near = jam->near; near < jam->near + jam->count; near++) {
        WuGuide *guide = &jam->world->space->ways->guides.items[near->index];
        if (!(guide->bits & WU_GUIDE_QUEUING)) continue;
        guide->bits &= ~(uint32_t)WU_GUIDE_QUEUING;
        set_impatience(guide, SLIP_AFTER);
    }
}

static uint32_t get_past(const Jam *jam, uint32_t was, WuVec2 heading) {
    WuGuide *guide = jam->guide;
    uint32_t impatience = was & WU_GUIDE_QUEUING ? 0 : was / WU_GUIDE_IMPATIENCE;
    bool held_up = jam->blocked && is_held_up(jam), firm_near = has_firm_near(jam);
    bool snagged = !jam->blocked && jam->place->flags & WU_PLACE_BUMPED && has_stopped(jam);
    if (held_up) impatience += impatience < MOST_IMPATIENCE;
    /* More than the calm looks in between take away. It wraps round, so that the sides still take turns. */
    if (snagged) impatience = impatience + 3 > MOST_IMPATIENCE ? impatience - 6 : impatience + 3;
    set_impatience(guide, impatience);
    if (snagged && !firm_near) {
        if (impatience > 3) wriggle(jam, guide, impatience / 2);
        return impatience > 3 ? impatience : 2;
    }

    if (was & WU_GUIDE_ROUNDING && firm_near)
        follow_edge(jam, guide, unit(heading.x, heading.y), was & WU_GUIDE_LEFTWARD);
    else if (jam->blocked_by_firm && held_up) turn_aside(jam, guide, TURNS / 2, true);
    if (firm_near) brace(jam, impatience > 0);
    if (!jam->blocked || jam->blocked_by_firm || guide->bits & WU_GUIDE_SLIPPING)
        return firm_near ? BUSY_TICKS : 2 * BUSY_TICKS;

    if (jam->opposed) rouse_those_near(jam);
    /* Where two streams fill a gate there is no room to make, so shoving would only stop both. */
    if (jam->opposed && held_up && !firm_near && impatience < SLIP_AFTER &&
        !turn_aside(jam, guide, TURNS / 8, false))
        set_impatience(guide, impatience = SLIP_AFTER);
    if (impatience >= SLIP_AFTER && !firm_near) guide->bits |= WU_GUIDE_SHOVING | WU_GUIDE_SLIPPING;
    else if (impatience >= SHOVE_AFTER) guide->bits |= WU_GUIDE_SHOVING;
    else if (held_up && !(guide->bits & WU_GUIDE_ROUNDING)) turn_aside(jam, guide, TURNS / 4, false);
    return BUSY_TICKS;
}

/* A goal with no stop distance has room for one. The one that is over it takes no pushes while others press
 * round, or they would all jostle for it for ever. */
static bool holds_the_spot(Jam *jam) {
    float radius = jam->body->radius;
    if (jam->guide->bits & WU_GUIDE_ANY_POINT || wu_plan_stop(jam->plan, jam->body) >= radius ||
        dot(jam->to_aim, jam->to_aim) >= radius * radius)
        return false;
    WuVec2 way = jam->way;
    jam->way = (WuVec2){0, 0};
    look_round(jam, WU_ELBOW_ROOM / 2);
    jam->way = way;
    for (const Neighbour *near = jam->near; near < jam->near + jam->count; near++) {
        WuVec2 theirs = {jam->to_aim.x - near->gap.x, jam->to_aim.y - near->gap.y};
        if (near->firm || dot(theirs, theirs) <= dot(jam->to_aim, jam->to_aim)) return false;
    }
    return jam->count > 0;
}

uint32_t wu_jam_look(WuWorld *world, WuNavMesh *mesh, uint32_t index, WuVec2 heading) {
    Jam jam;
    begin(&jam, world, mesh, index);
    uint32_t was = jam.guide->bits;
    jam.guide->bits &= ~(uint32_t)WU_GUIDE_ANY_JAM;
    jam.slipping = was & WU_GUIDE_SLIPPING && was / WU_GUIDE_IMPATIENCE >= SLIP_AFTER;
    note_contentment(&jam, was);
    if (holds_the_spot(&jam)) {
        jam.guide->bits |= WU_GUIDE_SHOVING | WU_GUIDE_SLIPPING | WU_GUIDE_CONTENT;
        return 4 * BUSY_TICKS;
    }
    if (jam.place->flags & WU_PLACE_ARRIVED || was & WU_GUIDE_AT_LINK) return IDLE_TICKS;
    /* Most that come here are queuing, which a smaller circle tells. */
    uint32_t ahead = look_round(&jam, WU_ELBOW_ROOM / 2);
    if (!ahead) ahead = look_round(&jam, jam.body->radius + WU_ELBOW_ROOM / 2);
    return ahead ? queue(&jam, was, ahead) : get_past(&jam, was, heading);
}
