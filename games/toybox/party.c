#include "party.h"

#include "player.h"

#define START_GAP 2.0f
#define BADGE_STEP 0.015f /* Or two that overlap would flicker. */
#define DYE 0.3f

WU_DEFINE_DATA(Party,
               WU_FIELDS(Party, welcome, WU_ENUM(who, character_ids), children, WU_STRUCT(builds, Build)));

/* NULL unless that player has a place in one. */
static Party *party_of(WuContext *cx, int player) {
    return player >= 1 && player <= MAX_CHILDREN ? wu_find_shared(cx, Party) : NULL;
}

WuEntity child_of(WuContext *cx, int player) {
    const Party *party = party_of(cx, player);
    return party ? party->children[player - 1] : wu_shared(cx, Round)->player;
}

Build *own_build(WuContext *cx) {
    int player = wu_player(cx);
    Party *party = party_of(cx, player);
    return party ? &party->builds[player - 1] : wu_shared(cx, Build);
}

int next_player(WuContext *cx, int after) {
    if (!together(cx)) return after < 0 ? 0 : -1;
    for (int player = after < 0 ? 1 : after + 1; player <= MAX_CHILDREN; player++)
        if (!wu_is_null(child_of(cx, player))) return player;
    return -1;
}

int child_count(WuContext *cx) {
    int count = 0;
    EACH_PLAYER(player, cx) count++;
    return count;
}

bool is_awake(WuContext *cx, WuEntity child) {
    const Player *player = wu_get(cx, Player, child);
    return player && player->hp > 0;
}

WuEntity nearest_child(WuContext *cx, WuEntity to) {
    const Round *round = wu_shared(cx, Round);
    if (!round->together) return round->player;
    WuEntity nearest = child_of(cx, next_player(cx, -1));
    float least = INFINITY;
    EACH_PLAYER(player, cx) {
        WuEntity child = child_of(cx, player);
        float distance = is_awake(cx, child) ? wu_distance_between(cx, to, child) : INFINITY;
        if (distance < least) nearest = child;
        least = wu_min(least, distance);
    }
    return nearest;
}

WuVec3 party_middle(WuContext *cx) {
    WuVec3 sum = {0, 0, 0};
    EACH_PLAYER(player, cx) sum = wu_add(sum, wu_position(cx, child_of(cx, player)));
    return wu_times(sum, 1 / wu_max(1, (float)child_count(cx)));
}

void claim(WuContext *cx, WuEntity entity) {
    if (wu_player(cx)) wu_set_player(wu_as(cx, entity), wu_player(cx));
}

void claim_status(WuContext *cx, WuScope status) {
    if (wu_player(cx)) wu_set_player(wu_in(cx, status), wu_player(cx));
}

void show_party(WuContext *cx) {
    Party *party = wu_shared(cx, Party);
    const ModeRules *mode = mode_rules(cx);
    float x = -START_GAP * (float)(wu_player_count(cx) - 1) / 2;
    wu_close_joining(cx);
    for (int player = 1; player <= MAX_CHILDREN; player++) {
        if (!wu_player_joined(cx, player)) continue;
        party->children[player - 1] =
            show_child(wu_as_player(cx, player), party->who[player - 1], wu_vec3(x, 0, 0));
        wu_join_group(cx, party->children[player - 1]);
        x += START_GAP;
    }
    wu_follow(cx, .group_margin = party_rules(cx)->camera_margin,
              .offset = {0, mode->camera_up, mode->camera_back}, .ease = tuning(cx)->camera_ease,
              .glide = true);
}

WuVec3 stay_together(WuContext *cx, WuVec3 velocity) {
    if (!together(cx)) return velocity;
    const PartyRules *rules = party_rules(cx);
    EACH_PLAYER(player, cx) {
        WuVec3 away = wu_subtract(player_position(cx), wu_position(cx, child_of(cx, player)));
        if (fabsf(away.x) >= rules->stray_across && away.x * velocity.x > 0) velocity.x = 0;
        if (fabsf(away.z) >= rules->stray_along && away.z * velocity.z > 0) velocity.z = 0;
    }
    return velocity;
}

void wear_color(WuContext *cx) {
    WuColor dye = player_color(wu_player(cx));
    WuEntity badge = wu_show(cx, WuScenery, {0}, .asset = "effects/badge", .parent = cx->self,
                             .owner = wu_scope(cx), .position = {0, BADGE_STEP * (float)wu_player(cx), 0});
    wu_tint(wu_as(cx, badge), dye);
    dye.a = DYE;
    wu_tint(cx, dye);
}
