/* The hero: six states, with every transition in one table. */
#include "rpg.h"

#include <string.h>

WU_DEFINE_EVENT(Hit, WU_FIELDS(Hit, damage));
WU_DEFINE_EVENT(TalkBegan, WU_FIELDS(TalkBegan, villager));
WU_DEFINE_SIGNAL(TalkEnded);
WU_DEFINE_SIGNAL(HeroDied);
WU_DEFINE_SIGNAL(Revive);

static WuVec3 steering(WuContext *cx) { return wu_camera_relative(cx, wu_stick(cx, "move")); }

WuEntity in_reach_of(WuContext *cx, WuEntity hero, uint32_t layers) {
    return wu_nearest(cx, .center = wu_position(cx, hero), .radius = hero_row(cx)->talk_reach,
                      .layers = layers);
}

bool hero_lives(WuContext *cx) {
    const Hero *hero = wu_get(cx, Hero, the_hero(cx));
    return hero && hero->hp > 0;
}

void heal_hero(WuContext *cx, int hp) {
    Hero *hero = wu_get(cx, Hero, the_hero(cx));
    hero->hp = hero->hp + hp < hero_row(cx)->hp ? hero->hp + hp : hero_row(cx)->hp;
    wu_play_sound(cx, "sounds/heal");
}

/* Standing, walking and running */

WU_DECLARE_KIND(Sweat, WU_NO_DATA);
WU_DEFINE_KIND(Sweat, WU_NO_FIELDS);

/* The head and arms droop over whatever the legs are doing, until the status ends. */
static void pant(WuContext *cx) {
    wu_play_layer(cx, "pant", NULL, hero_row(cx)->idle_fade);
    wu_show(cx, Sweat, {0}, .asset = "effects/sweat", .parent = cx->self, .owner = wu_scope(cx));
}
WU_DEFINE_STATUS(exhausted, .begin = pant);

static void idle_enter(WuContext *cx) { wu_play_clip(cx, "idle", hero_row(cx)->idle_fade); }

static void walk(WuContext *cx) {
    wu_play_clip(cx, "walk", hero_row(cx)->walk_fade);
    wu_steer(cx, wu_times(steering(cx), hero_row(cx)->walk_speed));
}

static void kick_up_dust(WuContext *cx, const WuCue *step) {
    (void)step;
    wu_burst(cx, "effects/dust", .position = wu_position(cx, cx->self));
    make_noise(cx, hero_row(cx)->run_noise);
}

static void run_enter(WuContext *cx) {
    wu_play_clip(cx, "run", hero_row(cx)->run_fade);
    wu_steer(cx, wu_times(steering(cx), hero_row(cx)->run_speed));
    wu_listen(cx, WuCue, kick_up_dust);
}

static void run_update(WuContext *cx) {
    Hero *hero = wu_self(cx, Hero);
    float drain = hero_row(cx)->stamina_drain * cx->dt;
    wu_steer(cx, wu_times(steering(cx), hero_row(cx)->run_speed));
    hero->stamina -= drain;
    if (hero->stamina >= drain / 2) return; /* To the nearest tick. */
    hero->stamina = 0;
    wu_apply(cx, cx->self, &exhausted, hero_row(cx)->exhausted_seconds);
}

/* Attacking */

/* The pointer is captured only while play is on and no menu is up. */
static bool attacks(WuContext *cx) { return wu_pressed(cx, "attack") && wu_pointer_captured(cx); }

static void aim(WuContext *cx) {
    WuVec3 here = wu_position(cx, cx->self);
    WuEntity foe =
        wu_nearest(cx, .center = here, .radius = hero_row(cx)->aim_reach, .layers = MONSTERS | ARROWS);
    if (wu_is_null(foe) && wu_length(steering(cx)) == 0) foe = in_reach_of(cx, cx->self, URNS);
    wu_face(cx, cx->self, wu_is_null(foe) ? wu_add(here, steering(cx)) : wu_position(cx, foe));
}

static const Swing *swing_of(WuContext *cx) { return wu_row_at(cx, Swing, wu_self(cx, Hero)->swing); }

static void land_blow(WuContext *cx, const WuZoneEntered *struck) {
    wu_send(cx, struck->entity, Hit, {swing_of(cx)->damage});
    wu_push(cx, struck->entity, wu_times(wu_forward(cx, cx->self), swing_of(cx)->push));
    wu_shake(cx, swing_of(cx)->shake, WU_FLASH_SECONDS);
}

/* Each swing's clip has one cue, whose scope lasts while the blade is sweeping. */
static void strike(WuContext *cx, const WuCue *cue) {
    WuContext *sweep = wu_in(cx, cue->scope);
    float reach = swing_of(cx)->reach;
    wu_zone(sweep, .follows = cx->self, .position.z = reach * 0.4f, .radius = reach * 0.6f,
            .size.y = hero_row(cx)->height * 1.5f, .layers = MONSTERS | ARROWS | URNS);
    wu_listen(sweep, WuZoneEntered, land_blow);
    wu_burst(cx, "effects/swoosh", .position = wu_position(cx, cx->self), .yaw = wu_yaw(cx, cx->self));
    wu_play_sound(cx, swing_of(cx)->sound);
}

static void combo(WuContext *cx) {
    Hero *hero = wu_self(cx, Hero);
    WU_BEGIN(cx);
    wu_listen(cx, WuCue, strike);
    for (hero->swing = 0; hero->swing < wu_row_count(cx, Swing); hero->swing++) {
        hero->swing_again = false;
        aim(cx);
        wu_play_clip(cx, swing_of(cx)->clip, hero_row(cx)->action_fade);
        WU_WAIT_UNTIL(cx, wu_clip_finished(cx));
        if (!hero->swing_again) break;
    }
    WU_END(cx);
}

static void attack_update(WuContext *cx) { wu_self(cx, Hero)->swing_again |= attacks(cx); }

/* Talking and dying. Neither reads the input, so it is off while they last. */

static void talk_enter(WuContext *cx) {
    WuEntity villager = in_reach_of(cx, cx->self, VILLAGERS);
    wu_face(cx, cx->self, wu_position(cx, villager));
    wu_play_clip(cx, "talk", hero_row(cx)->idle_fade);
    wu_fire(cx, TalkBegan, {villager});
}

/* Each scene has a safe place at its origin. */
static void rise_at_home(WuContext *cx, const Revive *revive) {
    (void)revive;
    *wu_self(cx, Hero) = (Hero){.hp = hero_row(cx)->hp, .stamina = hero_row(cx)->stamina};
    wu_teleport(cx, cx->self, wu_vec3(0, 0, 0));
}

static void die_enter(WuContext *cx) {
    wu_remove(cx, cx->self, &exhausted);
    wu_play_clip(cx, "die", hero_row(cx)->action_fade);
    wu_listen(cx, Revive, rise_at_home);
    wu_play_sound(cx, "sounds/fall");
    wu_signal(cx, HeroDied);
}

static bool has_no_hp(WuContext *cx) { return wu_self(cx, Hero)->hp == 0; }
static bool talks(WuContext *cx) {
    return wu_pressed(cx, "talk") && !wu_is_null(in_reach_of(cx, cx->self, VILLAGERS));
}
static bool stands(WuContext *cx) { return wu_length(steering(cx)) == 0; }
static bool runs(WuContext *cx) {
    return !stands(cx) && wu_held(cx, "run") && !wu_has(cx, cx->self, &exhausted);
}
static bool walks(WuContext *cx) { return !stands(cx) && !runs(cx); }

static const WuState states[] = {
    [IDLE] = {"idle", .enter = idle_enter},
    [TALK] = {"talk", .enter = talk_enter},
    [WALK] = {"walk", .enter = walk, .update = walk},
    [RUN] = {"run", .enter = run_enter, .update = run_update},
    [ATTACK] = {"attack", .task = combo, .update = attack_update, .must_finish = true},
    [DIE] = {"die", .enter = die_enter},
};

/* The first row that holds wins, so a tick makes one transition at most. */
static const WuTransition transitions[] = {
    {WU_ANY_STATE, "die", WU_WHEN(has_no_hp), .force = true},
    {"idle", "attack", WU_WHEN(attacks)},
    {"idle", "talk", WU_WHEN(talks)},
    {"idle", "run", WU_WHEN(runs)},
    {"idle", "walk", WU_WHEN(walks)},
    {"walk", "attack", WU_WHEN(attacks)},
    {"walk", "talk", WU_WHEN(talks)},
    {"walk", "run", WU_WHEN(runs)},
    {"walk", "idle", WU_WHEN(stands)},
    {"run", "attack", WU_WHEN(attacks)},
    {"run", "talk", WU_WHEN(talks)},
    {"run", "walk", WU_WHEN(walks)},
    {"run", "idle", WU_WHEN(stands)},
    {"attack", "idle", .finished = true},
    {"talk", "idle", WU_ON(TalkEnded)},
    {"die", "idle", WU_ON(Revive)},
};

/* Whatever the state */

static void on_hit(WuContext *cx, const Hit *hit) {
    Hero *hero = wu_self(cx, Hero);
    if (hero->hp == 0) return;
    hero->hp = hit->damage < hero->hp ? hero->hp - hit->damage : 0;
    wu_flash(cx);
    wu_layer(cx, .clip = "flinch", .additive = true);
    wu_play_sound(cx, "sounds/hurt");
    wu_float_text(cx, .number = -hit->damage, .color = wu_rgb(0xff6b6b),
                  .position = wu_add(wu_position(cx, cx->self), wu_vec3(0, hero_row(cx)->height, 0)));
}

static void sound_step(WuContext *cx, const WuCue *cue) {
    if (strcmp(cue->name, "step") == 0)
        wu_play_sound(cx, level(cx)->step, .decibels = wu_in_state(cx, RUN) ? 0 : -8);
}

static void hero_show(WuContext *cx) {
    wu_body(cx, cx->self, .radius = hero_row(cx)->radius, .height = hero_row(cx)->height, .layers = HEROES);
    wu_keep_in_view(cx, cx->self);
    wu_listen(cx, Hit, on_hit);
    wu_listen(cx, WuCue, sound_step);
}

static void catch_breath(WuContext *cx) {
    Hero *hero = wu_self(cx, Hero);
    if (wu_in_state(cx, RUN)) return;
    hero->stamina = wu_min(hero->stamina + hero_row(cx)->stamina_return * cx->dt, hero_row(cx)->stamina);
}

WU_DEFINE_KIND(Hero, .show = hero_show, .update = catch_breath, WU_STATES(states), WU_TRANSITIONS(transitions),
               WU_FIELDS(Hero, hp, stamina, swing, swing_again));
