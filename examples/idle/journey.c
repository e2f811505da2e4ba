/* The procedures: a journey keeps the purse, and each of its stages owns a road and all that is on it. */
#include "idle.h"

WU_DEFINE_DATA(Journey, WU_FIELDS(Journey, hero, stage, kills, gold, upgrades, saving_up));
WU_DEFINE_SIGNAL(Buy);
WU_DEFINE_EVENT(AutoBuy, WU_FIELDS(AutoBuy, on));

int damage(WuContext *cx) {
    return hero_row(cx)->damage + hero_row(cx)->damage_step * wu_shared(cx, Journey)->upgrades;
}
int price(WuContext *cx) {
    return hero_row(cx)->price + hero_row(cx)->price_step * wu_shared(cx, Journey)->upgrades;
}

static void on_buy(WuContext *cx, const Buy *buy) {
    (void)buy;
    Journey *journey = wu_shared(cx, Journey);
    if (journey->gold < price(cx)) return;
    journey->gold -= price(cx);
    journey->upgrades++;
    wu_play_sound(cx, "sounds/sharpen");
    wu_burst(cx, "effects/sharpen", .position = wu_position(cx, journey->hero));
}

static void on_auto_buy(WuContext *cx, const AutoBuy *auto_buy) {
    wu_shared(cx, Journey)->saving_up = !auto_buy->on;
}

static void on_slain(WuContext *cx, const Slain *slain) {
    wu_shared(cx, Journey)->kills++;
    wu_shared(cx, Journey)->gold += slain->gold;
}

static void journey_enter(WuContext *cx) {
    wu_share(cx, Journey, {0});
    wu_listen(cx, Buy, on_buy);
    wu_listen(cx, AutoBuy, on_auto_buy);
    wu_listen(cx, Slain, on_slain);
    wu_open(cx, Hud, {0});
    wu_play_music(cx, "sounds/music");
}

static void journey_update(WuContext *cx) {
    const Journey *journey = wu_shared(cx, Journey);
    if (wu_pressed(cx, "auto_buy")) wu_fire(cx, AutoBuy, {.on = journey->saving_up});
    if (wu_pressed(cx, "buy") || (!journey->saving_up && journey->gold >= price(cx))) wu_signal(cx, Buy);
    if (wu_pressed(cx, "quit")) wu_quit(cx, 0);
}

static void lay_road(WuContext *cx) {
    const Road *row = road(cx);
    wu_floor(cx, .width = row->width, .depth = 4 * row->length);
    for (int tile = -1; tile <= (int)(row->length / row->tile_length) + 2; tile++) {
        WuVec3 middle = {0, 0, (float)tile * row->tile_length};
        wu_show(cx, WuScenery, {0}, .asset = "scenery/road", .position = middle);
        wu_show(cx, WuScenery, {0}, .asset = "scenery/orchard", .position = middle);
    }
    wu_show(cx, WuScenery, {0}, .asset = "scenery/gate", .position = {0, 0, row->length});
}

static void stage_enter(WuContext *cx) {
    static const WuLighting *const skies[] = {&wu_daylight, &wu_dawn, &wu_night};
    Journey *journey = wu_shared(cx, Journey);
    const Road *row = road(cx);
    wu_light_scene(cx, skies[(size_t)journey->stage++ % WU_COUNT(skies)], 1);
    lay_road(cx);
    journey->hero = wu_show(cx, Hero, {{0}}, .asset = "characters/hero");
    wu_follow(cx, .entity = journey->hero, .offset = {row->camera_side, row->camera_up, -row->camera_back},
              .height = row->camera_height, .ease = row->camera_ease);
    if (journey->stage > 1) wu_play_sound(cx, "sounds/fanfare", .duck = -12);
    wu_open(cx, Banner, {journey->stage});
}

static void sprout_monster(WuContext *cx) {
    const Journey *journey = wu_shared(cx, Journey);
    uint32_t index = wu_random_below(wu_dice(cx), wu_row_count(cx, MonsterRow));
    const MonsterRow *row = wu_row_at(cx, MonsterRow, index);
    float side = wu_random_between(wu_dice(cx), -road(cx)->spawn_width, road(cx)->spawn_width) / 2;
    float along = wu_position(cx, journey->hero).z + road(cx)->spawn_ahead;
    float grown = 1 + road(cx)->growth * (float)(journey->stage - 1);
    if (along > road(cx)->length || wu_count(cx, Monster) >= road(cx)->spawn_cap) return;
    wu_show(cx, Monster, {index, .hp = (int)((float)row->hp * grown), .gold = (int)((float)row->gold * grown)},
            .asset = row->asset, .position = {side, 0, along}, .yaw = WU_PI);
}

static void keep_them_coming(WuContext *cx) {
    WU_BEGIN(cx);
    for (;;) {
        sprout_monster(cx);
        WU_WAIT(cx, road(cx)->spawn_seconds);
    }
    WU_END(cx);
}

static bool loaded(WuContext *cx) { return wu_assets_loading(cx) == 0; }
static bool through_the_gate(WuContext *cx) {
    return wu_position(cx, wu_shared(cx, Journey)->hero).z > road(cx)->length;
}

static const WuState states[] = {
    {.name = "loading"},
    {"journey", .first = "stage", .enter = journey_enter, .update = journey_update},
    {"stage", .parent = "journey", .enter = stage_enter, .task = keep_them_coming, .reenter = true},
};
static const WuTransition transitions[] = {
    {"loading", "journey", WU_WHEN(loaded)},
    {"stage", "stage", WU_WHEN(through_the_gate)},
};
WU_DEFINE_MACHINE(journey_procedures, WU_STATES(states), WU_TRANSITIONS(transitions));
