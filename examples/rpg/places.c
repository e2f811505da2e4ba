/* What scenes place to join them up, and to keep the hero in view. Each scene gives these their zones. */
#include "rpg.h"

static void go_through(WuContext *cx, const WuZoneEntered *entered) {
    const Exit *exit = wu_self(cx, Exit);
    wu_play_sound(cx, "sounds/stairs");
    wu_change_scene(cx, wu_shared(cx, Valley)->scene, exit->scene, .fade = game(cx)->fade_seconds,
                    .bring = entered->entity, .to = exit->to);
}
static void exit_show(WuContext *cx) { wu_listen(cx, WuZoneEntered, go_through); }
WU_DEFINE_KIND(Exit, .show = exit_show, WU_FIELDS(Exit, scene, to));

/* While the hero is in a cutaway's zone, everything above a height fades away: the upper storey. */

enum { WHOLE, CUT };

static void fade_upper_storey(WuContext *cx) {
    Cutaway *cutaway = wu_self(cx, Cutaway);
    float step = cx->dt / cutaway->seconds,
          share = wu_clamp(cutaway->share + (wu_in_state(cx, CUT) ? step : -step), 0, 1);
    if (share == 0 && cutaway->share == 0) return;
    cutaway->share = share;
    for (WuWalk walk = wu_walk_group(cx, NULL); wu_next(&walk);)
        wu_opacity(wu_as(cx, walk.entity), wu_position(cx, walk.entity).y > cutaway->above ? 1 - share : 1);
}

static const WuState cutaway_states[] = {[WHOLE] = {.name = "whole"}, [CUT] = {.name = "cut"}};
static const WuTransition cutaway_transitions[] = {{"whole", "cut", WU_ON(WuZoneEntered)},
                                                   {"cut", "whole", WU_ON(WuZoneLeft)}};
WU_DEFINE_KIND(Cutaway, .update = fade_upper_storey, WU_STATES(cutaway_states),
               WU_TRANSITIONS(cutaway_transitions), WU_FIELDS(Cutaway, above, seconds, share));
