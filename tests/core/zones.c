#include "support/space.h"

TestSuite(zones, .init = open_world, .fini = close_world);

static WuEntity named[3];
static WuZone rooms[2];

static char name_of(WuEntity entity) {
    for (size_t i = 0; i < WU_COUNT(named); i++)
        if (wu_same(named[i], entity)) return (char)('a' + i);
    return '?';
}

static void note_enter(WuContext *cx, const WuZoneEntered *event) {
    note("+%c%d", name_of(event->entity), event->zone.index == rooms[1].index);
}
static void note_leave(WuContext *cx, const WuZoneLeft *event) {
    note("-%c%d", name_of(event->entity), event->zone.index == rooms[1].index);
}

static void listen(WuContext *cx) {
    wu_listen(cx, WuZoneEntered, note_enter);
    wu_listen(cx, WuZoneLeft, note_leave);
}

Test(zones, a_body_is_in_a_zone_while_any_of_it_is) {
    listen(root);
    rooms[0] = wu_zone(root, .position = {0, 2, 0}, .size = {4, 1, 2}, .yaw = WU_DEGREES(90), .layers = 1);
    named[0] = thing_at(1.6f, 2, 0), named[1] = thing_at(0, 2, 0);
    wu_body(root, named[0], .radius = 0.5f, .ghost = true);
    wu_body(root, named[1], .radius = 0.5f, .ghost = true, .layers = 2);
    const struct {
        WuVec3 at;
        const char *told;
    } moves[] = {{{1.6f, 2, 0}, ""},    {{1.4f, 2, 0}, "+a0"}, {{0, 1.1f, 2.4f}, ""},
                 {{0, 0.9f, 0}, "-a0"}, {{0, 2.9f, 0}, "+a0"}, {{0, 3, 0}, "-a0"}};
    for (size_t i = 0; i < WU_COUNT(moves); i++) {
        wu_teleport(root, named[0], moves[i].at);
        step(2);
        expect_notes(moves[i].told);
    }
}

Test(zones, leaves_come_before_enters) {
    listen(root);
    rooms[0] = wu_zone(root, .radius = 2);
    rooms[1] = wu_zone(root, .position = {10, 0, 0}, .radius = 2);
    named[0] = body_at(10, 0, 0.5f), named[1] = body_at(0, 0, 0.5f);
    step(1);
    expect_notes("+b0 +a1");
    cr_assert(wu_in_zone(root, rooms[1], named[0]) && !wu_in_zone(root, rooms[0], named[0]));
    wu_teleport(root, named[0], wu_vec3(1, 0, 1));
    step(1);
    expect_notes("-a1 +a0");
    for (WuFound found = wu_find_in_zone(root, rooms[0]); wu_next_found(&found);)
        note("%c", name_of(found.entity));
    expect_notes("b a");
}

Test(zones, every_way_of_going_is_one_leave) {
    listen(root);
    WuScope scope = wu_scope_open(root);
    rooms[0] = wu_zone(wu_in(root, scope), .radius = 9);
    for (int i = 0; i < 3; i++) named[i] = body_at(2 * (float)i, 0, 0.5f);
    step(1);
    expect_notes("+a0 +b0 +c0");
    wu_hide(root, named[0]);
    wu_remove_body(root, named[1]);
    wu_settle(world);
    WuEntity heir = body_at(0, 0, 0.5f);
    cr_assert_eq(heir.index, named[0].index);
    step(1);
    expect_notes("-a0 -b0 +?0");
    wu_scope_end(root, scope);
    cr_assert_not(wu_zone_end(root, rooms[0]));
    step(3);
    expect_notes("-?0 -c0");
}

Test(zones, events_go_to_the_owner_the_body_or_all) {
    WuEntity owner = thing_at(0, 0, 0), bystander = thing_at(0, 0, 0);
    named[0] = body_at(0, 0, 0.5f);
    const WuEntity hearers[] = {owner, named[0], bystander};
    for (WuTell tells = WU_TELL_OWNER; tells <= WU_TELL_ALL; tells++) {
        for (int i = 0; i < 3; i++) {
            WuScope scope = wu_scope_open(wu_as(root, hearers[i]));
            listen(wu_in(root, scope));
            rooms[0] = wu_zone(wu_as(root, owner), .radius = 1, .tells = tells);
            step(1);
            wu_zone_end(root, rooms[0]);
            step(1);
            expect_notes(tells == WU_TELL_ALL || (int)tells == i ? "+a0 -a0" : "");
            wu_scope_end(root, scope);
        }
    }
}

Test(zones, a_zone_follows_its_entity_and_tells_the_body_when_that_goes) {
    WuEntity healer = body_at(0, 0, 0.5f);
    named[0] = body_at(5, 3, 0.5f);
    listen(wu_as(root, named[0]));
    rooms[0] = wu_zone(wu_as(root, healer), .follows = healer, .position = {0, 0, 3}, .radius = 1,
                       .tells = WU_TELL_BODY);
    wu_set_position(root, healer, wu_vec3(5, 0, 0));
    step(1);
    expect_notes("+a0");
    wu_hide(root, healer);
    step(1);
    expect_notes("-a0");
}

Test(zones, nothing_is_too_fast_for_a_thin_zone_but_a_teleport_skips_it) {
    listen(root);
    wu_floor(root, .bottomless = true);
    rooms[0] = wu_zone(root, .position = {0, -500, 0}, .size = {50, 0.01f, 50});
    rooms[1] = wu_zone(root, .position = {100, 0, 0}, .size = {0.01f, 0, 50});
    named[0] = body_at(0, 0, 0.1f), named[1] = thing_at(0, 0, 0), named[2] = thing_at(99, 0, 0);
    wu_body(root, named[1], .radius = 0.01f, .ghost = true);
    wu_body(root, named[2], .radius = 0.01f, .ghost = true);
    wu_set_velocity(root, named[1], wu_vec3(900, 0, 0));
    step(5);
    wu_teleport(root, named[2], wu_vec3(101, 0, 0));
    step(700);
    expect_notes("+b1 -b1 +a0 -a0");
}

static int balance[16][64], enters;
static WuZone zones[16];
static WuEntity crowd[64];

static int *balance_of(WuZone zone, WuEntity entity) { return &balance[zone.index % 16][entity.index % 64]; }
static void count_enter(WuContext *cx, const WuZoneEntered *event) {
    cr_assert_eq(++*balance_of(event->zone, event->entity), 1);
    enters++;
}
static void count_leave(WuContext *cx, const WuZoneLeft *event) {
    cr_assert_eq(--*balance_of(event->zone, event->entity), 0);
}

Test(zones, enters_and_leaves_alternate_through_any_churn) {
    wu_listen(root, WuZoneEntered, count_enter);
    wu_listen(root, WuZoneLeft, count_leave);
    WuRandom *dice = wu_dice(root);
    for (int tick = 0; tick < 1500; tick++) {
        WuEntity *body = &crowd[wu_random_below(dice, 40)];
        WuVec3 at = {wu_random_between(dice, -9, 9), 0, wu_random_between(dice, -9, 9)};
        if (tick % 3 == 0) wu_hide(root, *body), wu_settle(world), *body = body_at(at.x, at.z, 0.4f);
        wu_set_velocity(root, *body, wu_vec3(at.z, 0, -at.x));
        WuZone *zone = &zones[wu_random_below(dice, 10)];
        if (tick % 7 == 0)
            wu_zone_end(root, *zone),
                *zone = wu_zone(root, .position = at, .radius = 4, .follows = crowd[tick % 64]);
        step(1);
    }
    for (int i = 0; i < 10; i++) wu_zone_end(root, zones[i]);
    step(1);
    cr_assert_gt(enters, 500);
    for (int i = 0; i < 16 * 64; i++) cr_assert_eq(balance[i / 64][i % 64], 0);
}

Test(zones, a_bad_zone_is_refused) {
    cr_assert(wu_is_null(wu_zone(root, .radius = NAN)));
    cr_assert(wu_is_null(wu_zone(root, .radius = 1, .tells = (WuTell)7)));
    cr_assert(wu_is_null(wu_zone(root, .size = {1, 1, 0})));
    expect_logged("a zone needs a radius, or a width and a depth");
    cr_assert_eq(wu_find_in_zone(root, (WuZone){0}).count, 0);
}
