/* The cards that act by themselves. Each is an entity attached to the player. */
#ifndef TOYBOX_SURVIVAL_GADGETS_H
#define TOYBOX_SURVIVAL_GADGETS_H

#include "rules.h"

WU_DECLARE_KIND(Gadget, {
    Card card;
    float until_next;
    int made; /* Tops in orbit. */
});

bool is_gadget(Card card);
/* Starts a card that was just taken for the first time. Does nothing for one that only changes a number. */
void wind_up_gadget(WuContext *cx, Card card);

#endif
