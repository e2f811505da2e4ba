#include "night.h"

#include "enemies/spawning.h"
#include "round.h"

void advance_night(WuContext *cx) {
    Round *round = wu_shared(cx, Round);
    float left = (float)mode_rules(cx)->dawn - (float)round->ticks * WU_TICK_SECONDS;
    wu_light_scene(in_round(cx), &wu_dawn, wu_clamp(1 - left / tuning(cx)->twilight, 0, 1));
    if (round_seconds(round) >= mode_rules(cx)->dawn) {
        round->enemies = 0; /* They all fall, for no score. */
        wu_signal(cx, DawnBroke);
        return;
    }
    send_waves(cx);
    if (round->horde) fill_horde(cx);
}
