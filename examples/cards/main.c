#include "cards.h"

static const WuAction actions[] = {
    {"end_turn", "E", "PadY"},
    {"undo", "Z", "PadX"},
    {"menu", "Escape", "PadStart"},
    {"previous_page", "", "PadLeftShoulder"},
    {"next_page", "", "PadRightShoulder"},
};

static void setup(WuContext *cx, const WuOptions *options) {
    (void)options;
    use_tables(cx);
    /* The board must be there to hear of the first card. */
    wu_preload(cx, WU_ASSET_LAYOUT, "ui/board");
}

static void figures(WuContext *cx, WuFigures *report) {
    const Journey *journey = wu_find_shared(cx, Journey);
    wu_figure_text(report, "state", wu_state_name(wu_procedures(cx)));
    if (!journey) return;
    wu_figure(report, "nights", journey->night);
    wu_figure(report, "hp", journey->witch.hp);
}

const WuApp app = {.name = "cards",
                   .title = "Hedge Witch",
                   .procedures = &flow,
                   WU_ACTIONS(actions),
                   .save = &(WuSaveSchema){.procedure = "journey"},
                   .setup = setup,
                   .bot = play_by_itself,
                   .figures = figures};

int main(int argc, char **argv) { return wu_main(&app, argc, argv); }
