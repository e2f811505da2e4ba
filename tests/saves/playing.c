#include "playing.h"

WuSlot *slot;
const WuSaveSchema everything = {0};
static WuWorldDefinition launched;
static const WuSaveSchema *launched_schema;

static void quit(void) {
    wu_slot_close(slot);
    close_world();
    logged[0] = 0;
}

void launch(WuWorldDefinition definition, const WuSaveSchema *with) {
    if (slot) quit();
    else open_scratch();
    launched = definition;
    launched_schema = with;
    open_world_with(definition);
    slot = wu_slot_open(world, with ? with : &everything, in_scratch("save.json"));
    wu_settle(world);
    notes[0] = 0;
}

void relaunch(void) { launch(launched, launched_schema); }

void quit_for_good(void) {
    quit();
    close_scratch();
}

void serve(void) {
    wu_slot_serve(slot);
    wu_settle(world);
}

void ask(void (*request)(WuContext *)) {
    request(root);
    serve();
}

void save_and_continue(void) {
    ask(wu_ask_save);
    expect_no_errors();
    uint64_t hash = wu_world_hash(world);
    relaunch();
    ask(wu_ask_load);
    cr_assert(!logged[0] && wu_world_hash(world) == hash, "%s", logged);
}
