#include "input/state.h"

#include "kernel/actor.h"

WU_DEFINE_EVENT(WuSettingChanged, WU_FIELDS(WuSettingChanged, name));

WuSetting *wu_setting_find(const WuWorld *world, const char *name) {
    for (uint32_t i = 0; name && i < world->input->settings.count; i++) {
        WuSetting *setting = &world->input->settings.items[i];
        if (strcmp(setting->name, name) == 0) return setting;
    }
    return NULL;
}

double wu_setting(WuContext *cx, const char *name, double fallback) {
    const WuSetting *setting = wu_setting_find(cx->world, name);
    return setting && !setting->is_text ? setting->number : fallback;
}

const char *wu_setting_text(WuContext *cx, const char *name, const char *fallback) {
    const WuSetting *setting = wu_setting_find(cx->world, name);
    return setting && setting->is_text ? setting->text : fallback;
}

/* `wanted` is a copy, since the name or text that was given may lie in the array that this grows. */
static bool store(WuContext *cx, const char *name, WuSetting wanted) {
    WuInputState *state = cx->world->input;
    if (!name || !name[0] || strlen(name) >= sizeof wanted.name) {
        return wu_report(cx, WU_ERROR_ARGUMENT, "a setting needs a name of 1 to %d bytes",
                         WU_SETTING_NAME_SIZE - 1);
    }
    /* A hook that a load runs again has counted up its settings already. */
    if (cx->world->actors->restoring) return true;
    memcpy(wanted.name, name, strlen(name) + 1);
    WuSetting *setting = wu_setting_find(cx->world, name);
    if (setting && setting->is_text == wanted.is_text && setting->number == wanted.number &&
        strcmp(setting->text, wanted.text) == 0) {
        return true;
    }
    if (!setting && state->settings.count == WU_MAX_SETTINGS) {
        return wu_report(cx, WU_ERROR_LIMIT, "a world holds %d settings at most", WU_MAX_SETTINGS);
    }
    if (!setting) setting = wu_array_push(cx->world->heap, &state->settings);
    if (!setting) return false;
    *setting = wanted;
    state->revision++;

    WuContext root = wu_root_context(cx->world);
    WuSettingChanged event;
    memcpy(event.name, wanted.name, sizeof event.name);
    wu_fire_from(&root, WuSettingChanged, &event);
    return true;
}

bool wu_set_setting(WuContext *cx, const char *name, double number) {
    if (!isfinite(number)) return wu_report(cx, WU_ERROR_ARGUMENT, "a setting's number must be finite");
    return store(cx, name, (WuSetting){.number = number});
}

bool wu_set_setting_text(WuContext *cx, const char *name, const char *text) {
    WuSetting wanted = {.is_text = true};
    if (!text || strlen(text) >= sizeof wanted.text) {
        return wu_report(cx, WU_ERROR_ARGUMENT, "a setting needs a text of at most %d bytes",
                         WU_SETTING_TEXT_SIZE - 1);
    }
    memcpy(wanted.text, text, strlen(text) + 1);
    return store(cx, name, wanted);
}

const WuSetting *wu_setting_at(const WuWorld *world, uint32_t index) {
    return index < world->input->settings.count ? &world->input->settings.items[index] : NULL;
}

uint32_t wu_settings_revision(const WuWorld *world) { return world->input->revision; }
