#include "idle.h"

static const WuAction actions[] = {
    {"buy", "B", "PadA"},
    {"auto_buy", "A", "PadX"},
    {"quit", "Escape", "PadBack"},
};

/* Loaded ahead, so that the first of each is seen on time. */
static const char *const prefabs[] = {"effects/coins", "effects/sharpen", "effects/slash", "effects/sprout"};

static void setup(WuContext *cx, const WuOptions *options) {
    (void)options;
    wu_use_table(cx, HeroRow, "tables/hero");
    wu_use_table(cx, MonsterRow, "tables/monsters");
    wu_use_table(cx, Road, "tables/roads");
    for (size_t i = 0; i < WU_COUNT(prefabs); i++) wu_preload(cx, WU_ASSET_PREFAB, prefabs[i]);
}

/* --autoplay: the hero needs no help, so the bot does the shopping by hand, and stops at the first gate. */
static bool shop(WuContext *cx, WuBot *bot) {
    const Journey *journey = wu_find_shared(cx, Journey);
    if (!journey) return true;
    wu_bot_hold(bot, "auto_buy", !journey->saving_up);
    wu_bot_hold(bot, "buy", journey->gold >= price(cx) && !wu_held(cx, "buy"));
    return journey->stage < 2;
}

static void figures(WuContext *cx, WuFigures *report) {
    const Journey *journey = wu_find_shared(cx, Journey);
    if (!journey) return;
    wu_figure(report, "stage", journey->stage);
    wu_figure(report, "kills", journey->kills);
    wu_figure(report, "gold", journey->gold);
    wu_figure(report, "damage", damage(cx));
    wu_figure_text(report, "state", wu_state_name(wu_as(cx, journey->hero)));
}

const WuApp app = {.name = "idle",
                   .title = "Idle",
                   .procedures = &journey_procedures,
                   WU_ACTIONS(actions),
                   .setup = setup,
                   .bot = shop,
                   .figures = figures};

int main(int argc, char **argv) { return wu_main(&app, argc, argv); }
