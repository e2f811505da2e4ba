/* Named slots, their list, and autosaves. */
#include "shop.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

TestSuite(named, .init = open_shop, .fini = close_shop);

Test(named, any_name_is_a_slot_of_its_own_in_a_file_that_every_system_allows) {
    static const char *const names[] = {"save",
                                        "Save",
                                        "SAVE",
                                        "profile",
                                        "CON",
                                        "nul.txt",
                                        "..",
                                        "../up",
                                        "a/b",
                                        "a\\b:c*?\"<>|",
                                        " ",
                                        "a ",
                                        "a.",
                                        "_41",
                                        "A",
                                        "%s%n",
                                        "용사",
                                        "e\xCC\x81",
                                        "\xC3\xA9",
                                        "x.json.backup",
                                        "AaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaAaA"};
    for (int i = 0; i < (int)WU_COUNT(names); i++) save_gold(names[i], i + 1);
    relaunch();
    for (int i = 0; i < (int)WU_COUNT(names); i++) {
        cr_assert_not_null(wu_slot_find(root, names[i]), "%s", names[i]);
        cr_assert_eq(load_gold(names[i]), i + 1);
    }
    cr_assert_null(wu_slot_at(root, WU_COUNT(names)));
    glob_t found = {0};
    glob(in_scratch("*"), 0, NULL, &found);
    cr_assert_eq(found.gl_pathc, 2 * WU_COUNT(names));
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *file = strrchr(found.gl_pathv[i], '/') + 1;
        cr_assert(strncmp(file, "save.", 5) == 0 && strlen(file) < 190, "%s", file);
        cr_assert_eq(strspn(file, "abcdefghijklmnopqrstuvwxyz0123456789_-."), strlen(file), "%s", file);
    }
    globfree(&found);
}

Test(named, they_are_listed_newest_first_with_their_time_and_line) {
    int64_t start = time(NULL);
    static const char *const names[] = {"b", "c", "a"};
    for (int i = 0; i < 3; i++) {
        wu_ask_save_slot(root, names[i], i == 2 ? "Day 3, 용사" : NULL);
        serve();
        usleep(25000); /* Within a second they go by their files' times, whose clock is coarser than a save. */
    }
    for (int launches = 0; launches < 2; launches++, relaunch()) {
        const WuSlotInfo *newest = wu_slot_at(root, 0);
        cr_assert(strcmp(newest->name, "a") == 0 && strcmp(newest->line, "Day 3, 용사") == 0);
        cr_assert(newest->time >= start && newest->time <= time(NULL) && strlen(newest->date) == 16);
        cr_assert(wu_slot_at(root, 2) && !wu_slot_at(root, 3) && wu_slot_status(root) == WU_SLOT_EMPTY);
    }
    wu_ask_discard_slot(root, "a");
    serve();
    cr_assert(!wu_slot_find(root, "a") && files_like("*slot-a*") == 0 && logged[0] == 0);
}

Test(named, a_file_that_was_copied_under_no_slots_name_is_left_out_with_the_reason) {
    save_gold("a", 1);
    put_text("save.slot-a - Copy.json", contents_like("save.slot-a.json"));
    put_text("save.slot-a.json.old-1", "");
    relaunch();
    cr_assert(!wu_slot_at(root, 1) && !strstr(logged, "old-1"));
    expect_logged("save.slot-a - Copy.json is not listed as a save: rename it");
}

Test(named, the_list_reads_only_first_lines_and_a_load_finds_the_damage) {
    save_gold("one", 5);
    edit("save.slot-one.json", "\"world\"", "{", "{{");
    relaunch();
    cr_assert(wu_slot_find(root, "one")->status == WU_SLOT_FULL && logged[0] == 0);
    cr_assert_eq(load_gold("one"), 5);
    expect_logged("save.slot-one.json:3:10: ");
    expect_logged("set aside as save.slot-one.json.damaged-1; its backup is in use");
    relaunch();
    cr_assert_eq(load_gold("one"), 5);
}

Test(named, one_past_the_limit_is_refused_and_the_others_stay) {
    wu_slot_close(slot);
    slot = wu_slot_open(world, &schema, NULL);
    for (int i = 0; i < WU_MAX_SLOTS; i++) {
        char name[8];
        snprintf(name, sizeof name, "%d", i);
        save_gold(name, i);
    }
    wu_ask_save_slot(root, "more", NULL);
    serve();
    expect_notes("unsaved");
    expect_logged("256 slots already");
    save_gold("7", 70);
    cr_assert(load_gold("0") == 0 && load_gold("7") == 70);
}

static void autosave(int gold) {
    till()->gold = gold;
    wu_ask_autosave(root, "auto", "so far");
    serve();
}

Test(named, an_autosave_is_listed_at_once_and_safe_to_load_or_quit_after) {
    for (int i = 0; i < 2000; i++) wu_show(root, Customer, {i});
    autosave(1);
    cr_assert_str_eq(wu_slot_find(root, "auto")->line, "so far");
    till()->gold = 9;
    cr_assert_eq(load_gold("auto"), 1);
    autosave(2);
    autosave(3);
    expect_notes("");
    relaunch();
    cr_assert(load_gold("auto") == 3 && wu_count(root, Customer) == 2000);
}

Test(named, an_autosave_that_fails_is_logged_and_leaves_the_list_true) {
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, before.rlim_max});
    autosave(1);
    cr_expect_not_null(wu_slot_find(root, "auto"));
    wu_slot_text(slot); /* It waits for the write. */
    setrlimit(RLIMIT_FSIZE, &before);
    serve();
    expect_logged("could not save: ");
    cr_assert(!wu_slot_find(root, "auto") && files_like("*") == 0);
}
