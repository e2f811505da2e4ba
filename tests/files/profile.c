#include "support/scratch.h"
#include "support/world.h"
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <jansson.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <windup/profile.h>

static WuProfile *profile;
static WuProblem notice;

/* Starts the game again, and says whether the profile loaded without a notice. */
static bool restart(void) {
    wu_profile_close(profile);
    if (world) close_world();
    open_world();
    profile = wu_profile_open(scratch);
    return wu_profile_load(profile, world, &notice);
}

static bool save_best(double score) {
    wu_set_setting(root, "best", score);
    return wu_profile_save(profile, world, &notice);
}

static double best(void) { return wu_setting(root, "best", 0); }

static void begin(void) {
    open_scratch();
    cr_assert(restart());
}

static void end(void) {
    wu_profile_close(profile);
    close_world();
    close_scratch();
}

TestSuite(profile, .init = begin, .fini = end);

/* The linker sends the library's system calls through here. The one that brings this to 0 meets the fault. */
static int calls_until_fault;
static bool fault_kills, disk_full;

static bool meets_fault(bool needs_room) {
    bool now = calls_until_fault && --calls_until_fault == 0;
    if (now && fault_kills) raise(SIGKILL);
    disk_full |= now;
    if (disk_full && needs_room) errno = ENOSPC;
    return disk_full && needs_room;
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __real_open(const char *path, int flags, ...), __real_fsync(int file), __real_close(int file);
int __real_rename(const char *from, const char *to);
ssize_t __real_write(int file, const void *bytes, size_t size);

int __wrap_open(const char *path, int flags, ...) {
    return meets_fault(flags & O_CREAT) ? -1 : __real_open(path, flags, 0666);
}
int __wrap_fsync(int file) { return meets_fault(true) ? -1 : __real_fsync(file); }
int __wrap_rename(const char *from, const char *to) { return meets_fault(true) ? -1 : __real_rename(from, to); }
int __wrap_close(int file) { return __real_close(file) != 0 || meets_fault(true) ? -1 : 0; }
/* A few bytes at a time, so that the fault also comes in the middle of a file. */
ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    return meets_fault(true) ? -1 : __real_write(file, bytes, size < 16 ? size : 16);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static size_t files_like(const char *pattern) {
    glob_t found = {0};
    glob(in_scratch(pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

Test(profile, settings_bindings_and_scores_outlast_the_world) {
    wu_set_volume(root, WU_MUSIC, -12.5f);
    wu_set_setting_text(root, "keys.fire", "스페이스, %n");
    cr_assert(save_best(0.1) && restart());
    cr_assert(best() == 0.1 && wu_volume(root, WU_MUSIC) == -12.5f);
    cr_assert_str_eq(wu_setting_text(root, "keys.fire", ""), "스페이스, %n");
}

Test(profile, a_version_1_profile_opens_whole) {
    put_text("profile.json", contents_of(SOURCE_DIR "/tests/files/fixtures/profile-1.json", NULL));
    cr_assert(restart(), "%s", notice.text);
    cr_assert(wu_volume(root, WU_EFFECTS) == -6 && wu_volume(root, WU_MUSIC) == -12.5f &&
              !wu_muted(root, NULL));
    cr_assert(wu_setting(root, WU_SETTING_FULLSCREEN, 0) == 1 && wu_setting(root, "best.classic", 0) == 12500);
    cr_assert_str_eq(wu_setting_text(root, WU_SETTING_LANGUAGE, ""), "ko");
    cr_assert_str_eq(wu_setting_text(root, "keys.fire", ""), "Space, MouseLeft");
}

Test(profile, nothing_is_written_until_the_player_changes_something) {
    wu_set_setting_text(root, WU_SETTING_LANGUAGE, "ko");
    wu_profile_ignore_changes(profile, world);
    cr_assert(wu_profile_save(profile, world, &notice) && files_like("*") == 0);
    cr_assert(save_best(1) && restart());
    cr_assert_null(wu_setting_text(root, WU_SETTING_LANGUAGE, NULL));
}

Test(profile, its_folder_is_made) {
    wu_profile_close(profile);
    profile = wu_profile_open(in_scratch("games/toybox/"));
    cr_assert(save_best(1) && files_like("games/toybox/profile.json") == 1);
}

Test(profile, unknown_keys_survive_a_save) {
    put_text("profile.json", "\xEF\xBB\xBF{\"version\": 1,\r\n\"mod\": {\"hats\": [7]}, \"settings\": "
                             "{\"pets\": [\"cat\"], \"\": 1, \"shake\": true}}");
    cr_assert(restart() && wu_setting(root, "shake", 0) == 1 && save_best(1));
    const char *saved = contents_of(in_scratch("profile.json"), NULL);
    expect_within(saved, "\"hats\"");
    expect_within(saved, "\"cat\"");
    expect_within(saved, "\"shake\": true");
    expect_no_errors();
}

Test(profile, what_another_copy_of_the_game_saved_survives) {
    put_text("profile.json", "{\"version\": 1, \"settings\": {\"other\": 5}}");
    cr_assert(save_best(1) && restart());
    cr_assert(best() == 1 && wu_setting(root, "other", 0) == 5);
}

typedef struct Copy {
    WuWorld *world;
    WuProfile *profile;
} Copy;

static Copy start_copy(void) {
    Copy copy = {wu_world_create(NULL), wu_profile_open(scratch)};
    wu_profile_load(copy.profile, copy.world, NULL);
    return copy;
}

static bool save_in(Copy copy, const char *name, double number) {
    return wu_set_setting(wu_root(copy.world), name, number) && wu_profile_save(copy.profile, copy.world, NULL);
}

static void end_copy(Copy copy) {
    wu_profile_close(copy.profile);
    wu_world_destroy(copy.world);
}

Test(profile, hard_46_a_worse_record_never_replaces_another_copys_best) {
    static const struct {
        const char *name;
        double at_first, other, ours, wanted;
    } cases[] = {
        {"best", 100, 500, 200, 500},     {"best.classic", 100, 200, 500, 500},
        {"first", NAN, 500, 200, 500},    {"lap", 60, 41.5, 55, 41.5},
        {"reset", 100, 500, 0, 0},        {"count.kills", 10, 13, 12, 15},
        {"volume.music", 0, -20, -5, -5},
    };
    for (size_t i = 0; i < WU_COUNT(cases); i++) {
        Copy ours = start_copy();
        cr_assert(isnan(cases[i].at_first) || save_in(ours, cases[i].name, cases[i].at_first));
        Copy other = start_copy();
        cr_assert(save_in(other, cases[i].name, cases[i].other) && save_in(ours, cases[i].name, cases[i].ours));
        cr_assert(restart() && wu_setting(root, cases[i].name, -1) == cases[i].wanted, "%s", cases[i].name);
        end_copy(ours);
        end_copy(other);
    }
}

Test(profile, hard_46_a_copy_follows_the_others_records_but_not_its_preferences) {
    Copy other = start_copy();
    cr_assert(save_in(other, "best", 500) && save_in(other, WU_SETTING_FULLSCREEN, 1));
    cr_assert(save_best(200) && save_best(300));
    WuSetting change;
    cr_assert(wu_profile_next_change(profile, world, &change));
    cr_assert(strcmp(change.name, "best") == 0 && change.number == 500);
    wu_set_setting(root, change.name, change.number);
    cr_assert_not(wu_profile_next_change(profile, world, &change));
    cr_assert(save_in(other, "best", 0));
    cr_assert(wu_profile_next_change(profile, world, &change) && change.number == 0);
    end_copy(other);
}

Test(profile, hard_46_copies_that_save_at_the_same_time_lose_nothing) {
    enum { COPIES = 3, SAVES = 25 };
    for (int i = 0; i < COPIES; i++) {
        if (fork() != 0) continue;
        Copy copy = start_copy();
        bool saved = true;
        for (int n = 0; n < SAVES; n++)
            saved &= save_in(copy, "count.rounds", wu_setting(wu_root(copy.world), "count.rounds", 0) + 1);
        _exit(!saved);
    }
    for (int status; wait(&status) > 0;) cr_assert_eq(status, 0);
    cr_assert(restart());
    cr_assert_eq(wu_setting(root, "count.rounds", 0), COPIES * SAVES);
}

Test(profile, one_from_a_later_release_is_left_alone) {
    const char *later = "{\"version\": 2, \"options\": []}";
    put_text("profile.json", later);
    cr_assert_not(restart());
    expect_within(notice.text, "profile.json:1:13: version: a later release wrote this profile");
    cr_assert_not(save_best(1));
    cr_assert_str_eq(contents_of(in_scratch("profile.json"), NULL), later);
    cr_assert_eq(files_like("*"), 1);
}

Test(profile, hard_30_a_full_disk_at_each_step_loses_nothing) {
    int refused = 0, step = 0;
    for (bool met = true; met; step++) {
        cr_assert(save_best(1));
        calls_until_fault = step + 1;
        bool saved = save_best(2);
        met = disk_full;
        calls_until_fault = disk_full = false;
        refused += !saved;
        if (!saved) expect_within(notice.text, "No space left on device");
        cr_assert(restart(), "%s", notice.text);
        cr_assert(best() == (saved ? 2 : 1) && files_like("*") == 2, "step %d", step);
    }
    cr_assert(refused >= 8 && step > refused + 8, "%d of %d", refused, step);
}

Test(profile, a_save_that_failed_is_tried_again) {
    disk_full = true;
    cr_assert_not(save_best(3));
    disk_full = false;
    cr_assert(wu_profile_save(profile, world, &notice) && restart() && best() == 3);
}

static int status_of(pid_t child) {
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return status;
}

Test(profile, hard_30_being_killed_at_each_step_loses_nothing) {
    int kept[3] = {0};
    for (int step = 1, killed = 1; killed; step++) {
        cr_assert(save_best(1));
        pid_t child = fork();
        if (child == 0) {
            calls_until_fault = step;
            fault_kills = true;
            _exit(!save_best(2));
        }
        killed = WIFSIGNALED(status_of(child));
        cr_assert(restart(), "%s", notice.text);
        cr_assert(best() == 2 || (killed && best() == 1 && !kept[2]), "step %d", step);
        kept[(int)best()]++;
    }
    cr_assert(kept[1] >= 8 && kept[2] >= 8);
}

Test(profile, hard_30_a_file_cut_at_each_length_is_set_aside_and_the_last_good_one_loads) {
    char whole[256], aside[64];
    cr_assert(save_best(1) && save_best(2));
    size_t size = (size_t)snprintf(whole, sizeof whole, "%s", contents_of(in_scratch("profile.json"), NULL));
    /* Without its last newline it is still whole. */
    for (size_t length = 0; length < size - 1; length++) {
        put_bytes("profile.json", whole, length);
        snprintf(aside, sizeof aside, "profile.json.damaged-%zu", length + 1);
        cr_assert(!restart() && best() == 2, "cut at %zu", length);
        expect_within(notice.text, aside);
        cr_assert(restart() && best() == 2 && save_best(1) && save_best(2));
    }
    for (size_t length = 0, found; length < size - 1; length++) {
        snprintf(aside, sizeof aside, "profile.json.damaged-%zu", length + 1);
        const char *kept = contents_of(in_scratch(aside), &found);
        cr_assert(found == length && memcmp(kept, whole, length) == 0);
    }
}

Test(profile, with_both_files_damaged_the_game_starts_afresh_and_both_are_kept) {
    put_text("profile.json", "{\"version\": 1, \"settings\": 3}");
    put_text("profile.json.backup", "\xFF");
    cr_assert(!restart() && files_like("*.damaged-1") == 2);
    cr_assert(save_best(1) && restart() && best() == 1);
}

Test(profile, a_file_damaged_during_play_is_not_overwritten) {
    put_text("profile.json", "{\"half an edit");
    cr_assert_not(save_best(4));
    expect_within(notice.text, "set aside as profile.json.damaged-1");
    cr_assert(restart() && best() == 4);
}

Test(profile, a_read_only_folder_still_loads_and_says_why_it_cannot_save) {
    cr_assert(save_best(1));
    chmod(in_scratch("profile.json"), 0444);
    chmod(scratch, 0555);
    pid_t child = fork();
    if (child == 0) {
        enum { NOBODY = 65534 };
        if (getuid() == 0 && setuid(NOBODY) != 0) _exit(2);
        wu_set_setting(root, "best", 0);
        bool loaded = wu_profile_load(profile, world, &notice) && best() == 1;
        _exit(!(loaded && !save_best(2) && strstr(notice.text, "can't be written: Permission denied")));
    }
    int status = status_of(child);
    chmod(scratch, 0700);
    cr_assert(status == 0 && restart() && best() == 1, "status %d", status);
}

Test(profile, hard_47_a_damaged_one_in_a_read_only_folder_gives_way_to_its_backup) {
    cr_assert(save_best(1));
    put_text("profile.json", "{\"vers");
    chmod(scratch, 0555);
    pid_t child = fork();
    if (child == 0) {
        enum { NOBODY = 65534 };
        if (getuid() == 0 && setuid(NOBODY) != 0) _exit(2);
        wu_set_setting(root, "best", 0);
        _exit(wu_profile_load(profile, world, &notice) || best() != 1 ||
              !strstr(notice.text, "backup is in use"));
    }
    int status = status_of(child);
    chmod(scratch, 0700);
    cr_assert_eq(status, 0);
    cr_assert_str_eq(contents_of(in_scratch("profile.json"), NULL), "{\"vers");
}

static int allocations_until_fault;

static void *allocate_until_fault(size_t size) {
    if (!allocations_until_fault || --allocations_until_fault) return malloc(size);
    errno = ENOMEM;
    return NULL;
}

Test(profile, one_that_there_is_no_memory_to_read_is_not_taken_for_damaged) {
    cr_assert(save_best(7));
    json_set_alloc_funcs(allocate_until_fault, free);
    int refusals = 0;
    for (int failing = 1; failing < 30; failing++) {
        allocations_until_fault = failing;
        if (!wu_profile_load(profile, world, &notice)) refusals += strstr(notice.text, "out of memory") != NULL;
        allocations_until_fault = 0;
        cr_assert_null(contents_of(in_scratch("profile.json.damaged-1"), NULL), "%s", notice.text);
    }
    cr_assert_gt(refusals, 5);
    cr_assert(restart() && best() == 7);
}
