/* A fuzzer is slow to find one wrong number in a long file, so each list of a busy night's save gets its turn,
 * with the checksums removed. Each gets one wrong value. To give every one to the lists under a path, and none
 * to the others, set WINDUP_THOROUGH to it: "/world/timers", or "/" for all. */
#include "content/save_file.h"
#include "support/scratch.h"
#include "targets.h"
#include "toybox/app.h"
#include "toybox/flow.h"
#include "toybox/saving.h"
#include "toybox/sheep.h"
#include "toybox/survival/build.h"
#include "toybox/survival/drops.h"
#include "toybox/survival/shots.h"
#include "toybox/weapons/weapons.h"
#include <criterion/criterion.h>
#include <jansson.h>
#include <sys/wait.h>
#include <unistd.h>

static int accepted, tried;
static bool thorough;

/* With every card at work, and something of every saved kind in the air. */
static json_t *busy_save(void) {
    WuRun *run = wu_run_start(&toybox, &(WuRunDefinition){WU_ARGUMENTS("--horde", "12")}, NULL);
    WuContext *cx = wu_root(wu_run_world(run));
    wu_shared(cx, Round)->horde = 0;
    for (Card card = CARD_CHAIN; card < CARD_COUNT; card++) take_card(cx, card);
    wu_run_steps(run, 90);
    gather_sheep_points(cx, 100000);
    call_sheep(cx);
    throw_stink(cx, wu_vec3(9, 0, 0));
    wu_show(in_round(cx), Cloud, {.clears_at = 1000});
    drop_jack(cx, power_of(cx, CARD_JACK));
    drop(cx, GEM, 1, wu_vec3(0, 0, 9));
    throw_slime_around(cx, wu_vec3(0, 0, 0), 50, 1, 1);
    gain_experience(cx, 20);
    wu_run_steps(run, 2);
    WuSave *save = wu_save_capture(cx->world, &saved_round, NULL);
    char *text = wu_save_to_text(save, &(WuSaveLabel){0}, NULL);
    json_t *root = json_loads(text, 0, NULL);
    free(text);
    wu_save_destroy(save);
    wu_run_finish(run);
    json_object_del(root, "checks");
    return root;
}

enum { REFUSED = 40, SECONDS_ALLOWED = 120 };

/* In a child, so that a fault is reported with what led to it and the rest are still tried. */
static void try_save(json_t *root, const char *path, const char *change) {
    const char *only = getenv("WINDUP_THOROUGH");
    if (only && strncmp(path, only, strlen(only)) != 0) return;
    pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS_ALLOWED);
        char *text = json_dumps(root, JSON_COMPACT);
        _exit(fuzz(fuzz_target("save"), scratch, text, strlen(text)) ? 0 : REFUSED);
    }
    int status;
    waitpid(child, &status, 0);
    cr_expect(WIFEXITED(status) && (!status || WEXITSTATUS(status) == REFUSED), "%s: %s", path, change);
    accepted += !status;
    tried++;
}

/* Takes over `wrong`, which is put in the member's place for one run. */
static void try_member(json_t *root, json_t *object, const char *name, json_t *wrong, const char *path) {
    json_t *sound = json_incref(json_object_get(object, name));
    char change[80] = "";
    char *text = json_dumps(wrong, JSON_COMPACT | JSON_ENCODE_ANY);
    snprintf(change, sizeof change, "%s", text);
    free(text);
    json_object_set_new(object, name, wrong);
    try_save(root, path, change);
    json_object_set_new(object, name, sound);
}

/* A small number is some other entity, node or name, which is the likeliest to get past a check. */
static json_t *wrong_for(const json_t *value, size_t choice) {
    static const double reals[] = {1e30, -1e30, 0, 1e-30, -1};
    static const json_int_t integers[] = {-1, 0, 2, 200, INT32_MAX};
    if (json_is_string(value)) return json_string(choice % 2 ? "" : choice % 4 ? "drops/gem" : "Gem");
    if (choice == WU_COUNT(reals))
        return json_is_real(value) ? json_string("nan") : json_integer(json_integer_value(value) + 1);
    return json_is_real(value) ? json_real(reals[choice]) : json_integer(integers[choice]);
}

static void try_values(json_t *root, json_t *object, const char *name, const char *path) {
    enum { WRONG_VALUES = 6, CHOICES = WRONG_VALUES + 1 };
    static WuRandom dice = {1};
    json_t *sound = json_object_get(object, name);
    size_t length = json_array_size(sound), first = wu_random_below(&dice, CHOICES);
    bool repeated = json_is_object(json_array_get(sound, 1));
    for (size_t turn = 0; turn < (thorough || getenv("WINDUP_THOROUGH") ? CHOICES : 1); turn++) {
        size_t choice = (first + turn * 3) % CHOICES;
        size_t index = repeated ? 0 : wu_random_below(&dice, (uint32_t)length + !length);
        json_t *wrong = choice == WRONG_VALUES ? json_array() : json_copy(sound);
        if (!json_is_array(wrong)) {
            json_decref(wrong);
            wrong = wrong_for(sound, choice);
        } else if (choice != WRONG_VALUES) {
            json_array_set_new(wrong, index, wrong_for(json_array_get(sound, index), choice));
        }
        char place[300];
        snprintf(place, sizeof place, "%s[%zu]", path, index);
        try_member(root, object, name, wrong, place);
    }
}

static void try_all(json_t *root, json_t *object, const char *path) {
    const char *name;
    json_t *value, *item;
    json_object_foreach(object, name, value) {
        char inner[256];
        snprintf(inner, sizeof inner, "%s/%s", path, name);
        if (json_is_object(value)) {
            try_member(root, object, name, json_object(), inner);
            try_all(root, value, inner);
        } else if (json_is_object(json_array_get(value, 0))) {
            /* Version 1's entities: the first of each kind. */
            json_t *seen = json_object();
            size_t index;
            json_array_foreach(value, index, item) {
                const char *kind = json_string_value(json_object_get(item, "kind"));
                if (kind && json_object_get(seen, kind)) continue;
                if (kind) json_object_set_new(seen, kind, json_true());
                try_all(root, item, inner);
            }
            json_decref(seen);
        } else {
            try_values(root, object, name, inner);
        }
    }
}

static void try_everything(json_t *root) {
    char *text = json_dumps(root, 0);
    cr_assert(fuzz(fuzz_target("save"), scratch, text, strlen(text)), "the sound save was refused");
    free(text);
    try_all(root, root, "");
    cr_assert(getenv("WINDUP_THOROUGH") || (accepted > 0 && accepted < tried), "%d of %d were accepted",
              accepted, tried);
    cr_log_info("%d of %d were accepted", accepted, tried);
    json_decref(root);
}

TestSuite(save_fields, .init = open_scratch, .fini = close_scratch);

Test(save_fields, any_one_that_is_wrong_is_refused_or_plays_on) { try_everything(busy_save()); }

Test(save_fields, so_is_any_one_of_version_1) {
    thorough = true; /* It has few enough values. */
    try_everything(json_load_file(SOURCE_DIR "/tests/fuzz/seeds/save-busy.json", 0, NULL));
}
