/* A game for four, in the scratch folder of sample.h. */
#ifndef TESTS_HOST_COUCH_H
#define TESTS_HOST_COUCH_H

#include "sample.h"

/* Each player has a runner, who fires with Space or PadA. Y or Tab deals everyone three cards. */
extern const WuApp couch;
WU_DECLARE_KIND(Runner, { int player, presses, releases, held_ticks, card, luck; });
/* If set, runners draw on rand(). */
extern bool couch_cheats;

void furnish_couch(void);
WuEntity runner_entity(int player);
#define runner(player) wu_get(root, Runner, runner_entity(player))

#endif
