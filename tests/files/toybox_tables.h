/* Every table of Toybox Nightmare, with its row type. */
#ifndef TESTS_FILES_TOYBOX_TABLES_H
#define TESTS_FILES_TOYBOX_TABLES_H

#include "toybox/tables.h"
#include <windup/sound.h>

static const struct {
    const char *name;
    const WuRowType *type;
} toybox_tables[] = {
    {"tuning", WU_INFO(TuningRules)}, {"modes", WU_INFO(ModeRules)},     {"enemies", WU_INFO(EnemyRules)},
    {"bosses", WU_INFO(BossRules)},   {"weapons", WU_INFO(WeaponRules)}, {"cards", WU_INFO(CardRules)},
    {"shots", WU_INFO(ShotRules)},    {"waves", WU_INFO(WaveRules)},     {"horde", WU_INFO(HordeRules)},
    {"levels", WU_INFO(LevelRules)},  {"sounds", WU_INFO(WuSoundRow)},   {"together", WU_INFO(PartyRules)},
};

#endif
