/* A door that opens at a knock, and closes by itself: a state machine over a plain struct. */
#include <stdio.h>
#include <windup/windup.h>

WU_DECLARE_DATA(Door, { int guests; });
WU_DEFINE_DATA(Door, WU_FIELDS(Door, guests));
WU_DECLARE_SIGNAL(Knock);
WU_DEFINE_SIGNAL(Knock);

static void let_in(WuContext *cx) { printf("%.1f s: guest %d\n", wu_time(cx), ++wu_self(cx, Door)->guests); }
static void shut(WuContext *cx) { printf("%.1f s: closed\n", wu_time(cx)); }

static const WuState states[] = {{"closed", .enter = shut}, {"open", .enter = let_in}};
static const WuTransition transitions[] = {{"closed", "open", WU_ON(Knock)}, {"open", "closed", .after = 2}};
WU_DEFINE_MACHINE(door_machine, WU_STATES(states), WU_TRANSITIONS(transitions));

int main(void) {
    Door door = {0};
    WuWorld *world = wu_world_create(NULL);
    if (!world) return 1;
    wu_machine_start(wu_root(world), &door_machine, Door, &door);
    for (int tick = 0; tick < 6 * WU_TICKS_PER_SECOND; tick++) {
        if (tick % 90 == 30) wu_signal(wu_root(world), Knock);
        wu_step(world, NULL);
    }
    wu_world_destroy(world);
    return 0;
}
