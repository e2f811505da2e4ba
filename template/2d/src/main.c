/* A 2D start: run and jump through a map from Tiled, and take its coins. 16 pixels are a metre. */
#include <windup/host.h>

#define GRAVITY 54.0f
#define RUN_SPEED 7.0f
#define JUMP_SPEED 19.0f

WU_DECLARE_DATA(Round, {
    WuEntity hero;
    int coins;
});
WU_DEFINE_DATA(Round, WU_FIELDS(Round, hero, coins));

/* An object in the map whose class is Hero or Coin becomes an entity of that kind. */
static void hero_show(WuContext *cx) { wu_body(cx, cx->self, .radius = 0.3f, .height = 0.9f); }

static void hero_update(WuContext *cx) {
    bool grounded = wu_grounded(cx, cx->self);
    WuVec3 velocity = wu_velocity(cx, cx->self);
    velocity.x = RUN_SPEED * wu_axis(cx, "left", "right");
    if (grounded && wu_pressed(cx, "jump")) velocity.y = JUMP_SPEED;
    if (wu_released(cx, "jump") && velocity.y > 0) velocity.y /= 2;
    wu_set_velocity(cx, cx->self, velocity);
    if (velocity.x != 0) wu_flip_sprite(cx, velocity.x < 0, false);
    wu_play_clip(cx, !grounded ? "jump" : velocity.x != 0 ? "run" : "idle", 0);
}

WU_DECLARE_KIND(Hero, WU_NO_DATA);
WU_DEFINE_KIND(Hero, .show = hero_show, .update = hero_update, WU_NO_FIELDS);

static void on_coin_touched(WuContext *cx, const WuZoneEntered *touched) {
    (void)touched;
    wu_shared(cx, Round)->coins++;
    wu_hide(cx, cx->self);
}

static void coin_show(WuContext *cx) {
    wu_zone(cx, .follows = cx->self, .size = {0.8f, 0.9f, 1});
    wu_listen(cx, WuZoneEntered, on_coin_touched);
}

WU_DECLARE_KIND(Coin, WU_NO_DATA);
WU_DEFINE_KIND(Coin, .show = coin_show, WU_NO_FIELDS);

static void on_loaded(WuContext *cx, const WuSceneLoaded *loaded) {
    WuEntity hero = wu_shared(cx, Round)->hero = wu_scene_find(cx, loaded->scene, "hero");
    WuMapInfo map = wu_map_info(cx, loaded->scene);
    wu_camera_2d(cx, .width = 320, .height = 180, .background = map.background, .low = map.low,
                 .high = map.high, .follows = hero, .dead_zone = {2, 3}, .ease = 0.15f);
}

/* For a game that is seen from above, leave out the floor, and move the hero with wu_steer. */
static void round_enter(WuContext *cx) {
    wu_share(cx, Round, {0});
    wu_floor(cx, .side_view = true, .gravity = GRAVITY);
    wu_listen(cx, WuSceneLoaded, on_loaded);
    wu_load_scene(cx, "levels/first");
}

static bool wants_another(WuContext *cx) {
    return wu_pressed(cx, "again") || wu_position(cx, wu_shared(cx, Round)->hero).y < -5;
}

/* All that a round loads or shares ends with it, so starting again is one transition. */
static const WuState states[] = {{"round", .enter = round_enter, .reenter = true}};
static const WuTransition transitions[] = {{"round", "round", WU_WHEN(wants_another)}};
WU_DEFINE_MACHINE(flow, WU_STATES(states), WU_TRANSITIONS(transitions));

static void draw(WuContext *cx, WuDrawing *drawing) {
    int coins = wu_shared(cx, Round)->coins;
    if (coins && !wu_count(cx, Coin))
        wu_draw_text(drawing, 24, 16, 40, wu_rgb(0x2b1b3d), "All of them! R plays again.");
    else wu_draw_format(drawing, 24, 16, 40, wu_rgb(0x2b1b3d), "Coins: %d", coins);
}

/* For --autoplay: hops to the right, until it meets the far wall. */
static bool play(WuContext *cx, WuBot *bot) {
    WuEntity hero = wu_shared(cx, Round)->hero;
    wu_bot_hold(bot, "right", true);
    wu_bot_hold(bot, "jump",
                !wu_grounded(cx, hero) || (wu_blocked(cx, hero, wu_vec3(1, 0, 0)) && !wu_held(cx, "jump")));
    return wu_position(cx, hero).x < 42;
}

static void figures(WuContext *cx, WuFigures *report) {
    wu_figure(report, "coins", wu_shared(cx, Round)->coins);
}

static const WuAction actions[] = {
    {"left", "A, Left", "PadLeftStickLeft, PadLeft"},
    {"right", "D, Right", "PadLeftStickRight, PadRight"},
    {"jump", "Space, W, Up", "PadA"},
    {"again", "R", "PadY"},
};

/* The name is that of the target in CMakeLists.txt. */
static const WuApp app = {.name = "mygame",
                          .title = "My Game",
                          .procedures = &flow,
                          WU_ACTIONS(actions),
                          .bot = play,
                          .figures = figures,
                          .draw = draw};

int main(int argc, char **argv) { return wu_main(&app, argc, argv); }
