/* Whatever happens to a slot's file, nothing that a player had is lost. */
#include "shop.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define SAVE WU_DEFAULT_SLOT
#define VERSION_1(gold) \
    "{\"format\":\"windup-save\",\"version\":1,\"time\":0,\"dice\":\"805821f2fa6849c4\",\"states\":{},\n" \
    "\"shared\":{\"Till\":{\"gold\":" #gold ",\"suit\":1}},\"entities\":[]}"

TestSuite(files, .init = open_shop, .fini = close_shop);

static void ask(void (*request)(WuContext *)) {
    request(root);
    serve();
}

Test(files, one_cut_at_any_length_is_set_aside_with_a_message) {
    save_gold(SAVE, 250);
    char *whole = strdup(wu_slot_text(slot));
    remove(in_scratch("save.json.backup"));
    for (size_t length = 0, kept; length < strlen(whole) - 1; length += length < 150 ? 3 : 97) {
        put_bytes("save.json", whole, length);
        relaunch();
        cr_assert_eq(wu_slot_status(root), WU_SLOT_DAMAGED, "at %zu", length);
        expect_logged("set aside as save.json.damaged-1");
        cr_assert(contents_of(in_scratch("save.json.damaged-1"), &kept) && kept == length);
        remove(in_scratch("save.json.damaged-1"));
    }
    free(whole);
    ask(wu_ask_load);
    expect_notes("unrestored");
    cr_assert_eq(wu_slot_status(root), WU_SLOT_DAMAGED);
    save_gold(SAVE, 1);
}

Test(files, an_edited_one_is_set_aside_and_its_backup_used_unless_its_checks_were_removed) {
    save_gold(SAVE, 250);
    edit("save.json", "\"gold\"", "250", "999");
    relaunch();
    expect_logged("this section has been damaged or edited");
    cr_assert_eq(load_gold(SAVE), 250);
    save_gold(SAVE, 251);
    expect_within(contents_like("save.json.damaged-1"), "999");
    edit("save.json", "\"gold\"", "251", "999");
    edit("save.json", "", "\"checks\"", "\"//\"");
    relaunch();
    cr_assert(load_gold(SAVE) == 999 && logged[0] == 0, "%s", logged);
}

Test(files, a_value_that_only_a_load_can_refuse_gives_its_line_and_then_the_backup) {
    wu_show(root, Customer, {5});
    save_gold(SAVE, 250);
    edit("save.json", "", "\"checks\"", "\"//\"");
    edit("save.json", "\"dice\"", "[", "[\"text\"],\"was\":[");
    relaunch();
    cr_assert_eq(load_gold(SAVE), 250);
    expect_logged("save.json:");
    expect_logged("set aside as save.json.damaged-1; its backup is in use");
}

static void expect_it_to_be_left_alone(const char *cause) {
    char *before = strdup(contents_of(path, NULL));
    size_t files = files_like("save.*");
    ask(wu_ask_save);
    wu_ask_autosave(root, SAVE, NULL);
    serve();
    ask(wu_ask_discard);
    ask(wu_ask_load);
    expect_notes("unsaved unrestored");
    expect_logged(cause);
    expect_logged("it needs a newer build of the game, and is left as it is");
    const WuSlotInfo *info = wu_slot_find(root, SAVE);
    cr_assert(info->newer && info->status == WU_SLOT_DAMAGED);
    cr_assert(strcmp(contents_of(path, NULL), before) == 0 && files_like("save.*") == files);
    free(before);
}

Test(files, hard_43_one_with_a_card_of_a_newer_build_is_left_alone) {
    save_gold(SAVE, 250);
    rewrite("\"world\"", "\"cups\"", "\"stars\"");
    relaunch();
    expect_it_to_be_left_alone("stars");
}

Test(files, hard_43_so_is_one_that_the_schemas_check_refuses) {
    save_gold(SAVE, 250);
    rewrite("\"gold\"", "250", "-1");
    relaunch();
    expect_it_to_be_left_alone("Till");
}

Test(files, hard_43_so_is_one_in_a_later_format) {
    save_gold(SAVE, 250);
    edit("save.json", "", "\"version\":2", "\"version\":3");
    relaunch();
    expect_it_to_be_left_alone("from a later release");
}

Test(files, hard_43_so_is_one_from_a_later_version_of_the_game_and_the_list_says_so) {
    schema.version = 2;
    save_gold(SAVE, 250);
    save_gold("named", 250);
    schema.version = 1;
    relaunch();
    cr_assert(wu_slot_find(root, "named")->newer);
    expect_it_to_be_left_alone("save.json");
    schema.version = 2;
    relaunch();
    cr_assert(load_gold("named") == 250 && load_gold(SAVE) == 250);
}

Test(files, hard_43_a_row_is_checked_once_its_table_has_come_even_if_the_save_is_never_loaded) {
    stock("lantern");
    till()->ware = wu_row(root, Ware, "lantern");
    save_gold(SAVE, 250);
    relaunch();
    cr_assert_eq(wu_slot_status(root), WU_SLOT_FULL);
    stock("candle");
    expect_it_to_be_left_alone("lantern");
}

Test(files, a_version_1_file_that_the_check_refuses_was_edited_only_if_its_backup_is_sound) {
    put_text("save.json", VERSION_1(-1));
    put_text("save.json.backup", VERSION_1(-1));
    relaunch();
    expect_it_to_be_left_alone("save.json:2:");
    put_text("save.json.backup", VERSION_1(7));
    relaunch();
    expect_logged("set aside as save.json.damaged-1; its backup is in use");
    cr_assert_eq(load_gold(SAVE), 7);
}

Test(files, a_version_1_file_is_kept_once_and_for_good) {
    put_text("save.json", VERSION_1(7));
    for (int launches = 0; launches < 2; launches++) {
        relaunch();
        cr_assert(load_gold(SAVE) == 7 && till()->suit == SWORDS);
        expect_logged("/save.json.old-");
    }
    save_gold(SAVE, 8);
    cr_assert_eq(load_gold(SAVE), 8);
    ask(wu_ask_discard);
    cr_assert_eq(files_like("*"), 1);
    cr_assert_str_eq(contents_like("save.json.old-*"), VERSION_1(7));
}

static void limit_file_size(rlim_t size) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){size ? size : limit.rlim_max, limit.rlim_max});
}

Test(files, one_of_which_something_was_passed_over_is_kept_before_it_can_go) {
    save_gold(SAVE, 9000);
    for (int places = 0; places < 2; places++) rewrite("\"Till\":", "\"gold\"", "\"coins\"");
    relaunch();
    limit_file_size(100);
    ask(wu_ask_load);
    ask(wu_ask_discard);
    limit_file_size(0);
    expect_notes("restored");
    cr_assert(wu_passed_over(root, 0) && wu_slot_status(root) == WU_SLOT_FULL && files_like("*.old-*") == 0);
    save_gold(SAVE, 1);
    save_gold(SAVE, 2);
    expect_within(contents_like("save.json.old-*"), "9000");
}

Test(files, a_full_disk_keeps_the_last_good_save) {
    save_gold(SAVE, 250);
    till()->gold = 1;
    limit_file_size(100);
    ask(wu_ask_save);
    limit_file_size(0);
    expect_notes("unsaved");
    expect_logged("could not save");
    relaunch();
    cr_assert_eq(load_gold(SAVE), 250);
}

Test(files, one_that_there_is_no_memory_to_read_is_neither_damaged_nor_newer) {
    put_text("save.json", VERSION_1(7));
    put_text("save.json.backup", VERSION_1(7));
    relaunch();
    save_gold("named", 8);
    int refusals = 0;
    for (long failing = 1; failing < 60; failing++) {
        wu_slot_close(slot);
        failing_allocation = allocations + failing;
        slot = wu_slot_open(world, &schema, path);
        wu_ask_load_slot(root, "named");
        wu_slot_serve(slot);
        failing_allocation = 0;
        refusals += strstr(logged, "out of memory") != NULL;
        cr_assert(!wu_slot_find(root, SAVE)->newer && !wu_slot_find(root, "named")->newer, "%s", logged);
        cr_assert_eq(files_like("*.damaged-*"), 0, "%s", logged);
        logged[0] = notes[0] = 0;
    }
    cr_assert(refusals > 5 && load_gold(SAVE) == 7);
}

Test(files, a_process_killed_while_it_saves_leaves_a_whole_save) {
    save_gold(SAVE, 250);
    for (int round = 0; round < 12; round++) {
        pid_t child = fork();
        if (child == 0)
            for (;; notes[0] = 0) ask(wu_ask_save);
        usleep((useconds_t)(2000 + round * 1700));
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        relaunch();
        cr_assert(load_gold(SAVE) == 250 && logged[0] == 0, "%s", logged);
    }
}

Test(files, hard_44_a_name_and_a_line_that_were_cut_inside_a_character_are_saved) {
    char line[WU_SLOT_LINE_SIZE + 8] = "";
    for (size_t i = 0; i < 45; i++) memcpy(line + 3 * i, "곰", sizeof "곰");
    wu_ask_save_slot(root, "곰\xEB\x8F", line);
    serve();
    expect_notes("saved");
    relaunch();
    cr_assert_eq(strlen(wu_slot_at(root, 0)->line), 126);
    load_gold("곰\xEB\x8F");
}

Test(files, hard_46_one_copy_never_deletes_the_others_newer_save) {
    save_gold(SAVE, 1);
    switch_copies();
    save_gold(SAVE, 2);
    switch_copies();
    for (int tries = 0; tries < 2; tries++) {
        ask(wu_ask_discard);
        cr_assert_eq(wu_slot_status(root), WU_SLOT_FULL);
    }
    expect_logged("holds a newer save, from another copy of the game");
    cr_assert_eq(load_gold(SAVE), 2);
    ask(wu_ask_discard);
    cr_assert(wu_slot_status(root) == WU_SLOT_EMPTY && files_like("*") == 0);
}

Test(files, hard_46_a_save_over_the_others_keeps_it_and_says_so) {
    switch_copies();
    for (int gold = 1001; gold <= 1006; gold++) {
        switch_copies();
        save_gold("one", gold);
    }
    expect_logged("another copy of the game had saved in this slot; that save is kept as");
    cr_assert(load_gold("one") == 1006 && files_like("*.other-*") == 2);
    char kept[512];
    snprintf(kept, sizeof kept, "%s", strrchr(logged, '/') + 1);
    kept[strcspn(kept, "\n")] = 0;
    cr_assert_eq(rename(in_scratch(kept), in_scratch("save.slot-two.json")), 0, "%s", kept);
    relaunch();
    cr_assert_eq(load_gold("two"), 1005);
}

Test(files, hard_47_a_damaged_save_in_a_read_only_folder_loads_its_backup) {
    static const char *const names[] = {SAVE, "named"}, *const damaged[] = {"save.json",
                                                                            "save.slot-named.json"};
    for (int i = 0; i < 2; i++) {
        save_gold(names[i], 250);
        edit(damaged[i], "\"gold\"", "250", "750");
    }
    chmod(scratch, 0555);
    pid_t child = fork();
    if (child == 0) {
        enum { NOBODY = 65534 };
        if (getuid() == 0 && setuid(NOBODY) != 0) _exit(9);
        relaunch();
        for (int i = 0; i < 2; i++) {
            till()->gold = 0;
            wu_ask_load_slot(root, names[i]);
            serve();
            if (till()->gold != 250) _exit(1 + i);
        }
        ask(wu_ask_save);
        _exit(strstr(logged, "its backup is in use") && strcmp(notes, "restored restored unsaved") == 0 ? 0
                                                                                                        : 3);
    }
    int status;
    waitpid(child, &status, 0);
    chmod(scratch, 0700);
    cr_assert_eq(status, 0, "status %d", WEXITSTATUS(status));
    expect_within(contents_of(path, NULL), "750");
}

Test(files, a_text_that_is_put_in_the_slot_is_loaded_and_the_file_is_left_alone) {
    save_gold(SAVE, 250);
    WuProblem problem;
    cr_assert_not(wu_slot_set_text(slot, "{}", &problem));
    expect_within(problem.text, "this is not a save");
    cr_assert(wu_slot_set_text(slot, VERSION_1(7), &problem), "%s", problem.text);
    cr_assert(load_gold(SAVE) == 7 && files_like("*") == 2);
    relaunch();
    cr_assert_eq(load_gold(SAVE), 250);
}
