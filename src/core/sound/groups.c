/* Groups, and the settings that hold their volumes. */
#include "sound/state.h"

#include <stdio.h>
#include <windup/settings.h>

float wu_decibels_to_gain(float decibels) {
    const float nepers_a_decibel = 0.115129255f;
    return decibels > WU_SILENCE ? wu_exp(decibels * nepers_a_decibel) : 0;
}

void wu_sound_groups_create(WuSounds *sounds) {
    sounds->groups[sounds->group_count++] = (WuGroupState){WU_EFFECTS, .voices = 32, .pauses = true};
    sounds->groups[sounds->group_count++] = (WuGroupState){WU_MUSIC, .voices = 4};
}

static uint32_t index_of(const WuSounds *sounds, const char *name) {
    uint32_t index = 0;
    while (index < sounds->group_count && strcmp(sounds->groups[index].name, name) != 0) index++;
    return index;
}

int wu_sound_group_find(WuContext *cx, const char *name) {
    uint32_t index = index_of(cx->world->sounds, name);
    if (index < cx->world->sounds->group_count) return (int)index;
    wu_report(cx, WU_ERROR_NAME, "there is no sound group \"%.64s\"", name);
    return -1;
}

bool wu_define_sound_group(WuContext *cx, const WuSoundGroup *group) {
    WuSounds *sounds = cx->world->sounds;
    if (!group || !group->name || !*group->name || strlen(group->name) >= WU_SOUND_GROUP_SIZE ||
        !group->voices) {
        return wu_report(cx, WU_ERROR_ARGUMENT, "a sound group needs voices and a name of 1 to %d bytes",
                         WU_SOUND_GROUP_SIZE - 1);
    }
    uint32_t index = index_of(sounds, group->name);
    uint64_t voices = group->voices;
    for (uint32_t i = 0; i < sounds->group_count; i++) voices += i == index ? 0 : sounds->groups[i].voices;
    if (index == WU_MAX_SOUND_GROUPS || voices > WU_MAX_VOICES) {
        return wu_report(cx, WU_ERROR_LIMIT,
                         "\"%s\" would pass the limit of %d sound groups with %d voices in all", group->name,
                         WU_MAX_SOUND_GROUPS, WU_MAX_VOICES);
    }
    sounds->group_count += index == sounds->group_count;
    sounds->groups[index] =
        (WuGroupState){.voices = group->voices, .pauses = group->pauses, .cut = sounds->groups[index].cut};
    memcpy(sounds->groups[index].name, group->name, strlen(group->name));
    sounds->gains_known = false;
    return true;
}

typedef struct SettingName {
    char text[WU_SETTING_NAME_SIZE];
} SettingName;

/* False, reported, for an unknown group. */
static bool name_setting(WuContext *cx, const char *what, const char *group, SettingName *name) {
    if (group && wu_sound_group_find(cx, group) < 0) return false;
    snprintf(name->text, sizeof name->text, "%s%s%s", what, group ? "." : "", group ? group : "");
    return true;
}

float wu_volume(WuContext *cx, const char *group) {
    SettingName name;
    double decibels = name_setting(cx, "volume", group, &name) ? wu_setting(cx, name.text, 0) : 0;
    return decibels > 0 ? 0 : decibels < (double)WU_SILENCE ? WU_SILENCE : (float)decibels;
}

bool wu_set_volume(WuContext *cx, const char *group, float decibels) {
    if (isnan(decibels)) return wu_report(cx, WU_ERROR_ARGUMENT, "a volume can't be NaN");
    SettingName name;
    return name_setting(cx, "volume", group, &name) &&
           wu_set_setting(cx, name.text, (double)wu_clamp(decibels, WU_SILENCE, 0));
}

/* Ten decibels less is heard as half as loud, so a share is 2 to the power of a tenth of the decibels. */
static float loudness_of(float decibels) {
    return decibels > WU_SILENCE ? wu_exp(decibels * 0.0693147181f) : 0;
}

float wu_loudness(WuContext *cx, const char *group) { return loudness_of(wu_volume(cx, group)); }

/* The volume is found to a hundredth of a decibel, by halving, since libm's logarithms differ. */
bool wu_set_loudness(WuContext *cx, const char *group, float share) {
    int low = (int)WU_SILENCE * 100, high = 0;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (loudness_of(((float)middle + 0.5f) / 100) < share) low = middle + 1;
        else high = middle;
    }
    return wu_set_volume(cx, group, isnan(share) ? share : (float)low / 100);
}

bool wu_muted(WuContext *cx, const char *group) {
    SettingName name;
    return name_setting(cx, WU_SETTING_MUTE, group, &name) && wu_setting(cx, name.text, 0) != 0;
}

bool wu_set_muted(WuContext *cx, const char *group, bool muted) {
    SettingName name;
    return name_setting(cx, WU_SETTING_MUTE, group, &name) && wu_set_setting(cx, name.text, muted);
}

static float gain_of(WuContext *cx, const char *group) {
    return wu_muted(cx, group) ? 0 : wu_decibels_to_gain(wu_volume(cx, group));
}

void wu_sound_groups_follow_settings(WuContext *cx) {
    WuSounds *sounds = cx->world->sounds;
    if (sounds->gains_known && sounds->revision == wu_settings_revision(cx->world)) return;
    sounds->gains_known = true;
    sounds->revision = wu_settings_revision(cx->world);
    float all = gain_of(cx, NULL);
    for (uint32_t i = 0; i < sounds->group_count; i++)
        sounds->groups[i].gain = all * gain_of(cx, sounds->groups[i].name);
}
