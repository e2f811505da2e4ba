/* The random calls. Each draws its arguments first, since C leaves the order of arguments open. */
#include "chaos.h"

typedef struct Draw {
    WuEntity entity, other, thing;
    WuScope scope;
    WuVec3 place;
    float number, seconds;
    int state;
    uint32_t choice;
} Draw;

#define AS(T, handle) ((T){(handle).index, (handle).generation})
#define KEEP(list, call) \
    do { \
        __typeof__(call) made = (call); \
        if (!wu_is_null(made)) chaos.list[roll(REMEMBERED)] = AS(WuEntity, made); \
    } while (0)
#define ONE_OF(draw, ...) \
    (((const char *[]){__VA_ARGS__})[(draw)->choice % WU_COUNT(((const char *[]){__VA_ARGS__}))])

static WuEntity any_of(const WuEntity *list) {
    switch (roll(16)) {
    case 0: return (WuEntity){0};
    case 1: return chaos.foreign;
    case 2: return (WuEntity){UINT32_MAX, 1};
    case 3: return chaos.things[roll(REMEMBERED)];
    default: return list[roll(REMEMBERED)];
    }
}

static float any_number(float usual) {
    static const float odd[] = {0, -1, 1e30f, INFINITY, -INFINITY, NAN};
    return roll(25) ? wu_random_between(&chaos.dice, 0, usual) : odd[roll(WU_COUNT(odd))];
}

static Draw draw_arguments(WuContext *cx) {
    Draw draw;
    draw.entity = roll(3) ? any_of(chaos.entities) : cx->self;
    draw.other = any_of(chaos.entities);
    draw.thing = any_of(chaos.things);
    WuEntity scope = any_of(chaos.scopes);
    draw.scope = AS(WuScope, scope);
    draw.place.x = any_number(20) - 10;
    draw.place.y = roll(4) ? 0 : any_number(3);
    draw.place.z = any_number(20) - 10;
    draw.number = any_number(3);
    draw.seconds = any_number(0.5f);
    draw.state = (int)roll(STATE_COUNT + 2) - 1;
    draw.choice = roll(1 << 20);
    return draw;
}

static void call_entities(WuContext *cx, const Draw *d) {
    bool room = wu_group_count(cx, NULL) < 80;
    const char *asset =
        ONE_OF(d, NULL, NULL, "characters/hero", "enemies/zombunny", "characters/girl", "nothing/there");
    switch (roll(16)) {
    case 0:
    case 1:
    case 2:
        if (room) KEEP(entities, wu_show(cx, Imp, {.luck = 1}, .asset = asset, .position = d->place));
        break;
    case 3:
        if (room) KEEP(entities, wu_show(cx, Mote, {{0}}));
        break;
    case 4:
        if (room)
            KEEP(entities, wu_show(cx, Mote, {{0}}, .asset = asset, .parent = d->entity, .scale = d->number));
        break;
    case 5:
        if (room)
            KEEP(entities, wu_show(cx, Imp, {{0}}, .owner = d->scope, .machine = &chaos_small_machine,
                                   .state = ONE_OF(d, "work", "hop", "no")));
        break;
    case 6: wu_hide(cx, d->entity); break;
    case 7:
        if (roll(20) == 0) wu_hide_group(cx, ONE_OF(d, "imps", "motes", "none", NULL));
        break;
    case 8: wu_attach(cx, d->entity, d->other); break;
    case 9: wu_detach(cx, d->entity); break;
    case 10:
    case 11: KEEP(scopes, wu_apply_amount(cx, d->entity, d->choice % 2 ? &sore : &giddy, d->seconds, 2)); break;
    case 12: wu_remove(cx, d->entity, d->choice % 2 ? &giddy : NULL); break;
    case 13:
        wu_status_amount(cx), wu_status_remaining(cx, d->entity, NULL), wu_kind_of(cx, d->entity),
            wu_asset_of(cx, d->entity);
        break;
    case 14:
        if (wu_get(cx, Imp, d->entity)) wu_get(cx, Imp, d->entity)->luck = d->number;
        break;
    default: wu_self(cx, Imp)->luck += 1;
    }
}

static void call_machines(WuContext *cx, const Draw *d) {
    static Pot pot;
    switch (roll(12)) {
    case 0:
    case 1: wu_goto(cx, d->state); break;
    case 2: wu_force_with(cx, d->state, Shout, {1}); break;
    case 3: wu_goto_with(cx, d->state, Rumour, {d->other}); break;
    case 4: wu_finish(cx); break;
    case 5:
        wu_in_state(cx, d->state), wu_state_name(cx), wu_previous_state(cx), wu_time_in_state(cx),
            (void)wu_payload(cx, Shout);
        break;
    case 6:
        if (wu_census(cx->world).machines < 6) KEEP(entities, wu_machine_start(cx, &chaos_machine, Pot, &pot));
        break;
    case 7: wu_machine_stop(cx, AS(WuMachine, d->entity)); break;
    case 8: KEEP(things, wu_start(cx, chaos_task)); break;
    case 9: wu_task_running(cx, AS(WuTask, d->thing)), wu_task_cancel(cx, AS(WuTask, d->thing)); break;
    case 10: wu_share(cx, Pot, {3})->coins++; break;
    default: wu_shared(cx, Pot)->coins++;
    }
}

static void call_time_and_events(WuContext *cx, const Draw *d) {
    const WuEventType *const types[] = {WU_INFO(Shout),        WU_INFO(Rumour), WU_INFO(WuShown),
                                        WU_INFO(WuShowFailed), WU_INFO(WuCue),  WU_INFO(WuFormOpened)};
    switch (roll(16)) {
    case 0: KEEP(things, wu_after(cx, d->seconds, chaos_timer)); break;
    case 1:
        KEEP(things,
             d->choice % 2 ? wu_every(cx, d->number, chaos_timer) : wu_every_real(cx, d->number, chaos_timer));
        break;
    case 2: wu_timer_restart(cx, d->choice % 2 ? wu_this_timer(cx) : AS(WuTimer, d->thing), d->seconds); break;
    case 3:
        wu_timer_remaining(cx, AS(WuTimer, d->thing)),
            wu_timer_cancel(cx, d->choice % 2 ? wu_this_timer(cx) : AS(WuTimer, d->thing));
        break;
    case 4:
    case 5: KEEP(things, wu_listen_event(cx, types[d->choice % WU_COUNT(types)], chaos_listener)); break;
    case 6: wu_listener_end(cx, AS(WuListener, d->thing)), wu_release(cx, AS(WuHold, d->thing)); break;
    case 7: wu_fire(cx, Shout, {d->state}); break;
    case 8: wu_fire(cx, Rumour, {wu_sender(cx)}); break;
    case 9: wu_send(cx, d->entity, Shout, {wu_is_replay(cx)}); break;
    case 10: KEEP(scopes, wu_scope(cx)); break;
    case 11: KEEP(scopes, wu_scope_open(cx)); break;
    case 12:
    case 13: wu_scope_end(cx, d->choice % 4 ? d->scope : wu_scope(cx)); break;
    case 14: wu_preload(cx, WU_ASSET_PREFAB, ONE_OF(d, "enemies/clown", "", NULL)); break;
    default:
        if (!chaos.outside) wu_step(cx->world, NULL), wu_settle(cx->world);
    }
}

static void call_space(WuContext *cx, const Draw *d) {
    WuFound found;
    switch (roll(23)) {
    case 0:
    case 1:
    case 2:
        wu_body(cx, d->entity, .radius = d->number / 2, .height = 1, .layers = d->choice % 4,
                .ghost = d->choice % 7 == 0);
        break;
    case 3: wu_grounded(cx, d->entity), wu_remove_body(cx, d->entity); break;
    case 4:
        wu_set_position(cx, d->entity, d->place), wu_set_yaw(cx, d->other, d->number),
            wu_face(cx, d->other, d->place);
        break;
    case 5: wu_teleport(cx, d->entity, d->place), wu_set_scale(cx, d->other, d->number); break;
    case 6:
        wu_set_velocity(cx, d->entity, d->place), wu_lob(cx, d->other, d->place, d->seconds, d->number);
        break;
    case 7: wu_jump(cx, d->entity, d->number), wu_push(cx, d->other, d->place); break;
    case 8:
        KEEP(things, d->choice % 4
                         ? wu_solid(cx, .position = d->place, .size = {d->number, 1, 2}, .yaw = d->seconds)
                         : wu_floor(cx, .width = d->number * 20, .depth = 40));
        break;
    case 9:
    case 10:
        KEEP(things,
             wu_seek(cx, .entity = d->other, .point = d->place, .speed = d->number, .stop = d->seconds));
        break;
    case 11:
        KEEP(things, d->choice % 2 ? wu_flee(cx, .entity = d->other, .speed = 3) : wu_steer(cx, d->place));
        break;
    case 12: KEEP(things, d->choice % 2 ? wu_scale_speed(cx, d->number) : wu_decoy(cx, d->other)); break;
    case 13:
        wu_order_end(cx, AS(WuOrder, d->thing)), wu_obstacle_end(cx, AS(WuObstacle, d->thing)),
            wu_rig_end(cx, AS(WuRig, d->thing));
        break;
    case 14:
        for (found = wu_find(cx, .center = d->place, .radius = d->number * 4); wu_next_found(&found);) {
            chaos_require(wu_alive(cx, found.entity), "a query finds nobody who is hidden");
            if (roll(8) == 0) wu_hide(cx, found.entity);
        }
        break;
    case 15:
        wu_nearest(cx, .center = d->place, .radius = 9, .direction = d->place, .angle = d->number),
            wu_free_spot(cx, d->place, d->number);
        break;
    case 16:
        wu_ray(cx, .from = d->place, .direction = {1, 0, d->number}, .length = d->number * 9),
            wu_pierce(cx, .direction = d->place, .length = 9, .radius = d->seconds);
        break;
    case 17:
        KEEP(things, d->choice % 2 ? wu_follow(cx, .entity = d->entity, .offset = d->place, .ease = d->seconds,
                                               .group_margin = (float)(d->choice % 3))
                                   : wu_orbit(cx, .entity = d->entity, .distance = d->number));
        break;
    case 18:
        if (d->choice % 4 == 0) wu_welcome_players(cx, 3), wu_rumble(cx, d->number, d->seconds);
        if (d->choice % 4 == 1) wu_set_player(cx, (int)roll(4)), wu_join_group(cx, d->entity);
        if (d->choice % 8 == 2) wu_player_leave(cx, wu_player(cx));
        if (d->choice % 8 == 3) wu_close_joining(cx);
        wu_shake(cx, d->number, d->seconds), wu_turn_camera(cx, d->number, 0), wu_off_screen(cx, d->number, 1),
            wu_off_view(cx, d->seconds, d->number, 1), wu_clicked(cx, d->entity);
        break;
    case 20:
        KEEP(things, d->choice % 2
                         ? wu_way_cost(cx, .position = d->place, .size = {4, 1, d->number}, .cost = d->number)
                         : wu_way_link(cx, .from = d->place, .to = {d->number, 0, d->seconds},
                                       .one_way = d->choice % 3));
        break;
    case 21: wu_way_mark_end(cx, AS(WuWayMark, d->thing)), wu_goal_unreachable(cx, d->entity); break;
    case 22: {
        WuPath path = d->choice % 2 ? wu_way_of(cx, d->entity)
                                    : wu_path(cx, .entity = d->other, .body = {.radius = 0.5f}, .to = d->place);
        chaos_require(path.count != 1 && path.length >= 0 && (path.count || !path.reaches),
                      "a path has a start and an end, or is nothing");
        break;
    }
    default:
        wu_pose(cx, d->entity), wu_speed(cx, d->entity), wu_arrived(cx, d->entity),
            wu_distance_between(cx, d->entity, d->other), wu_pointed_at(cx, 0);
    }
}

static WuObstacle add_surface(WuContext *cx, const Draw *d) {
    const float heights[] = {0, d->number, -d->seconds, 1, d->place.x / 5, 0, 0.5f, 0, d->number};
    const WuVec3 vertices[] = {{-6, 0, -6}, {6, d->seconds, -6}, {0, d->number, 6}, d->place};
    const uint32_t indices[] = {0, 1, 2, 1, 2, 3, 0, 2, d->choice % 31 ? 3 : 4};
    WuSolid solid = {
        d->place, {4 + d->number, d->seconds * 4, 6}, .yaw = d->number, .one_way = d->choice % 5 == 0};
    if (d->choice % 7 < 2) solid.follows = d->other;
    if (d->choice % 4 == 0) solid.ramp = true, solid.color = (WuColor){d->seconds, 0, 0, 1};
    if (d->choice % 4 == 1) solid.heights = heights, solid.columns = solid.rows = 3;
    if (d->choice % 4 == 2)
        solid = (WuSolid){.vertices = vertices,
                          .vertex_count = 4,
                          .indices = indices,
                          .index_count = 9,
                          .follows = solid.follows};
    return wu_add_solid(cx, &solid);
}

static void call_ground(WuContext *cx, const Draw *d) {
    WuSketchLine lines[64];
    switch (roll(10)) {
    case 0:
    case 1:
        /* Seldom, since each makes the ways over it be found again for every size of body. */
        if (roll(8) == 0) KEEP(things, add_surface(cx, d));
        break;
    case 2:
        wu_body(cx, d->entity, .radius = d->number * (d->choice % 50 ? 0.3f : 9), .step_height = d->seconds,
                .max_slope = d->number / 2, .weightless = d->choice % 9 == 0);
        break;
    case 3:
        if (d->choice % 8 == 0)
            KEEP(things, wu_floor(cx, .bottomless = true, .side_view = d->choice % 16 == 0));
        wu_blocked(cx, d->entity, d->place);
        wu_drop_through(cx, d->entity), wu_is_free(cx, wu_ground_at(cx, d->place).point, d->seconds);
        break;
    case 4:
        KEEP(things, wu_zone(cx, .position = d->place, .size = {9, d->seconds, d->number * 3},
                             .radius = d->choice % 2 ? d->number : 0,
                             .follows = d->choice % 3 ? (WuEntity){0} : d->other,
                             .tells = (WuTell)(d->choice % 13 / 4)));
        break;
    case 5:
        for (WuFound found = wu_find_in_zone(cx, AS(WuZone, d->thing)); wu_next_found(&found);)
            chaos_require(wu_in_zone(cx, AS(WuZone, d->thing), found.entity),
                          "a zone finds those that are in it");
        if (d->choice % 2) wu_zone_end(cx, AS(WuZone, d->thing));
        break;
    case 6:
        KEEP(things,
             wu_listen_event(cx, d->choice % 2 ? WU_INFO(WuZoneEntered) : WU_INFO(WuZoneLeft), chaos_listener));
        break;
    case 7: wu_set_tilt(cx, d->entity, d->number, d->seconds), wu_point_along(cx, d->other, d->place); break;
    case 8:
        wu_face_velocity(cx, d->entity, d->choice % 4), wu_pointing(cx, d->other), wu_pointer_on_floor(cx);
        break;
    default:
        wu_sketch_lines(cx->world, &(WuSketch){d->place, d->number * 9, .blend = d->seconds}, lines,
                        WU_COUNT(lines));
    }
}

static void call_mixing(WuContext *cx, const Draw *d, const char *clip) {
    const char *part = ONE_OF(d, "hand", "body", NULL);
    const WuBlendPoint2d plane[] = {
        {"idle", {0, 0}}, {"walk", {0, 2}}, {clip, {d->seconds, 1}}, {"run", {-2, 2}}};
    switch (roll(6)) {
    case 0: wu_play_blend(cx, (WuBlendPoint[]){{"idle", 0}, {clip, 2}}, 2, d->number, d->seconds); break;
    case 1:
        wu_play_blend_2d(cx, plane, WU_COUNT(plane), (WuVec2){d->place.x / 9, d->number}, d->seconds);
        break;
    case 2: wu_play_layer(cx, clip, part, d->seconds); break;
    case 3:
        wu_set_position(cx, d->other, wu_part_position(cx, d->entity, part)), wu_within_cue(cx, "hit");
        break;
    default: wu_layer(cx, clip, part, d->seconds, .weight = d->number / 4, .additive = d->choice % 2);
    }
}

static void call_sprites(WuContext *cx, const Draw *d) {
    switch (d->choice % 6) {
    case 0: wu_flip_sprite(cx, d->choice & 8, d->choice & 16), wu_turn_sprite(cx, d->number); break;
    case 1: wu_set_sprite_layer(cx, (int)(d->choice % 30000) - 15000); break;
    case 2:
        KEEP(things, wu_camera_2d(cx, .view = d->choice / 6 % 4, .follows = d->entity, .zoom = d->number,
                                  .high = d->place, .dead_zone = {d->seconds, 1}, .ease = d->seconds,
                                  .glide = d->choice & 64));
        break;
    case 3: wu_zoom_camera(cx, d->number), wu_pan_camera(cx, d->place); break;
    case 4: wu_bound_camera(cx, d->place, wu_vec3(9, 9, 9)), wu_pointed_at(cx, 0); break;
    default: {
        WuDrawnSprite sprites[4];
        WuPixelView view = wu_pixel_view(wu_camera_view(cx->world, 0.5f), 640, 360);
        wu_sprite_list(cx->world, &view, 0.5f, sprites, WU_COUNT(sprites));
    }
    }
}

static void call_looks_and_sound(WuContext *cx, const Draw *d) {
    const char *clip = ONE_OF(d, "walk", "attack1", "die", "idle", "none", NULL),
               *sound = ONE_OF(d, "sounds/gem", "sounds/music", "", NULL);
    switch (roll(14)) {
    case 0:
    case 1:
        wu_play_clip(cx, clip, d->seconds), wu_clip_finished(cx), wu_clip_length(cx, clip), wu_clip_name(cx);
        break;
    case 2:
    case 3: call_mixing(cx, d, clip); break;
    case 4: wu_set_clip_speed(cx, d->number), wu_scale_animation(cx, d->number); break;
    case 5:
        wu_tint(cx, (WuColor){1, d->number, 0, 1}), wu_opacity(cx, d->seconds), wu_flash(cx),
            call_sprites(cx, d);
        break;
    case 6:
        wu_stretch(cx, d->place), wu_pin(cx, "hand"), wu_see_through(cx), wu_keep_in_view(cx, d->entity);
        wu_hide_part(cx, ONE_OF(d, "hand", "body", NULL)), wu_show_part(cx, "hand");
        break;
    case 7:
        wu_burst(cx, "effects/puff", .position = d->place), wu_beam(cx, .to = d->place, .seconds = d->seconds);
        break;
    case 8: KEEP(things, wu_light(cx, .entity = d->entity, .range = d->number)); break;
    case 9:
        wu_set_light(cx, AS(WuLamp, d->thing), &(WuLight){.position = d->place}),
            wu_light_end(cx, AS(WuLamp, d->thing)), wu_light_scene(cx, &wu_night, d->seconds);
        break;
    case 10:
        wu_play_sound(cx, sound, .entity = d->entity, .semitones = d->number, .duck = -d->seconds),
            wu_duck(cx, WU_MUSIC, -d->number);
        break;
    case 11:
        KEEP(things, d->choice % 3 ? wu_loop_sound(cx, sound, .fade_out = d->seconds,
                                                   .with = d->choice % 3 == 1 ? AS(WuSoundLoop, d->thing)
                                                                              : (WuSoundLoop){0})
                                   : wu_play_music(cx, sound, .fade_in = d->seconds));
        break;
    case 12:
        wu_fade_loop(cx, AS(WuSoundLoop, d->thing), -d->number, d->seconds),
            wu_loop_end(cx, AS(WuSoundLoop, d->thing));
        break;
    default:
        wu_set_loudness(cx, WU_MUSIC, d->seconds), wu_loudness(cx, NULL);
        wu_set_volume(cx, WU_EFFECTS, -d->number), wu_set_muted(cx, NULL, d->choice % 2),
            wu_claim_end(cx, AS(WuClaim, d->thing)), wu_claim_instance(cx, sound);
    }
}

static void call_tweens(WuContext *cx, const Draw *d) {
    uint32_t bits = roll(1 << 12);
    const WuTweening how = {d->seconds,
                            (WuEase)roll(WU_EASE_COUNT + 1),
                            bits & 3 ? 0 : d->seconds,
                            (int)(bits >> 2 & 3) - 1,
                            bits & 16,
                            bits & 32,
                            bits & 64,
                            bits & 128};
    const char *path = ONE_OF(d, "", "resume", "none");
    switch (roll(9)) {
    case 0: KEEP(things, wu_start_position_tween(cx, d->entity, d->place, &how)); break;
    case 1:
        wu_start_yaw_tween(cx, d->entity, d->number, &how),
            wu_start_tilt_tween(cx, d->entity, 1, d->number, &how);
        break;
    case 2: KEEP(things, wu_start_scale_tween(cx, d->entity, d->number, &how)); break;
    case 3:
        wu_start_tint_tween(cx, (WuColor){1, 0, 0, d->seconds}, &how),
            wu_start_opacity_tween(cx, d->number, &how);
        break;
    case 4: KEEP(things, wu_tween_field(cx, Imp, luck, d->number, d->seconds, .yoyo = how.yoyo)); break;
    case 5: /* A plain machine's own Pot lies outside the world, and so outside its snapshots. */
        if (cx->type != WU_TYPE(Pot))
            KEEP(things, wu_tween_field(cx, Pot, coins, 90, d->seconds, .by = how.by));
        break;
    case 6:
        wu_start_widget_position_tween(cx, path, (WuVec2){d->number, 5}, &how),
            wu_start_widget_size_tween(cx, path, (WuVec2){9, d->number}, &how);
        wu_start_widget_scale_tween(cx, path, d->number, &how),
            wu_start_widget_turn_tween(cx, path, d->number, &how);
        KEEP(things, wu_start_widget_opacity_tween(cx, path, d->seconds, &how));
        break;
    case 7: wu_tween_running(cx, AS(WuTween, d->thing)), wu_tween_end(cx, AS(WuTween, d->thing)); break;
    default: wu_tween_finish(cx, AS(WuTween, d->thing));
    }
}

static void on_use(WuContext *cx, const WuUse *use) { chaos_run_hook(cx, HOOK_FORM); }

static void call_widgets(WuContext *cx, const Draw *d, const char *path) {
    const char *list = d->choice % 4 ? "blocks" : path, *kind = ONE_OF(d, "card", NULL, "card", "two words");
    WuVec2 pair = {d->number, d->seconds};
    switch (roll(6)) {
    case 5:
        wu_set_field_text(cx, path, kind), wu_field_text(cx, path), wu_field_is_typing(cx, path),
            wu_typewriter_restart(cx, path), wu_typewriter_finish(cx, path),
            wu_typing_starts_at(cx->world, pair), wu_typing_view(cx->world, &(WuTypingView){0});
        break;
    case 0:
        wu_insert_item(cx, list, d->state), wu_move_item(cx, list, 0, d->state),
            wu_remove_item(cx, list, (int)(d->choice % 3));
        break;
    case 1:
        wu_set_widget_position(cx, path, pair), wu_set_widget_scale(cx, path, d->seconds),
            wu_set_widget_turn(cx, path, d->number), wu_set_widget_size(cx, path, pair);
        break;
    case 2:
        wu_widget_position(cx, path), wu_widget_size(cx, path), wu_widget_scale(cx, path),
            wu_widget_turn(cx, path), wu_widget_scroll(cx, list), wu_widget_position_over(cx, path, list);
        break;
    case 3:
        wu_set_drag(cx, path, kind), wu_set_accepts(cx, list, kind), wu_set_tooltip(cx, path, kind),
            wu_set_options(cx, path, &kind, 1), wu_glide_from(cx, list, path),
            wu_take_drop(cx, &(WuDropped){.to = "resume"});
        break;
    default:
        wu_scroll_to(cx, path), wu_set_scroll(cx, list, d->number), wu_item_for(cx, list, d->entity, path),
            wu_set_widget_follow(cx, path, d->entity, d->place);
    }
}

static void call_forms_and_input(WuContext *cx, const Draw *d) {
    const char *path = ONE_OF(d, "resume", "restart", "title", "nowhere/3", "", NULL),
               *action = ONE_OF(d, WU_CLICK, WU_UI_ACCEPT, "no", NULL);
    char text[32];
    switch (roll(14)) {
    case 0:
        if (wu_census(cx->world).forms < 6)
            KEEP(entities, wu_open(cx, Sheet, {0}, .layout = ONE_OF(d, NULL, "ui/title", "ui/none")));
        break;
    case 1: KEEP(entities, wu_open(cx, Dialog, {0})); break;
    case 2: wu_close(cx, d->choice % 2 ? wu_this_form(cx) : AS(WuForm, d->entity)); break;
    case 3:
        wu_refocus(cx, AS(WuForm, d->entity)), wu_is_open(cx, wu_find_form(cx, Sheet)),
            wu_form_group(cx, "menus", d->state);
        break;
    case 4:
        wu_set_text(cx, path, "key", wu_number("n", d->number)), wu_set_value(cx, path, d->number),
            wu_set_count(cx, path, d->state);
        break;
    case 5:
        wu_set_visible(cx, path, d->choice % 2), wu_set_focus(cx, path), wu_set_zoom(cx, path, d->number),
            wu_set_style(cx, path, path);
        break;
    case 6: wu_widget_rect(cx, path), wu_widget_text(cx, path, text, sizeof text), wu_time_open(cx); break;
    case 7: wu_on_use(cx, path, on_use), wu_on_cancel(cx, chaos_timer); break;
    case 8:
        wu_float_text(cx, .number = d->number, .position = d->place, .seconds = d->seconds),
            wu_use_strings(cx, "strings/game");
        break;
    case 9:
        wu_pressed(cx, action), wu_take_press(cx, action), wu_stick(cx, action),
            wu_set_setting(cx, path, d->number);
        break;
    case 10: d->choice % 2 ? wu_capture_pointer(cx) : wu_free_pointer(cx); break;
    case 11:
    case 12: call_widgets(cx, d, path); break;
    default:
        wu_use_table(cx, WuSoundRow, "tables/sounds"), (void)wu_row(cx, WuSoundRow, path),
            (void)wu_row_at(cx, WuSoundRow, d->choice);
    }
}

static void call_checkpoints(WuContext *cx, const Draw *d) {
    const char *series = ONE_OF(d, "turn", "second", "turn", "", NULL);
    switch (roll(8)) {
    case 0: wu_checkpoint_count(cx, series), wu_checkpoint_age(cx, series, d->choice % 3); break;
    case 1:
        if (d->choice % 4 == 0) wu_checkpoints_end(cx, series);
        break;
    case 2:
        if (chaos.rewinds && d->choice % 2) wu_rewind(cx, series, d->choice % 3);
        else if (chaos.rewinds) wu_rewind_with(cx, series, 0, Rumour, {d->other});
        break;
    default: wu_checkpoint(cx, series, d->choice % 4);
    }
}

static void call_scenes(WuContext *cx, const Draw *d) {
    const char *address = ONE_OF(d, "hall", "cellar", "hall", "cellar", "nowhere", "", NULL);
    const char *name = ONE_OF(d, "a", "b", "c", NULL, "z");
    WuScope scene = d->choice % 3 ? wu_scene_of(cx, d->entity) : d->scope;
    float fade = d->choice % 4 ? 0 : d->seconds;
    switch (roll(12)) {
    case 0:
    case 1:
        if (wu_group_count(cx, NULL) < 80) KEEP(scopes, wu_load_scene(cx, address, .position = d->place));
        break;
    case 2: wu_remember_scenes(cx); break;
    case 3:
        if (wu_group_count(cx, NULL) < 80) KEEP(scopes, wu_load_scene(cx, address));
        break;
    case 4: d->choice % 2 ? (void)wu_forget_scene(cx, address) : (void)wu_preload_scene(cx, address); break;
    case 5: wu_scene_ready(cx, scene), wu_scene_progress(cx, scene), wu_scene_address(cx, scene); break;
    case 6: wu_thing_name(cx, d->entity), wu_scene_darkness(cx->world); break;
    case 7:
    case 8: KEEP(entities, wu_scene_find(cx, scene, name)); break;
    default: wu_change_scene(cx, scene, address, .fade = fade, .bring = d->entity, .to = name);
    }
}

static void call_tiles(WuContext *cx, const Draw *d) {
    WuScope scene = d->choice % 3 ? wu_scene_of(cx, d->entity) : d->scope;
    const char *layer = ONE_OF(d, "a", "a", "a", NULL, "z");
    WuTile tile =
        d->choice % 2 ? wu_tile_at(cx, layer, d->place) : wu_tile_in(cx, scene, layer, d->state, -d->state);
    uint32_t id = wu_tile_numbered(cx, wu_scene_of(cx, tile.map), "set", d->choice % 4) | d->choice << 29;
    if (roll(3)) wu_set_tile(cx, tile, d->choice % 5 ? id : 0);
    else wu_set_tiles(cx, tile, 2, 2, (uint32_t[]){id, 0, wu_tile_named(cx, scene, "brick"), tile.id});
    wu_tile_number(cx, tile, layer, 0), wu_tile_text(cx, tile, layer, NULL), wu_map_info(cx, scene);
    wu_map_number(cx, scene, layer, 0), wu_map_text(cx, scene, layer, NULL);
}

static void end_own_scope(WuContext *cx) { wu_scope_end(cx, wu_scope(cx)); }

/* A hold that lasted would leave the rest of the run with little to do. */
static void hold_briefly(WuContext *cx, const Draw *d) {
    WuScope scope = wu_scope_open(cx);
    if (wu_is_null(wu_after_real(wu_in(cx, scope), 0.05f, end_own_scope))) return;
    KEEP(things, d->choice % 2 ? wu_pause(wu_in(cx, scope)) : wu_scale_time(wu_in(cx, scope), d->number));
}

void chaos_call(WuContext *cx) {
    static void (*const areas[])(WuContext *, const Draw *) = {
        call_entities,        call_entities, call_machines,       call_time_and_events,
        call_time_and_events, call_space,    call_space,          call_ground,
        call_looks_and_sound, call_tweens,   call_forms_and_input};
    Draw draw = draw_arguments(cx);
    uint32_t whose = roll(12);
    WuContext *as = whose == 0   ? wu_in(cx, draw.scope)
                    : whose == 1 ? wu_procedures(cx)
                    : whose < 5  ? wu_as(cx, draw.other)
                                 : cx;
    if (roll(400) == 0) hold_briefly(as, &draw);
    else if (roll(150) == 0) call_checkpoints(as, &draw);
    else if (roll(25) == 0) call_scenes(as, &draw);
    else if (roll(40) == 0) call_tiles(as, &draw);
    else areas[roll(WU_COUNT(areas))](as, &draw);
}
