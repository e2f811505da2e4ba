/* The oracle for a save is the run that never stopped. */
#include "save_file.h"
#include "support/environment.h"
#include "support/scratch.h"
#include "support/world.h"
#include "worlds.h"
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

enum { TICKS = 320, SAVES = 3, MOST_LISTS = 4096 };

TestSuite(exact, .init = open_scratch, .fini = close_scratch);

static Stage stage;
static uint64_t unbroken[TICKS + 1];

static void run_unbroken(uint64_t seed) {
    stage_open(&stage, seed, (WuAllocator){0});
    for (int tick = 1; tick <= TICKS; tick++) {
        chaos_step(stage.world);
        unbroken[tick] = wu_world_hash_with_view(stage.world);
    }
    stage_close(&stage);
}

static WuSave *capture(void) {
    WuProblem problem;
    WuSave *save = wu_save_capture_whole(stage.world, NULL, &problem);
    cr_assert_not_null(save, "%s", problem.text);
    cr_assert_eq(stage.complaints, 0);
    return save;
}

static void continue_elsewhere(uint64_t seed, int saved_at) {
    WuProblem problem;
    WuSave *save = capture();
    char *text = wu_save_to_text(save, &(WuSaveLabel){0}, &problem), command[1024], line[32];
    cr_assert_not_null(text, "%s", problem.text);
    snprintf(command, sizeof command, "'%s/exact-continue' %" PRIu64 " '%s' '%s' %d", BIN_DIR, seed,
             put_text("save.json", text), put_bytes("chaos", &chaos, sizeof chaos), TICKS - saved_at);
    free(text);
    wu_save_destroy(save);
    FILE *hashes = popen(command, "r");
    int tick = saved_at;
    for (; fgets(line, sizeof line, hashes); tick++)
        cr_assert_eq(strtoull(line, NULL, 16), unbroken[tick], "seed %" PRIu64 ", saved at %d, differs at %d",
                     seed, saved_at, tick);
    cr_assert(pclose(hashes) == 0 && tick == TICKS + 1, "seed %" PRIu64 ", saved at %d", seed, saved_at);
}

/* EXACT_SEEDS=1000 runs it for longer. */
Test(exact, a_chaos_world_loaded_in_a_new_process_has_the_unbroken_runs_hash_on_every_later_tick) {
    for (uint64_t seed = 1; seed <= (uint64_t)number_from_environment("EXACT_SEEDS", 12); seed++) {
        run_unbroken(seed);
        WuRandom when = wu_random_seeded(seed);
        stage_open(&stage, seed, (WuAllocator){0});
        for (int tick = 0, left = SAVES; left; left--) {
            for (int until = tick + 1 + (int)wu_random_below(&when, TICKS / SAVES - 10); tick < until; tick++) {
                chaos_step(stage.world);
                cr_assert_eq(wu_world_hash_with_view(stage.world), unbroken[tick + 1],
                             "saving changed seed %" PRIu64, seed);
            }
            continue_elsewhere(seed, tick);
        }
        stage_close(&stage);
    }
}

/* Whether a save loads, and the world then goes on as the unbroken one did. */
static bool goes_on_alike(uint64_t seed, WuSave *save, const Chaos *then, int saved_at) {
    stage_open(&stage, seed, (WuAllocator){0});
    bool alike = stage_load(&stage, save, NULL);
    chaos = *then;
    for (int tick = saved_at; alike && tick < saved_at + 20; tick++) {
        chaos_step(stage.world);
        alike = wu_world_hash_with_view(stage.world) == unbroken[tick + 1];
    }
    stage_close(&stage);
    return alike;
}

static WuSave *save_at(uint64_t seed, int tick, Chaos *then) {
    stage_open(&stage, seed, (WuAllocator){0});
    while (tick--) chaos_step(stage.world);
    WuSave *save = capture();
    *then = chaos;
    stage_close(&stage);
    return save;
}

/* Only a changed game, an endless cascade or a plain machine needs these. The suites `changed` and `saves` do.
 */
static bool is_unused_by_chaos(const char *name) {
    return strcmp(name, "known names") == 0 || strcmp(name, "game version") == 0 ||
           strcmp(name, "queue") == 0 || strcmp(name, "plain machines") == 0;
}

Test(exact, leaving_any_one_modules_state_out_of_the_save_is_noticed) {
    static Chaos then;
    char noticed[1024] = "", all[1024] = "";
    for (uint64_t seed = 1; seed <= 8; seed++) {
        run_unbroken(seed);
        WuSave *save = save_at(seed, 250, &then);
        cr_assert(goes_on_alike(seed, save, &then, 250));
        for (WuSavePart **link = &save->root.first, *part; (part = *link) != NULL; link = &part->next) {
            char name[64];
            snprintf(name, sizeof name, "[%s]", part->name);
            if (is_unused_by_chaos(part->name) || strstr(noticed, name)) continue;
            if (!strstr(all, name)) snprintf(all + strlen(all), sizeof all - strlen(all), "%s", name);
            *link = part->next;
            if (!goes_on_alike(seed, save, &then, 250))
                snprintf(noticed + strlen(noticed), sizeof noticed - strlen(noticed), "%s", name);
            *link = part;
        }
        wu_save_destroy(save);
    }
    cr_assert_eq(strlen(noticed), strlen(all), "of %s, only the lack of these was noticed: %s", all, noticed);
    expect_within(all, "[timers]");
}

static uint32_t gather_lists(WuSavePart *part, WuSavePart **lists, uint32_t count) {
    if (part->count && part->type != WU_PART_TEXTS && count < MOST_LISTS) lists[count++] = part;
    for (WuSavePart *child = part->first; child; child = child->next) count = gather_lists(child, lists, count);
    return count;
}

static WuSaveValue edited(WuRandom *dice, const WuSavePart *list, WuSaveValue value) {
    static const double reals[] = {0, -1, 0.5, 3e4, -1e9, 1e30, INFINITY, NAN};
    static const int64_t integers[] = {0, 1, 2, 3, -1, 66, 255, 65535, INT32_MAX, UINT32_MAX};
    if (wu_random_chance(dice, 0.3f)) return wu_save_value(list, wu_random_below(dice, list->count));
    if (list->type != WU_PART_INTEGERS) value.real = reals[wu_random_below(dice, WU_COUNT(reals))];
    else if (wu_random_chance(dice, 0.5f)) value.integer ^= (int64_t)1 << wu_random_below(dice, 8);
    else value.integer = integers[wu_random_below(dice, WU_COUNT(integers))];
    return value;
}

/* Not the hash: a load that waits for assets opens a scope, which moves on the numbers of later handles. */
typedef struct Outline {
    uint64_t numbers[6];
} Outline;

static Outline outline(void) {
    WuContext *cx = wu_root(stage.world);
    WuCensus census = wu_census(stage.world);
    return (Outline){
        {wu_tick(cx), wu_dice(cx)->state, census.entities, census.forms, census.timers, census.owned}};
}

/* The file's checksums stop an edit before it gets this far, unless they have been taken out.
 * EXACT_EDITS=100000 runs it for longer. */
Test(exact, a_save_with_any_value_edited_is_refused_with_its_place_or_runs_without_a_crash) {
    static Chaos then;
    static WuSavePart *lists[MOST_LISTS];
    long refused = 0, edits = number_from_environment("EXACT_EDITS", 1200);
    uint64_t first = (uint64_t)number_from_environment("EXACT_FIRST_SEED", 1);
    for (uint64_t seed = first; seed < first + (uint64_t)edits / 200; seed++) {
        WuSave *save = save_at(seed, 150, &then);
        uint32_t count = gather_lists(&save->root, lists, 0);
        WuRandom dice = wu_random_seeded(seed);
        stage_open(&stage, seed, (WuAllocator){0});
        for (int edit = 0; edit < 200; edit++) {
            WuSavePart *list = lists[wu_random_below(&dice, count)];
            uint32_t index = wu_random_below(&dice, list->count);
            WuSaveValue *place = list->values ? &list->values[index] : &list->only, whole = *place;
            *place = edited(&dice, list, whole);
            if (getenv("EXACT_VERBOSE"))
                fprintf(stderr, "seed %" PRIu64 ": %s.%s[%u]\n", seed, list->parent->name, list->name, index);
            WuProblem problem;
            wu_settle(stage.world);
            Outline before = outline();
            if (stage_load(&stage, save, &problem)) {
                chaos = then;
                for (int tick = 0; tick < 8; tick++) chaos_step(stage.world);
            } else {
                cr_assert(save->fault && problem.text[0]);
                Outline after = outline();
                cr_assert_arr_eq(&after, &before, sizeof before, "a failed load changed the world: %s",
                                 problem.text);
                refused++;
            }
            *place = whole;
        }
        stage_close(&stage);
        wu_save_destroy(save);
    }
    cr_assert(refused > edits / 10 && refused < edits * 9 / 10, "%ld of %ld were refused", refused, edits);
}

Test(exact, each_allocation_of_a_save_and_a_load_can_fail_in_turn) {
    static Chaos then;
    enum { SEED = 3 };
    WuSave *save = save_at(SEED, 60, &then);
    for (long failing = 1, made = LONG_MAX; failing <= made; failing += 1 + failing / 40) {
        failing_allocation = 0;
        stage_open(&stage, SEED, counting_allocator());
        wu_settle(stage.world);
        allocations = 0;
        failing_allocation = failing;
        bool loaded = stage_load(&stage, save, NULL);
        cr_assert(loaded || save->verdict == WU_SAVE_REFUSED,
                  "running out of memory is no fault of the file's");
        wu_save_destroy(wu_save_capture_whole(stage.world, NULL, NULL));
        if (allocations < failing) made = allocations;
        if (loaded) chaos = then;
        for (int tick = 0; tick < 3; tick++) chaos_step(stage.world);
        stage_close(&stage);
        cr_assert_eq(allocated_bytes, 0, "allocation %ld", failing);
    }
    wu_save_destroy(save);
}

Test(exact, a_save_that_runs_out_of_memory_at_any_point_leaves_the_world_as_it_was) {
    for (uint64_t seed = 3; seed <= 4; seed++) {
        failing_allocation = 0;
        stage_open(&stage, seed, counting_allocator());
        for (int tick = 0; tick < 80; tick++) chaos_step(stage.world);
        wu_settle(stage.world);
        uint64_t hash = wu_world_hash_with_view(stage.world);
        WuSave *save = NULL;
        for (long failing = 1; !save; failing++) {
            failing_allocation = allocations + failing;
            save = wu_save_capture_whole(stage.world, NULL, NULL);
            cr_assert_eq(wu_world_hash_with_view(stage.world), hash, "seed %" PRIu64 ", allocation %ld", seed,
                         failing);
        }
        failing_allocation = 0;
        wu_save_destroy(save);
        stage_close(&stage);
    }
}
