#include "window/labels.h"

#include "run/run.h"

static const struct {
    const char *control, *playstation, *nintendo;
} pad_labels[] = {
    {"PadA", "Cross", NULL},        {"PadB", "Circle", NULL},        {"PadX", "Square", NULL},
    {"PadY", "Triangle", NULL},     {"PadLeftShoulder", "L1", "L"},  {"PadRightShoulder", "R1", "R"},
    {"PadLeftTrigger", "L2", "ZL"}, {"PadRightTrigger", "R2", "ZR"}, {"PadLeftStick", "L3", NULL},
    {"PadRightStick", "R3", NULL},  {"PadBack", "Share", "-"},       {"PadStart", "Options", "+"},
};

static const char *label(void *user, int player, const char *control) {
    const WuLabels *labels = user;
    SDL_GameControllerType type = labels->pad_types[player];
    for (size_t i = 0; i < WU_COUNT(pad_labels); i++) {
        if (strcmp(pad_labels[i].control, control) != 0) continue;
        if (type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO) return pad_labels[i].nintendo;
        bool is_playstation = type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
                              type == SDL_CONTROLLER_TYPE_PS5;
        return is_playstation ? pad_labels[i].playstation : NULL;
    }
    size_t scancode = SDL_GetScancodeFromName(control);
    return scancode < WU_COUNT(labels->keys) && *labels->keys[scancode] ? labels->keys[scancode] : NULL;
}

/* Keyboards for other scripts have the American letters printed too, and all have the digits. */
void wu_labels_read(WuLabels *labels, WuRun *run, const WuPads *pads) {
    enum { PAST_LATIN = 0x250 };
    *labels = (WuLabels){run, pads, .keys = {""}};
    for (size_t scancode = SDL_SCANCODE_A; scancode < WU_COUNT(labels->keys); scancode++) {
        SDL_Keycode key = SDL_GetKeyFromScancode((SDL_Scancode)scancode);
        bool is_digit = scancode >= SDL_SCANCODE_1 && scancode <= SDL_SCANCODE_0;
        if (key > ' ' && key != SDLK_DELETE && key < PAST_LATIN && !is_digit)
            SDL_strlcpy(labels->keys[scancode], SDL_GetKeyName(key), sizeof labels->keys[scancode]);
    }
    wu_set_control_labels(run->world, (WuControlLabels){label, labels});
}

void wu_labels_follow_pads(WuLabels *labels) {
    for (int player = WU_ANYONE; player <= WU_MAX_PLAYERS; player++) {
        int pad = wu_controls_player_pad(labels->run->hands.controls, player);
        SDL_GameController *open = pad < 0 ? NULL : labels->pads->all[pad].open;
        if (!open || SDL_GameControllerGetType(open) == labels->pad_types[player]) continue;
        labels->pad_types[player] = SDL_GameControllerGetType(open);
        wu_set_control_labels(labels->run->world, (WuControlLabels){label, labels});
    }
}
