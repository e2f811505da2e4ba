/* The platform layer. tests/shipped runs it on the other systems. */
#include "content/platform/files.h"
#include "content/platform/process.h"
#include "content/platform/threads.h"
#include "support/scratch.h"
#include <criterion/criterion.h>

TestSuite(platform, .init = open_scratch, .fini = close_scratch);

Test(platform, hard_84_an_empty_xdg_data_home_counts_as_unset) {
    char folder[WU_PATH_SIZE];
    setenv("HOME", in_scratch("게임 é"), 1);
    setenv("XDG_DATA_HOME", "", 1);
    cr_assert(wu_user_folder("pong", folder) && wu_folder_list(folder, NULL, NULL));
    cr_assert_str_eq(folder, in_scratch("게임 é/.local/share/pong"));

    setenv("XDG_DATA_HOME", in_scratch("data"), 1);
    cr_assert(wu_user_folder("pong", folder));
    cr_assert_str_eq(folder, in_scratch("data/pong"));

    setenv("XDG_DATA_HOME", put_text("file", ""), 1);
    cr_assert_not(wu_user_folder("pong", folder));
    unsetenv("XDG_DATA_HOME");
    setenv("HOME", "", 1);
    cr_assert_not(wu_user_folder("pong", folder));
}

enum { COUNTERS = 4, ROUNDS = 50 };
static char lock_path[WU_PATH_SIZE];

static void count_under_the_lock(void *total) {
    for (int i = 0; i < ROUNDS; i++) {
        WuFileLock *lock = wu_file_lock(lock_path);
        int before = *(volatile int *)total;
        wu_sleep_milliseconds(0.05);
        *(volatile int *)total = before + 1;
        wu_file_unlock(lock);
    }
}

Test(platform, a_file_lock_has_one_holder_at_a_time) {
    snprintf(lock_path, sizeof lock_path, "%s", in_scratch("lock"));
    int total = 0;
    WuThread *threads[COUNTERS];
    for (int i = 0; i < COUNTERS; i++) threads[i] = wu_thread_start(count_under_the_lock, &total);
    for (int i = 0; i < COUNTERS; i++) wu_thread_join(threads[i]);
    cr_assert_eq(total, COUNTERS * ROUNDS);
    cr_assert_null(wu_file_lock(in_scratch("no/such/folder")));
}
