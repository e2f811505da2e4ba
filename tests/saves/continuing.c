#include "playing.h"
#include "quest.h"
#include "support/loader.h"
#include <stdio.h>

static void set_up(void) { launch((WuWorldDefinition){.procedures = &flow}, &schema); }

TestSuite(saves, .init = set_up, .fini = quit_for_good);

static void go(int state) {
    wu_fire(root, Go, {state});
    wu_settle(world);
}

static WuEntity hero_handle(void) { return wu_shared(root, Quest)->hero; }
static Hero *hero(void) { return wu_get(root, Hero, hero_handle()); }

/* Ends at tick 130, half a second into a fight of two seconds and a blessing of one. */
static void play_and_save(void) {
    go(ROUND);
    step(100);
    go(NIGHT);
    wu_goto(wu_as(root, hero_handle()), FIGHTING);
    wu_goto(wu_as(root, hero()->pet), 1);
    wu_apply_amount(root, hero_handle(), &blessed, 1, 2.5f);
    wu_set_position(root, hero_handle(), wu_vec3(3, 0, -4));
    *hero() = (Hero){37, {0.1f, INFINITY}, {1, 2, 3}, hero()->pet, hero()->sword, UINT64_MAX, true};
    wu_shared(root, Quest)->gold = 250;
    strcpy(wu_shared(root, Quest)->name, "용사 %s");
    step(30);
    notes[0] = 0;
    ask(wu_ask_save);
    expect_notes("saved");
}

static void expect_the_saved_game(void) {
    const Quest *quest = wu_shared(root, Quest);
    cr_assert(quest->gold == 250 && quest->heroes_shown == 1 && strcmp(quest->name, "용사 %s") == 0);
    cr_assert(hero()->hp == 37 && hero()->stamina[0] == 0.1f && isinf(hero()->stamina[1]));
    cr_assert(hero()->home.z == 3 && hero()->seed == UINT64_MAX && hero()->brave);
    cr_assert(wu_same(wu_get(root, Pet, hero()->pet)->master, quest->hero));
    cr_assert(wu_same(wu_parent(root, hero()->pet), quest->hero));
    cr_assert_str_eq(wu_state_name(wu_as(root, hero()->pet)), "fetch");
    cr_assert_eq(wu_get(root, Sword, hero()->sword)->edge, 5);
    cr_assert_lt(wu_distance(wu_position(root, hero()->pet), wu_vec3(4, 0, -4)), 1e-5);
    cr_assert_eq(wu_group_count(root, NULL), 3);
    notes[0] = 0;
    step(100);
    expect_notes("unblessed@160:2.5 asleep@220");
    go(TITLE);
    cr_assert_eq(wu_group_count(root, NULL), 0);
    expect_no_errors();
}

Test(saves, a_game_continues_in_a_new_process_with_its_fields_handles_states_and_clocks) {
    cr_assert_eq(wu_slot_status(root), WU_SLOT_EMPTY);
    play_and_save();
    WuRandom dice = *wu_dice(root);
    relaunch();
    cr_assert_eq(wu_slot_status(root), WU_SLOT_FULL);
    step(7);
    ask(wu_ask_load);
    expect_notes("restored");
    cr_assert_eq(wu_dice(root)->state, dice.state);
    expect_the_saved_game();
}

Test(saves, loading_during_a_round_replaces_it) {
    play_and_save();
    step(500);
    ask(wu_ask_load);
    expect_the_saved_game();
}

static void load_fixture(const char *file) {
    put_text("save.json", contents_of(file, NULL));
    relaunch();
    ask(wu_ask_load);
}

Test(saves, version_1_opens_whole_by_running_hooks) {
    load_fixture(SOURCE_DIR "/tests/saves/version-1.json");
    expect_notes("renight@130 refighting@130 restored");
    expect_the_saved_game();
}

Test(saves, version_2_opens_whole_with_no_hook) {
    load_fixture(SOURCE_DIR "/tests/saves/version-2.json");
    expect_notes("restored");
    expect_the_saved_game();
}

Test(saves, a_game_that_came_from_version_1_is_saved_exactly) {
    load_fixture(SOURCE_DIR "/tests/saves/version-1.json");
    save_and_continue();
    expect_the_saved_game();
}

static void load_version_1_with(const char *before, const char *after) {
    char edited[4096];
    const char *text = contents_of(SOURCE_DIR "/tests/saves/version-1.json", NULL), *at = strstr(text, before);
    cr_assert_not_null(at, "%s isn't in %s", before, text);
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - text), text, after, at + strlen(before));
    load_fixture(put_text("edited.json", edited));
}

Test(saves, version_1_opens_after_a_field_a_kind_a_state_or_a_status_has_changed) {
    load_version_1_with("\"hp\":37", "\"mana\":12");
    cr_assert(hero()->hp == 100 && hero()->brave, "a new field keeps what the show hook gave it");
    expect_logged("Hero has no field \"mana\"");
    load_version_1_with("\"stamina\":[", "\"stamina\":[7,8,");
    cr_assert_eq(hero()->stamina[1], 8);
    load_version_1_with("\"kind\":\"Pet\"", "\"kind\":\"Dragon\"");
    cr_assert(hero()->hp == 37 && wu_is_null(hero()->pet));
    expect_logged("\"Dragon\"");
    load_version_1_with("\"fighting\"", "\"dancing\"");
    cr_assert_str_eq(wu_state_name(wu_as(root, hero_handle())), "walking");
    expect_logged("\"dancing\"");
    load_version_1_with("\"blessed\"", "\"cursed\"");
    cr_assert_not(wu_has(root, hero_handle(), NULL));
    expect_logged("\"cursed\"");
}

Test(saves, declared_renames_reach_version_1) {
    static WuSaveSchema renaming;
    static const WuRename renames[] = {
        {"Hero.life", "hp"}, {"Dragon", "Pet"}, {"Hero.dancing", "fighting"}, {0}};
    renaming = schema;
    renaming.renames = renames;
    launch((WuWorldDefinition){.procedures = &flow}, &renaming);
    load_version_1_with("\"hp\":37", "\"life\":37");
    expect_the_saved_game();
    load_version_1_with("\"kind\":\"Pet\"", "\"kind\":\"Dragon\"");
    expect_the_saved_game();
    load_version_1_with("\"fighting\"", "\"dancing\"");
    expect_the_saved_game();
}

Test(saves, loading_waits_for_the_assets) {
    play_and_save();
    launch((WuWorldDefinition){.procedures = &flow, .loader = slow_loader()}, &schema);
    ask(wu_ask_load);
    step(3);
    serve();
    expect_notes("ask:hero");
    cr_assert(wu_in_state(wu_procedures(root), TITLE));
    finish_loading("hero");
    serve();
    expect_the_saved_game();
}

Test(saves, hard_42_a_missing_prefab_costs_its_picture_and_not_the_save) {
    play_and_save();
    launch((WuWorldDefinition){.procedures = &flow, .loader = slow_loader()}, &schema);
    ask(wu_ask_load);
    fail_loading("hero");
    serve();
    cr_assert(hero()->hp == 37 && wu_group_count(root, NULL) == 3);
    expect_logged("passed over in the save");
    expect_within(wu_passed_over(root, 0), "\"hero\"");
}

Test(saves, settings_are_the_players_and_outlast_a_load) {
    wu_set_setting(root, "best", 10);
    play_and_save();
    wu_set_setting(root, "best", 99);
    ask(wu_ask_load);
    cr_assert_eq(wu_setting(root, "best", 0), 99);
}

WU_DECLARE_DATA(Session, {
    int rounds;
    WuEntity early, late;
});
WU_DEFINE_DATA(Session, WU_FIELDS(Session, rounds, early, late));

Test(saves, data_from_outside_the_procedure_stays_and_never_names_a_stranger) {
    wu_share(root, Session, {.rounds = 1});
    wu_shared(root, Session)->early = wu_show(root, Sword, {77});
    play_and_save();
    wu_hide(root, hero()->pet);
    step(1);
    wu_shared(root, Session)->late = wu_show(root, Sword, {78});
    wu_shared(root, Session)->rounds = 2;
    ask(wu_ask_load);
    const Session *session = wu_shared(root, Session);
    cr_assert(session->rounds == 2 && wu_get(root, Sword, session->early)->edge == 77 &&
              wu_is_null(session->late));
}

Test(saves, discarding_removes_the_files_and_saving_needs_the_round) {
    play_and_save();
    go(TITLE);
    notes[0] = 0;
    ask(wu_ask_save);
    expect_notes("unsaved");
    expect_logged("nothing to save outside \"round\"");
    ask(wu_ask_discard);
    relaunch();
    cr_assert_eq(wu_slot_status(root), WU_SLOT_EMPTY);
}

Test(saves, a_whole_world_without_procedures_is_saved_in_memory) {
    launch((WuWorldDefinition){0}, NULL);
    wu_slot_close(slot);
    slot = wu_slot_open(world, &everything, NULL);
    wu_share(root, Quest, {.gold = 5});
    wu_shared(root, Quest)->hero = wu_show(root, Sword, {9});
    ask(wu_ask_save);
    wu_shared(root, Quest)->gold = 0;
    wu_show(root, Sword, {1});
    ask(wu_ask_load);
    cr_assert(wu_count(root, Sword) == 1 && wu_shared(root, Quest)->gold == 5);
    cr_assert_eq(wu_get(root, Sword, hero_handle())->edge, 9);
    WuProblem problem;
    cr_assert_not(wu_slot_set_text(slot, "{}", &problem));
    expect_within(problem.text, "this is not a save");
}

static bool always(WuContext *cx) { return true; }
static const WuState moon_states[] = {{"rising"}, {"setting"}};
static const WuTransition moon_rows[] = {{"rising", "setting", .after = 10, WU_WHEN(always)}};
WU_DECLARE_KIND(Moon, WU_NO_DATA);
WU_DEFINE_KIND(Moon, WU_STATES(moon_states), WU_TRANSITIONS(moon_rows));

Test(saves, what_lies_outside_a_version_1_save_keeps_its_age_when_the_clock_jumps) {
    load_fixture(SOURCE_DIR "/tests/saves/version-1.json");
    step(200);
    WuEntity moon = wu_show(root, Moon, {0}, .asset = "moon");
    step(180);
    ask(wu_ask_load);
    cr_assert_eq(wu_now(root), 130);
    step(60);
    cr_assert_str_eq(wu_state_name(wu_as(root, moon)), "rising");
    cr_assert_float_eq(wu_time_in_state(wu_as(root, moon)), 4, 0.001);
    WuDrawable drawn[4];
    uint32_t place = wu_draw_list(world, &(WuView){.blend = 1}, drawn, WU_COUNT(drawn)) - 1;
    while (!wu_same(drawn[place].entity, moon)) place--;
    cr_assert_float_eq(drawn[place].age, 4, 0.001);
}

Test(saves, effects_from_before_a_load_do_not_come_round_again) {
    play_and_save();
    step(100);
    wu_beam(root, .to = {1, 0, 0});
    wu_float_text(root, .number = 5);
    step(100);
    ask(wu_ask_load);
    step(101);
    cr_assert_eq(wu_beam_list(world, &(WuView){.blend = 1}, NULL, 0), 0);
    cr_assert_eq(wu_ui_list(world, 1).count, 0);
}
