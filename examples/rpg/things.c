/* Urns, the buns in them, and spikes. */
#include "rpg.h"

static void eat_if_hurt(WuContext *cx) {
    const Hero *hero = wu_get(cx, Hero, the_hero(cx));
    if (!hero_lives(cx) || hero->hp == hero_row(cx)->hp ||
        wu_distance(wu_position(cx, cx->self), wu_position(cx, the_hero(cx))) > 3 * hero_row(cx)->radius)
        return;
    heal_hero(cx, hero_row(cx)->bun_hp);
    wu_float_text(cx, .text = "+{number}", .number = hero_row(cx)->bun_hp, .color = wu_rgb(0x9be86b),
                  .position = wu_position(cx, cx->self));
    wu_hide(cx, cx->self);
}
WU_DEFINE_KIND(Bun, .update = eat_if_hurt, WU_NO_FIELDS);

/* The crash draws rats, which is one way to get them off their rounds. */
static void shatter(WuContext *cx, const Hit *hit) {
    (void)hit;
    WuVec3 here = wu_position(cx, cx->self);
    wu_burst(cx, "effects/shards", .position = here);
    wu_play_sound_at(cx, here, "sounds/thunk", .semitones = 5);
    make_noise(cx, hero_row(cx)->run_noise);
    if (wu_self(cx, Urn)->holds_bun) wu_show(cx, Bun, {0}, .asset = "items/bun", .position = here);
    wu_hide(cx, cx->self);
}

static void urn_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = 0.4f, .firm = true, .layers = URNS);
    wu_listen(cx, Hit, shatter);
}
WU_DEFINE_KIND(Urn, .show = urn_show, WU_FIELDS(Urn, holds_bun));

/* Spikes have no timer and no flag: they hurt for as long as their clip's cue says that they are up. */

static void prick(WuContext *cx, const WuZoneEntered *entered) {
    wu_send(cx, entered->entity, Hit, {wu_self(cx, Spikes)->damage});
}

static void spring_up(WuContext *cx, const WuCue *cue) {
    WuContext *up = wu_in(cx, cue->scope);
    wu_zone(up, .follows = cx->self, .size = wu_self(cx, Spikes)->size, .layers = HEROES);
    wu_listen(up, WuZoneEntered, prick);
    if (wu_distance_between(cx, cx->self, the_hero(cx)) < 8)
        wu_play_sound(cx, "sounds/spikes", .entity = cx->self);
}

static void start_stabbing(WuContext *cx) { wu_play_clip(cx, "stab", 0); }

static void spikes_show(WuContext *cx) {
    wu_listen(cx, WuCue, spring_up);
    wu_after(cx, wu_self(cx, Spikes)->delay, start_stabbing);
}
WU_DEFINE_KIND(Spikes, .show = spikes_show, WU_FIELDS(Spikes, size, damage, delay));
