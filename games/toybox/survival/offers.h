/* Dealing three cards for each level or chest. */
#ifndef TOYBOX_SURVIVAL_OFFERS_H
#define TOYBOX_SURVIVAL_OFFERS_H

#include "build.h"

/* An offer has been answered. */
WU_DECLARE_EVENT(CardTaken, { Card card; });

bool offer_waits(WuContext *cx);
/* Deals each player their next offer, and takes the first CardChosen of each that comes while the scope lasts.
 */
void offer_cards(WuContext *cx);
bool all_have_chosen(WuContext *cx);
/* Once the others have chosen, whoever has no pad takes their first card, so that the night can go on. */
void choose_for_the_absent(WuContext *cx);

#endif
