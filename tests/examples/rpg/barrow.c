#include "play.h"
#include "rpg.h"

static WuScope scene(void) { return wu_shared(root, Valley)->scene; }
static Hero *me(void) { return wu_get(root, Hero, hero()); }
static const char *state_of(WuEntity entity) { return wu_state_name(wu_as(root, entity)); }
static WuEntity thing(const char *name) { return wu_scene_find(root, scene(), name); }

static void put_hero(float x, float y, float z) {
    wu_teleport(root, hero(), wu_vec3(x, y, z));
    play(2);
}

static void walk_into(const char *key, const char *address) {
    hold(key);
    for (int i = 0; i < 300 && strcmp(wu_scene_address(root, scene()), address) != 0; i++) play(1);
    let_go(key);
    cr_assert_str_eq(wu_scene_address(root, scene()), address);
    play(30);
}

static void go_in(void) {
    put_hero(0, 0, -35);
    walk_into("W", BARROW);
}

static void go_out(void) {
    put_hero(0, 0, 1);
    walk_into("S", VILLAGE);
}

static void begin(void) {
    begin_play(NULL, NULL);
    play(20);
    go_in();
}

TestSuite(barrow, .init = begin, .fini = end_play);

/* The rat nearest to a place, alone in the barrow. */
static WuEntity only_rat(float x, float y, float z) {
    WuEntity rat = wu_nearest(root, .center = {x, y, z}, .radius = 6, .layers = MONSTERS);
    for (WuWalk walk = wu_walk(root, Rat); wu_next(&walk);)
        if (!wu_same(walk.entity, rat)) wu_hide(root, walk.entity);
    cr_assert_not_null(wu_get(root, Rat, rat));
    return rat;
}

static void play_until_rat(WuEntity rat, const char *wanted, int most) {
    for (int i = 0; i < most && strcmp(state_of(rat), wanted) != 0; i++) play(1);
    cr_assert_str_eq(state_of(rat), wanted);
}

static void put_hero_by(WuEntity rat, float ahead) {
    WuVec3 at = wu_along(wu_position(root, rat), wu_forward(root, rat), ahead);
    put_hero(at.x, at.y, at.z);
}

Test(barrow, a_guard_sees_ahead_and_not_behind) {
    WuEntity guard = only_rat(-7.5f, 0, -10);
    put_hero_by(guard, -2);
    play(20);
    cr_assert_str_eq(state_of(guard), "patrol");
    put_hero_by(guard, 3);
    cr_assert_str_eq(state_of(guard), "startle");
}

Test(barrow, a_sleeper_hears_a_runner_and_not_a_walker) {
    WuEntity guard = only_rat(14, 0, -7.6f);
    put_hero(11, 0, -4.5f);
    hold("D");
    play(40);
    cr_assert_str_eq(state_of(guard), "sleep");
    hold("Left Shift");
    play(20);
    cr_assert_str_neq(state_of(guard), "sleep");
}

Test(barrow, a_blow_that_it_did_not_see_coming_fells_a_guard) {
    WuEntity guard = only_rat(14, 0, -7.6f);
    put_hero_by(guard, 1.5f);
    tap("MouseLeft");
    play_until_rat(guard, "die", 15);
}

Test(barrow, a_lunge_hurts_once_and_one_that_is_cut_short_does_not) {
    WuEntity guard = only_rat(-7.5f, 0, -10);
    put_hero_by(guard, 2);
    play_until_rat(guard, "lunge", 60);
    WuVec3 from = wu_position(root, guard);
    play_until_rat(guard, "chase", 90);
    cr_assert_eq(me()->hp, 88);
    cr_assert_gt(wu_distance(from, wu_position(root, guard)), 0.8f);
    play_until_rat(guard, "lunge", 60);
    play(30);
    wu_send(root, guard, Hit, {30});
    play(40);
    cr_assert_eq(me()->hp, 88);
}

Test(barrow, a_guard_follows_the_hero_up_the_stairs_and_gives_up_on_one_that_it_has_lost) {
    WuEntity guard = only_rat(-7.5f, 0, -10);
    put_hero_by(guard, 2);
    wu_teleport(root, guard, wu_vec3(-12, 0, -6));
    put_hero(-12, 0, -9.5f);
    hold("W");
    play(240);
    let_go("W");
    play(150);
    expect_near(place().y, 3.6f, 0.05f);
    expect_near(wu_position(root, guard).y, 3.6f, 0.05f);
    put_hero(0, 0, 0);
    play_until_rat(guard, "search", 300);
    play_until_rat(guard, "patrol", 400);
}

Test(barrow, the_archer_keeps_to_the_gallerys_edge) {
    WuEntity archer = only_rat(-3, 3.6f, -19);
    for (int i = 0; i < 10; i++) {
        play(100);
        cr_assert_lt(wu_distance(wu_position(root, archer), wu_vec3(0, 3.6f, -18.55f)), 4.1f);
    }
}

static WuEntity await_arrow(void) {
    put_hero(0, 0, -13.5f);
    wu_fire(root, Noise, {place(), 20});
    for (int i = 0; i < 300 && !wu_count(root, Arrow); i++) play(1);
    WuWalk walk = wu_walk(root, Arrow);
    cr_assert(wu_next(&walk));
    return walk.entity;
}

Test(barrow, the_archer_shoots_down_from_its_bow_and_its_arrows_fly_point_first) {
    WuEntity archer = only_rat(-3, 3.6f, -19), arrow = await_arrow();
    cr_assert_lt(wu_distance(wu_position(root, arrow), wu_part_position(root, archer, "bow")), 0.1f);
    for (play(1); wu_alive(root, arrow); play(1))
        cr_assert_gt(wu_dot(wu_pointing(root, arrow), wu_normalize(wu_velocity(root, arrow))), 0.999f);
    cr_assert_eq(me()->hp, 88);
}

Test(barrow, a_swing_sends_an_arrow_back) {
    WuEntity archer = only_rat(-3, 3.6f, -19), arrow = await_arrow();
    while (wu_distance(wu_position(root, arrow), place()) > 3.8f && wu_alive(root, arrow)) play(1);
    tap("MouseLeft");
    play(45);
    cr_assert_eq(me()->hp, 100);
    cr_assert_lt(wu_get(root, Rat, archer)->hp, 35);
}

Test(barrow, spikes_hurt_once_each_time_that_they_rise_and_a_bun_heals) {
    only_rat(0, 0, -29);
    put_hero(-12, 0, -8);
    play(156 * 2);
    cr_assert_eq(me()->hp, 70);
    put_hero(-6.4f, 0, -15.6f);
    tap("MouseLeft");
    play(30);
    hold("W");
    play(30);
    cr_assert_eq(me()->hp, 100);
}

static void try_the_door(void) {
    put_hero(0, 0, -16.5f);
    tap("F");
    hold("W");
    play(150);
    let_go("W");
}

Test(barrow, the_door_needs_the_key_and_the_upper_storey_fades_over_the_vault) {
    only_rat(0, 0, -29);
    try_the_door();
    cr_assert_gt(place().z, -18);
    put_hero(13.6f, 3.6f, -12.6f);
    cr_assert_eq(errand(root), UNLOCK_DOOR);
    try_the_door();
    cr_assert_lt(place().z, -20);
    static WuDrawable drawn[1024];
    uint32_t count = wu_draw_list(world, &(WuView){.blend = 1}, drawn, WU_COUNT(drawn));
    for (uint32_t i = 0; i < count; i++) cr_assert_lt(drawn[i].pose.position.y, 3.5f);
    put_hero(0, 0, -10);
    play(30);
    cr_assert_gt(wu_draw_list(world, &(WuView){.blend = 1}, drawn, WU_COUNT(drawn)), count + 30);
}

Test(barrow, the_plank_is_a_way_down_from_the_key_room) {
    only_rat(0, 0, -29);
    put_hero(13, 3.6f, -12);
    hold("A");
    play(110);
    let_go("A");
    play(60);
    expect_near(place().y, 0, 0);
    cr_assert_lt(place().x, 8);
}

Test(barrow, both_places_remember) {
    only_rat(0, 0, -29);
    put_hero(13.6f, 3.6f, -12.6f);
    try_the_door();
    go_out();
    WuEntity hurt = wu_nearest(root, .center = {-14, 0, -31}, .radius = 5, .layers = MONSTERS),
             dead = wu_nearest(root, .center = {-4, 0, -16}, .radius = 4, .layers = MONSTERS);
    wu_send(root, hurt, Hit, {15});
    wu_send(root, dead, Hit, {50});
    go_in();
    cr_assert_eq(wu_count(root, Rat), 1);
    cr_assert_eq(wu_count(root, Key), 0);
    cr_assert_str_eq(state_of(thing("downstairs/door")), "open");
    go_out();
    hurt = wu_nearest(root, .center = {-14, 0, -31}, .radius = 5, .layers = MONSTERS);
    cr_assert_eq(wu_get(root, Monster, hurt)->hp, 150);
    cr_assert_eq(wu_count_near(root, .radius = 100, .layers = MONSTERS), 5);
    cr_assert_eq(wu_run_figure(run, "kills"), 1);
}

Test(barrow, a_hero_who_falls_revives_at_the_entrance) {
    put_hero(-12, 3.6f, -21);
    wu_send(root, hero(), Hit, {100});
    play_until("die", 1);
    play(30);
    tap("R");
    expect_near(wu_length(place()), 0, 0);
    cr_assert_str_eq(wu_scene_address(root, scene()), BARROW);
}

Test(barrow_bot, the_bot_clears_the_barrow_and_brings_the_bell_home, .fini = end_play) {
    begin_play("--autoplay", NULL);
    uint32_t rats_left = 99;
    while (wu_run_steps(run, 30) && wu_tick(root) < 12000)
        if (level(root)->indoors) rats_left = wu_count(root, Rat);
    cr_assert_eq(wu_run_figure(run, "won"), 1);
    cr_assert_eq(rats_left, 0);
}

Test(barrow_saves, one_from_before_the_barrow_goes_on_with_its_talk, .fini = end_play) {
    begin_play("--load", SOURCE_DIR "/tests/examples/rpg/talking.save.json");
    cr_assert_null(wu_passed_over(root, 0));
    expect_state("talk");
    for (int i = 0; i < 3; i++) tap("F");
    expect_state("idle");
}

Test(barrow_saves, one_from_before_the_barrow_keeps_its_valley_until_the_hero_goes_in, .fini = end_play) {
    begin_play("--load", SOURCE_DIR "/tests/examples/rpg/fighting.save.json");
    cr_assert_null(wu_passed_over(root, 0));
    cr_assert_eq(wu_run_figure(run, "kills"), 2);
    play(60);
    cr_assert_not(wu_is_free(root, wu_vec3(-9, 0, -5.5f), 0.4f));
    cr_assert_eq(wu_count_near(root, .radius = 100, .layers = MONSTERS), 4);
    go_in();
    cr_assert_eq(wu_count(root, Monster) + wu_count(root, Villager), 0);
    go_out();
    cr_assert_eq(wu_count(root, Villager), 2);
}
