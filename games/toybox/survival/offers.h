/* Dealing three cards for each level or chest. */
#ifndef TOYBOX_SURVIVAL_OFFERS_H
#define TOYBOX_SURVIVAL_OFFERS_H

#include "build.h"

/* An offer has been answered. */
WU_DECLARE_EVENT(CardTaken, { Card card; });

bool offer_waits(WuContext *cx);
/* Deals the next offer, and takes the first CardChosen that comes while the scope lasts. */
void offer_cards(WuContext *cx);

#endif
