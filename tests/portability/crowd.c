#include "crowd.h"

enum { SEEKERS = 3000, SOLIDS = 60, RUNNERS = 1, CHASERS = 2 };

WU_DECLARE_DATA(Chase, {
    WuEntity runner;
    uint32_t felled;
    float reach; /* Adds up what the queries measure, so that the hash sees their last bits. */
});
WU_DEFINE_DATA(Chase, WU_FIELDS(Chase, runner, felled, reach));

WU_DECLARE_KIND(Seeker, { float radius, speed; });
static void seeker_show(WuContext *cx) {
    const Seeker *seeker = wu_self(cx, Seeker);
    wu_body(cx, cx->self, .radius = seeker->radius, .layers = CHASERS);
    wu_seek(cx, .entity = wu_shared(cx, Chase)->runner, .speed = seeker->speed, .stop = 1.5f);
}
WU_DEFINE_KIND(Seeker, .show = seeker_show, WU_FIELDS(Seeker, radius, speed));

static WuVec3 anywhere(WuContext *cx) {
    WuVec3 place = {0};
    place.x = wu_random_between(wu_dice(cx), -45, 45);
    place.z = wu_random_between(wu_dice(cx), -45, 45);
    return place;
}

static void add_seeker(WuContext *cx) {
    uint32_t roll = wu_random_below(wu_dice(cx), 100);
    float radius = roll == 0 ? 1.25f : roll < 5 ? 0.7f : 0.4f;
    wu_show(cx, Seeker, {radius, 3 + (float)(roll % 3)}, .position = anywhere(cx));
}

static void strike(WuContext *cx) {
    Chase *chase = wu_shared(cx, Chase);
    WuVec3 here = wu_position(cx, cx->self), ahead = wu_forward(cx, cx->self);
    WuArea cone = {.center = here, .radius = 6, .direction = ahead, .angle = 0.6f, .layers = CHASERS};
    for (WuFound found = wu_find_in(cx, &cone); wu_next_found(&found);) {
        chase->reach += wu_exp(-found.distance);
        wu_push(cx, found.entity, wu_times(ahead, 8));
        wu_jump(cx, found.entity, 3);
    }
    WuHit hit = wu_ray(cx, .from = wu_add(here, wu_vec3(0, 0.5f, 0)), .direction = ahead, .length = 30,
                       .layers = CHASERS);
    chase->reach += hit.distance;
    if (!wu_hide(cx, hit.entity)) return;
    chase->felled++;
    add_seeker(cx);
}

WU_DECLARE_KIND(Runner, WU_NO_DATA);
static void runner_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = 0.5f, .layers = RUNNERS);
    wu_follow(cx, .entity = cx->self, .offset = {0, 10, 14}, .ease = 0.2f);
    wu_every(cx, 0.1f, strike);
}
static void run(WuContext *cx) { wu_steer(cx, wu_times(wu_heading((float)wu_time(cx) * 0.4f), 6)); }
WU_DEFINE_KIND(Runner, .show = runner_show, .update = run);

WU_DECLARE_KIND(Raft, WU_NO_DATA);
static void count_boarder(WuContext *cx, const WuZoneEntered *entered) {
    wu_shared(cx, Chase)->reach += wu_position(cx, entered->entity).y + wu_pointing(cx, cx->self).y;
}
static void raft_show(WuContext *cx) {
    wu_solid(cx, .size = {6, 0.2f, 4}, .follows = cx->self);
    wu_zone(cx, .size = {6, 2, 4}, .follows = cx->self);
    wu_listen(cx, WuZoneEntered, count_boarder);
    wu_face_velocity(cx, cx->self, true);
}
static void drift(WuContext *cx) {
    wu_set_velocity(cx, cx->self, wu_rotate(wu_vec3(0, 0.01f, 2), (float)wu_time(cx)));
}
WU_DEFINE_KIND(Raft, .show = raft_show, .update = drift);

/* One hill as a height field, and one as a mesh. */
static void add_hills(WuContext *cx) {
    enum { SIDE = 13 };
    float heights[SIDE * SIDE];
    WuVec3 vertices[SIDE * SIDE];
    uint32_t indices[6 * SIDE * SIDE], count = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        const uint32_t two[] = {i, i + 1, i + SIDE, i + 1, i + SIDE + 1, i + SIDE};
        heights[i] = 4 * wu_sin((float)column * WU_PI / (SIDE - 1)) * wu_sin((float)row * WU_PI / (SIDE - 1));
        vertices[i] = wu_vec3(2.5f * (float)column, heights[i], 2.5f * (float)row);
        for (uint32_t corner = 0; corner < 6 && column < SIDE - 1 && row < SIDE - 1; corner++)
            indices[count++] = two[corner];
    }
    wu_solid(cx, .position = {-22, 0.01f, 5}, .size = {30, 0, 30}, .yaw = 0.3f, .heights = heights,
             .columns = SIDE, .rows = SIDE);
    wu_solid(cx, .position = {5, 0, -35}, .vertices = vertices, .vertex_count = SIDE * SIDE, .indices = indices,
             .index_count = count);
}

static void set_up(WuContext *cx) {
    add_hills(cx);
    wu_show(cx, Raft, {0}, .position = {10, 0, 10});
    wu_floor(cx, .width = 100, .depth = 100, .yaw = 0.2f);
    for (int i = 0; i < SOLIDS; i++) {
        WuSolid solid = {.position = anywhere(cx), .size = {2, i % 5 ? 2 : 0.2f, 7}, .yaw = (float)i};
        if (i % 3 == 0) solid.radius = 1.5f;
        else solid.ramp = i % 4 == 0;
        wu_add_solid(cx, &solid);
    }
    wu_share(cx, Chase, {.runner = wu_show(cx, Runner, {0})});
    for (int i = 0; i < SEEKERS; i++) add_seeker(cx);
}

static const WuState states[] = {{"chase", .enter = set_up}};
WU_DEFINE_MACHINE(crowd_scene, WU_STATES(states));

uint32_t crowd_felled(WuContext *cx) { return wu_shared(cx, Chase)->felled; }
