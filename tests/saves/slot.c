#include "quest.h"
#include "support/loader.h"
#include "support/scratch.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <windup/slot.h>

static WuSlot *slot;
static char path[512];

static void launch_with(WuLoader loader) {
    open_world_with((WuWorldDefinition){.procedures = &flow, .loader = loader});
    slot = wu_slot_open(world, &schema, path);
    wu_settle(world);
    notes[0] = 0;
}

static void quit(void) {
    wu_slot_close(slot);
    close_world();
    logged[0] = 0;
}

static void relaunch(void) {
    quit();
    launch_with((WuLoader){0});
}

static void set_up(void) {
    open_scratch();
    snprintf(path, sizeof path, "%s", in_scratch("save.json"));
    launch_with((WuLoader){0});
}

static void tear_down(void) {
    quit();
    close_scratch();
}

TestSuite(saves, .init = set_up, .fini = tear_down);

static void ask(void (*request)(WuContext *)) {
    request(root);
    wu_slot_serve(slot);
    wu_settle(world);
}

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
    expect_notes("renight@130 refighting@130 restored");
    cr_assert_eq(wu_dice(root)->state, dice.state);
    expect_the_saved_game();
}

Test(saves, loading_during_a_round_replaces_it) {
    play_and_save();
    step(500);
    ask(wu_ask_load);
    expect_the_saved_game();
}

Test(saves, todays_format_is_kept_as_a_fixture) {
    put_text("save.json", contents_of(SOURCE_DIR "/tests/saves/version-1.json", NULL));
    relaunch();
    ask(wu_ask_load);
    expect_the_saved_game();
}

Test(saves, loading_waits_for_the_assets_and_a_missing_one_changes_nothing) {
    play_and_save();
    quit();
    launch_with(slow_loader());
    ask(wu_ask_load);
    fail_loading("hero");
    wu_slot_serve(slot);
    wu_settle(world);
    expect_notes("ask:hero unrestored");
    cr_assert(wu_in_state(wu_procedures(root), TITLE) && wu_slot_status(root) == WU_SLOT_FULL);
    ask(wu_ask_load);
    step(3);
    finish_loading("hero");
    wu_slot_serve(slot);
    cr_assert_eq(hero()->hp, 37);
}

/* Rewrites the file as an older or newer game would have written it. */
static void edit(const char *before, const char *after) {
    char edited[4096];
    const char *text = contents_of(path, NULL), *at = strstr(text, before);
    cr_assert_not_null(at, "%s isn't in %s", before, text);
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - text), text, after, at + strlen(before));
    put_text("save.json", edited);
}

Test(saves, it_opens_after_a_field_was_added_and_another_removed) {
    play_and_save();
    edit("\"hp\":37", "\"mana\":12");
    edit("\"gold\":250", "\"gold\":250.4");
    edit("\"stamina\":[", "\"stamina\":[7,8,");
    relaunch();
    ask(wu_ask_load);
    cr_assert_eq(hero()->hp, 100, "a new field keeps what the show hook gave it");
    cr_assert(hero()->brave && hero()->stamina[1] == 8 && wu_shared(root, Quest)->gold == 250);
    cr_assert_eq(logged_lines, 0);
}

Test(saves, it_opens_after_a_kind_a_state_and_a_status_were_removed) {
    play_and_save();
    edit("\"kind\":\"Pet\"", "\"kind\":\"Dragon\"");
    edit("\"fighting\"", "\"dancing\"");
    edit("\"blessed\"", "\"cursed\"");
    relaunch();
    ask(wu_ask_load);
    cr_assert(hero()->hp == 37 && wu_is_null(hero()->pet) && !wu_has(root, hero_handle(), NULL));
    cr_assert_str_eq(wu_state_name(wu_as(root, hero_handle())), "walking");
}

Test(saves, a_file_cut_at_any_length_is_set_aside_with_a_message) {
    play_and_save();
    char *whole = strdup(wu_slot_text(slot));
    remove(in_scratch("save.json.backup"));
    for (size_t length = 0; length < strlen(whole); length += 7) {
        put_bytes("save.json", whole, length);
        relaunch();
        cr_assert_eq(wu_slot_status(root), WU_SLOT_DAMAGED, "at %zu", length);
        expect_logged("set aside as save.json.damaged-1");
        size_t kept;
        cr_assert(contents_of(in_scratch("save.json.damaged-1"), &kept) && kept == length);
        remove(in_scratch("save.json.damaged-1"));
    }
    free(whole);
    ask(wu_ask_load);
    expect_notes("unrestored");
}

Test(saves, the_backup_stands_in_for_a_damaged_file) {
    play_and_save();
    edit("\"entities\":[", "\"entities\":[3,");
    relaunch();
    expect_logged("entities[0]: expected an object");
    ask(wu_ask_load);
    expect_the_saved_game();
}

Test(saves, one_from_a_later_release_is_neither_replaced_nor_discarded) {
    play_and_save();
    edit("\"version\":1", "\"version\":2");
    relaunch();
    expect_logged("from a later release");
    go(ROUND);
    ask(wu_ask_save);
    ask(wu_ask_discard);
    expect_notes("unsaved");
    expect_within(contents_of(path, NULL), "\"version\":2");
}

Test(saves, a_full_disk_keeps_the_last_good_save) {
    play_and_save();
    hero()->hp = 1;
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, before.rlim_max});
    ask(wu_ask_save);
    setrlimit(RLIMIT_FSIZE, &before);
    expect_notes("unsaved");
    expect_logged("could not save");
    relaunch();
    ask(wu_ask_load);
    expect_the_saved_game();
}

Test(saves, a_process_killed_while_it_saves_leaves_a_whole_save) {
    play_and_save();
    for (int round = 0; round < 12; round++) {
        pid_t child = fork();
        if (child == 0)
            for (;;) ask(wu_ask_save);
        usleep((useconds_t)(2000 + round * 700));
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        relaunch();
        ask(wu_ask_load);
        cr_assert(hero()->hp == 37 && logged[0] == 0, "%s", logged);
    }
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

static const WuSaveSchema everything = {WU_SAVED_KINDS(Sword), WU_SAVED_DATA(Quest)};

Test(saves, a_whole_world_without_procedures_is_saved_in_memory) {

    quit();
    open_world();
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

Test(saves, what_lies_outside_the_save_keeps_its_age_when_the_clock_jumps) {
    play_and_save();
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
