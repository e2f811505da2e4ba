/* own_renderer, saved and loaded through its slot. The player builds, calls each wave and now and then hurries.
 */
#include "picnic.h"

#include "hostless.h"
#include <string.h>

static Session session;

WuWorld *open_game(void) {
    if (!session_open(&session, SOURCE_DIR "/examples/own_renderer/assets", NULL, NULL)) return NULL;
    wu_controls_resize(session.controls, COLUMNS, ROWS);
    session_step(&session);
    wu_signal(wu_root(session.world), NewRound);
    session_step(&session);
    return session.world;
}

void close_game(void) { session_close(&session); }

void step_game(uint32_t tick) {
    static const struct {
        const char *key;
        float x, z;
    } orders[] = {
        {"1", 4.5f, 5.5f}, {"2", 2.5f, 3.5f}, {"3", 5.5f, 5.5f}, {"1", 6.5f, 5.5f}, {"3", 9.5f, 3.5f}};
    uint32_t order = tick / 40 % WU_COUNT(orders);
    wu_controls_pointer(session.controls, orders[order].x, orders[order].z);
    wu_controls_set(session.controls, orders[order].key, (float)(tick % 40 == 5));
    wu_controls_set(session.controls, "MouseLeft", (float)(tick % 40 == 10));
    wu_controls_set(session.controls, "Space", (float)(tick % 200 == 100));
    wu_controls_set(session.controls, "F", (float)(tick % 300 >= 150));
    session_step(&session);
}

char *save_game(void) {
    wu_ask_save(wu_root(session.world));
    wu_slot_serve(session.slot);
    return wu_slot_text(session.slot) ? strdup(wu_slot_text(session.slot)) : NULL;
}

bool load_game(const char *text) {
    if (!wu_slot_set_text(session.slot, text, NULL)) return false;
    wu_ask_load(wu_root(session.world));
    wu_slot_serve(session.slot);
    return !wu_save_asked(session.world);
}
