/* The bot's footwork: it weighs a step each way round, and takes the cheapest. */
#include "bot.h"

#include "enemies/enemy.h"
#include "player.h"
#include "survival/drops.h"
#include "weapons/weapons.h"

#define WAYS 16
#define MOST_NOTICED 48
#define THREAT_RANGE 9.0f
#define LURE_RANGE 16.0f
#define FORESIGHT 0.45f /* Seconds. */

/* What a step costs, against 1 for ending it just within a toy's reach. */
#define BLOCKED_COST 6.0f
#define DEAD_END_COST 0.5f
#define CHARGE_COST 10.0f
#define EDGE_COST 1.0f
#define TURN_COST 0.03f
#define LURE_GAIN 0.9f
#define ELBOW_ROOM 4.0f
#define ELBOW_PUSH 1.2f
#define SLEEPER_PULL 2.5f
#define COMPANY_PULL 0.06f /* For each metre from the middle of the party. */

typedef struct Threat {
    WuVec3 position;
    float reach; /* With how far it will have come. */
    float weight;
} Threat;

typedef struct Scene {
    WuVec3 here;
    Threat threats[MOST_NOTICED];
    int threat_count;
    WuVec3 lure; /* The pull of all that it wants. */
} Scene;

static void notice_threats(WuContext *cx, Scene *scene) {
    WuFound found = wu_find(cx, .center = scene->here, .radius = THREAT_RANGE, .layers = ENEMIES);
    while (scene->threat_count < MOST_NOTICED && wu_next_found(&found)) {
        const Enemy *enemy = living_enemy(cx, found.entity);
        if (!enemy) continue;
        const Breed *breed = breed_of(cx, enemy);
        bool harmless = wu_has(cx, found.entity, &frozen) || wu_has(cx, found.entity, &stinking);
        scene->threats[scene->threat_count++] =
            (Threat){found.position, breed->stats.reach + enemy->speed * FORESIGHT,
                     harmless         ? 0.1f
                     : breed->is_boss ? 3
                                      : 1};
    }
}

static float appeal(WuContext *cx, const Drop *item) {
    if (item->treat == GEM) return wu_min(sqrtf((float)item->worth), 4);
    if (item->treat == HEART) return 12 * (1 - (float)living_player(cx)->hp / (float)max_hp(cx));
    return 12;
}

static void notice_lures(WuContext *cx, Scene *scene) {
    WuFound found = wu_find(cx, .center = scene->here, .radius = LURE_RANGE, .layers = DROPS);
    while (wu_next_found(&found)) {
        WuVec3 way = wu_normalize(wu_subtract(found.position, scene->here));
        float pull = appeal(cx, wu_get(cx, Drop, found.entity)) * 8 / (4 + found.distance * found.distance);
        scene->lure = wu_along(scene->lure, way, pull);
    }
    float strength = wu_length(scene->lure);
    if (strength > 0) scene->lure = wu_times(scene->lure, wu_clamp(strength, 0.3f, 1) / strength);
}

static void notice_friends(WuContext *cx, Scene *scene) {
    scene->lure = wu_along(scene->lure, wu_subtract(party_middle(cx), scene->here), COMPANY_PULL);
    EACH_PLAYER(player, cx) {
        WuVec3 way = wu_subtract(wu_position(cx, child_of(cx, player)), scene->here);
        if (!is_awake(cx, child_of(cx, player)) && wu_length(way) > party_rules(cx)->wake_range / 2)
            scene->lure = wu_along(scene->lure, wu_normalize(way), SLEEPER_PULL);
        if (is_awake(cx, child_of(cx, player)) && wu_length(way) < ELBOW_ROOM)
            scene->lure =
                wu_along(scene->lure, wu_normalize(way), -ELBOW_PUSH * (1 - wu_length(way) / ELBOW_ROOM));
    }
}

static float danger_at(const Scene *scene, WuVec3 place) {
    float danger = 0;
    for (const Threat *threat = scene->threats; threat < scene->threats + scene->threat_count; threat++) {
        float gap = wu_distance(place, threat->position) - threat->reach;
        danger += threat->weight * (gap < 0 ? 1 - gap : 1 / ((1 + gap) * (1 + gap) * (1 + gap)));
    }
    return danger;
}

/* From 1 in the middle of a boss's charge to 0 beside it. */
static float depth_in_charge(WuContext *cx, WuVec3 place) {
    WuEntity boss = wu_shared(cx, Round)->boss;
    const Enemy *enemy = living_enemy(cx, boss);
    if (!enemy || wu_in_state(wu_as(cx, boss), CHASE)) return 0;
    WuVec3 local = wu_rotate(wu_subtract(place, wu_position(cx, boss)), -wu_yaw(cx, boss));
    return local.z > 0 ? wu_max(1 - fabsf(local.x) / (breed_of(cx, enemy)->stats.reach + 1), 0) : 0;
}

static float cost_of(WuContext *cx, const Scene *scene, WuVec3 way) {
    float stride = tuning(cx)->player_speed * FORESIGHT, radius = tuning(cx)->player_radius;
    WuVec3 halfway = wu_along(scene->here, way, stride / 2), place = wu_along(scene->here, way, stride);
    float from_middle = wu_length(place) / wu_shared(cx, Round)->floor * 2;
    float cost = danger_at(scene, place) + danger_at(scene, halfway) / 2 - LURE_GAIN * wu_dot(way, scene->lure);
    if (!wu_is_free(cx, halfway, radius * 0.9f)) cost += BLOCKED_COST;
    if (!wu_is_free(cx, wu_along(place, way, stride), radius)) cost += DEAD_END_COST;
    cost += CHARGE_COST * depth_in_charge(cx, place);
    return cost + EDGE_COST * from_middle * from_middle * from_middle;
}

WuVec2 choose_step(WuContext *cx, WuVec2 present) {
    Scene scene = {.here = player_position(cx)};
    notice_threats(cx, &scene);
    notice_lures(cx, &scene);
    if (together(cx)) notice_friends(cx, &scene);
    WuVec3 going = wu_camera_relative(cx, present);
    WuVec2 best = {0, 0};
    float least = cost_of(cx, &scene, wu_vec3(0, 0, 0));
    for (int i = 0; i < WAYS; i++) {
        float angle = 2 * WU_PI * (float)i / WAYS;
        WuVec2 stick = {wu_sin(angle), wu_cos(angle)};
        WuVec3 way = stay_together(cx, wu_camera_relative(cx, stick));
        float cost = cost_of(cx, &scene, way) + TURN_COST * (1 - wu_dot(way, going));
        if (cost < least) best = stick;
        least = wu_min(least, cost);
    }
    return best;
}
