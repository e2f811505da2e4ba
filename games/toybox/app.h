/* Toybox Nightmare as the host sees it: its controls, flags, flow, bot and figures. */
#ifndef TOYBOX_APP_H
#define TOYBOX_APP_H

#include <windup/host.h>

extern const WuApp toybox;

#endif
