/* A fuzzer is slow to find one wrong number in a long file, so each field of a busy night's save gets its turn.
 */
#include "content/save_file.h"
#include "support/scratch.h"
#include "targets.h"
#include "toybox/app.h"
#include "toybox/saving.h"
#include "toybox/sheep.h"
#include "toybox/survival/build.h"
#include "toybox/weapons/weapons.h"
#include <criterion/criterion.h>
#include <jansson.h>

static int accepted, tried;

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
    throw_slime_around(cx, wu_vec3(0, 0, 0), 50, 1, 1);
    gain_experience(cx, 20);
    wu_run_steps(run, 2);
    WuSave *save = wu_save_capture(cx->world, &saved_round, NULL);
    char *text = wu_save_to_text(save, NULL);
    json_t *root = json_loads(text, 0, NULL);
    free(text);
    wu_save_destroy(save);
    wu_run_finish(run);
    return root;
}

/* Takes over `wrong`, which fills every element of an array. */
static void try_value(json_t *root, json_t *fields, const char *name, json_t *wrong) {
    json_t *sound = json_incref(json_object_get(fields, name));
    json_t *value = json_is_array(sound) ? json_array() : json_incref(wrong);
    for (size_t i = 0; i < json_array_size(sound); i++) json_array_append(value, wrong);
    json_object_set_new(fields, name, value);
    char *text = json_dumps(root, JSON_COMPACT);
    accepted += fuzz(fuzz_target("save"), scratch, text, strlen(text));
    tried++;
    free(text);
    json_object_set_new(fields, name, sound);
    json_decref(wrong);
}

static void try_fields(json_t *root, json_t *fields) {
    const char *name;
    json_t *value;
    json_object_foreach(fields, name, value) {
        if (json_is_real(json_is_array(value) ? json_array_get(value, 0) : value)) {
            try_value(root, fields, name, json_real(1e30));
            try_value(root, fields, name, json_real(-1e30));
            try_value(root, fields, name, json_string("nan"));
        } else {
            try_value(root, fields, name, json_integer(-1));
            try_value(root, fields, name, json_integer(200));
            try_value(root, fields, name, json_integer(INT32_MAX));
        }
    }
}

Test(save_fields, any_one_out_of_range_is_refused_or_plays_on, .init = open_scratch, .fini = close_scratch) {
    json_t *root = busy_save(), *seen = json_object(), *each;
    const char *name;
    size_t index;
    json_object_foreach(json_object_get(root, "shared"), name, each) try_fields(root, each);
    json_array_foreach(json_object_get(root, "entities"), index, each) {
        const char *kind = json_string_value(json_object_get(each, "kind"));
        if (!json_object_get(seen, kind)) try_fields(root, json_object_get(each, "fields"));
        json_object_set_new(seen, kind, json_true());
    }
    cr_assert(json_object_size(seen) >= 8 && accepted > 0 && accepted < tried, "%zu kinds; %d of %d accepted",
              json_object_size(seen), accepted, tried);
    json_decref(seen);
    json_decref(root);
}
