/* A fuzzer is slow to find one wrong number in a long file, so each field of a busy night's save gets its turn.
 */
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
    return root;
}

/* Takes over `wrong`, which is put in the member's place for one run. */
static void try_member(json_t *root, json_t *object, const char *name, json_t *wrong) {
    json_t *sound = json_incref(json_object_get(object, name));
    json_object_set_new(object, name, wrong);
    char *text = json_dumps(root, JSON_COMPACT);
    accepted += fuzz(fuzz_target("save"), scratch, text, strlen(text));
    tried++;
    free(text);
    if (sound) json_object_set_new(object, name, sound);
    else json_object_del(object, name);
}

/* A wrong value fills every element of an array. To a handle, a small number is some other entity. */
static void try_fields(json_t *root, json_t *fields) {
    json_t *reals = json_pack("[f, f, f, s]", 1e30, -1e30, 0.0, "nan");
    json_t *integers = json_pack("[i, i, i, i, i]", -1, 0, 2, 200, INT32_MAX), *value, *wrong;
    const char *name;
    size_t index;
    json_object_foreach(fields, name, value) {
        size_t length = json_array_size(value);
        json_t *wrongs = json_is_real(length ? json_array_get(value, 0) : value) ? reals : integers;
        json_array_foreach(wrongs, index, wrong) {
            json_t *filled = length ? json_array() : json_incref(wrong);
            for (size_t i = 0; i < length; i++) json_array_append(filled, wrong);
            try_member(root, fields, name, filled);
        }
    }
    json_decref(reals);
    json_decref(integers);
}

static void try_states(json_t *root, json_t *object, const WuMachineDefinition *machine) {
    try_member(root, object, "states", json_object());
    for (uint32_t i = 0; i < machine->state_count; i++) {
        json_t *states = json_object();
        for (const char *name = machine->states[i].name; name;
             name = machine->states[wu_machine_find_state(machine, name)].parent)
            json_object_set_new(states, name, json_integer(INT32_MAX));
        try_member(root, object, "states", states);
    }
}

static void try_first_of_kind(json_t *root, const WuKind *kind) {
    json_t *entity;
    size_t index;
    json_array_foreach(json_object_get(root, "entities"), index, entity) {
        if (strcmp(json_string_value(json_object_get(entity, "kind")), kind->type.name) != 0) continue;
        try_fields(root, json_object_get(entity, "fields"));
        try_states(root, entity, &kind->machine);
        try_member(root, entity, "kind", json_string("Gone"));
        try_member(root, entity, "asset", json_string("drops/gem"));
        try_member(root, entity, "parent", json_integer((json_int_t)index + 1));
        return;
    }
    cr_assert_fail("the save has no %s", kind->type.name);
}

Test(save_fields, any_one_out_of_range_is_refused_or_plays_on, .init = open_scratch, .fini = close_scratch) {
    json_t *root = busy_save(), *shared = json_object_get(root, "shared");
    for (const WuData *const *data = saved_round.shared; *data; data++) {
        try_fields(root, json_object_get(shared, (*data)->type.name));
        try_member(root, shared, (*data)->type.name, json_object());
    }
    for (const WuKind *const *kind = saved_round.kinds; *kind; kind++) try_first_of_kind(root, *kind);
    try_states(root, root, &flow.machine);
    cr_assert(accepted > 0 && accepted < tried, "%d of %d were accepted", accepted, tried);
    cr_log_info("%d of %d were accepted", accepted, tried);
    json_decref(root);
}
