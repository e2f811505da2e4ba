/* A save from one build of a small game is loaded by builds whose code has changed. Where the change leaves the
 * past alone, the oracle is the changed build played from its start. */
#include "changed_game/changes.h"
#include "support/scratch.h"
#include "support/world.h"
#include <glob.h>
#include <stdio.h>

static char loaded[2048], played[2048];

static void run(int change, const char *verb, char *output, size_t size) {
    char command[1024];
    snprintf(command, sizeof command, "'%s/changed-game-%d' %s '%s'", BIN_DIR, change, verb,
             in_scratch("save.json"));
    FILE *pipe = popen(command, "r");
    output[fread(output, 1, size - 1, pipe)] = 0;
    cr_assert_eq(pclose(pipe), 0, "%s: %s", command, output);
    cr_assert_null(strstr(output, "error: "), "%s", output);
}

static bool old_file_is_kept(const char *text) {
    glob_t found;
    if (glob(in_scratch("save.json.old-*"), 0, NULL, &found) != 0) return false;
    bool same = strcmp(contents_of(found.gl_pathv[0], NULL), text) == 0;
    globfree(&found);
    return same;
}

/* Expects just that report, and gives what was printed after it. */
static const char *load_in(int change, const char *report) {
    run(UNCHANGED, "save", played, sizeof played);
    char *text = strdup(contents_of(in_scratch("save.json"), NULL));
    run(change, "load", loaded, sizeof loaded);
    run(change, "play", played, sizeof played);
    cr_assert(strncmp(loaded, report, strlen(report)) == 0 && !strstr(loaded + strlen(report), "passed over"),
              "%s", loaded);
    cr_assert_eq(old_file_is_kept(text), *report != 0);
    free(text);
    return loaded + strlen(report);
}

static void expect_the_unbroken_run(int change, const char *report) {
    const char *after = load_in(change, report);
    cr_assert_str_eq(after, played, "loaded:\n%s\nplayed:\n%s", after, played);
}

TestSuite(changed, .init = open_scratch, .fini = close_scratch);

Test(changed, nothing) {
    expect_the_unbroken_run(UNCHANGED, "");
    expect_within(played, "gold 111114, hp 70, wounds 1, angry, dogs 1, its own 1");
}

Test(changed, a_new_field_has_what_the_show_hook_gives_it) {
    expect_the_unbroken_run(FIELDS_ADDED_REMOVED_AND_MOVED, "passed over: Guard has no field \"spare\" now\n");
    expect_within(loaded, "armour 7");
}

Test(changed, fields_of_other_types_and_lengths) { expect_the_unbroken_run(FIELDS_RETYPED, ""); }
Test(changed, an_enum_in_another_order) { expect_the_unbroken_run(ENUM_REORDERED, ""); }
Test(changed, states_added_and_in_another_order) { expect_the_unbroken_run(STATES_ADDED_AND_MOVED, ""); }
Test(changed, the_present_states_timeout) { expect_the_unbroken_run(TIMEOUT_LONGER, ""); }
Test(changed, waits_added_before_and_after_the_present_one) { expect_the_unbroken_run(WAITS_ADDED, ""); }
Test(changed, the_present_wait_written_another_way) { expect_the_unbroken_run(WAIT_REWRITTEN, ""); }

Test(changed, hard_42_declared_renames_of_every_sort_lose_nothing) {
    expect_the_unbroken_run(RENAMES_DECLARED, "");
    expect_within(loaded, "drawn as people/guard");
}

Test(changed, a_timer_and_a_listener_whose_hooks_were_renamed_go_on) {
    expect_the_unbroken_run(HOOKS_RENAMED, "passed over: there is no hook \"collect_tax\" now\n"
                                           "passed over: there is no hook \"on_bell\" now\n");
}

Test(changed, a_new_listener_and_a_new_timer_start_at_the_load) {
    const char *after = load_in(HOOKS_ADDED, "");
    expect_within(after, "240 ears\n");
    expect_within(after, "400 yawn\nthe menu is open\ngold 111114,");
}

Test(changed, a_task_whose_wait_has_gone_catches_up_and_pays_nothing_twice) {
    const char *after = load_in(
        WAIT_REMOVED,
        "passed over: the task \"deliver\" no longer has the wait that it was at, so it has begun again\n");
    expect_within(after, "240 home\n");
    expect_within(after, "gold 111014,");
}

Test(changed, hard_42_an_undeclared_field) {
    expect_within(load_in(FIELD_RENAMED, "passed over: Purse has no field \"gold\" now\n"),
                  "hp 70, wounds 1, angry");
}

Test(changed, hard_42_an_undeclared_state_gives_way_to_its_parents_first) {
    const char *after = load_in(STATE_RENAMED, "passed over: Guard has no state \"chasing\" now\n");
    expect_within(after, "150 second parcel\n160 bounty\n");
}

Test(changed, hard_42_an_undeclared_kind_leaves_its_handles_dead) {
    expect_within(load_in(KIND_RENAMED, "passed over: there is no type \"Dog\" now\n"),
                  "gold 111114, hp 70, wounds 1, angry, dogs 0, its own 0");
}

/* So its listeners are all there again, and the prize, which was never paid, is now. */
Test(changed, hard_42_an_undeclared_procedure_is_entered_afresh_around_what_was_saved) {
    expect_within(load_in(PROCEDURE_RENAMED, "passed over: flow has no state \"round\" now\n"),
                  "gold 1111114, hp 70, wounds 1, angry, dogs 1, its own 1");
}

Test(changed, a_task_stays_at_its_wait_when_an_earlier_one_comes_to_be_written_like_it) {
    expect_within(load_in(WAITS_RETUNED, ""), "gold 111114,");
    expect_within(load_in(LIKE_WAIT_ADDED, ""), "gold 111114,");
}

Test(changed, removing_a_listener_brings_back_none_that_had_ended) {
    expect_the_unbroken_run(LISTENER_REMOVED, "passed over: there is no hook \"on_bell\" now\n");
}

Test(changed, a_renamed_form_is_opened_by_its_states_hook) {
    expect_the_unbroken_run(FORM_RENAMED, "passed over: there is no type \"Menu\" now\n");
    expect_within(loaded, "the menu is open");
}

Test(changed, a_number_that_no_longer_fits_its_range_or_type_becomes_the_nearest_that_does) {
    const char *after =
        load_in(FIELDS_NARROWED, "passed over: Guard.hp can't hold all that was saved in it\n"
                                 "passed over: Guard.spare can't hold all that was saved in it\n");
    expect_within(after, "hp 50,");
    expect_within(after, "spare -128");
}
