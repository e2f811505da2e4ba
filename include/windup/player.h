/* Several players in one world. A game for one player needs none of this.
 *
 *     wu_welcome_players(cx, 4);             while this scope lasts, a pressed button makes a player
 *     wu_listen(cx, WuPlayerJoined, on_joined);
 *     wu_set_player(cx, joined->player);     in a hero's show hook: its wu_pressed now means that player
 *
 * Players are numbered from 1. Input calls, bindings, prompts and forms mean the player whom the scope belongs
 * to, and in a scope that belongs to none they mean anyone. */
#ifndef WINDUP_PLAYER_H
#define WINDUP_PLAYER_H

#include <windup/input.h>

WU_EXTERN_C_BEGIN

#define WU_ANYONE 0

/* Lets up to `most` players join, who all leave when the scope ends. A pad or the keyboard joins by any key or
 * button but Escape and B, and a second player on the keyboard by Right Shift. No action sees that press.
 * False, and an error, if another scope is doing so. */
bool wu_welcome_players(WuContext *cx, int most);
/* For as long as the scope lasts nobody new can join. A player whose pad has gone can still take another. */
bool wu_close_joining(WuContext *cx);
/* Frees that number and its devices. True the first time only. */
bool wu_player_leave(WuContext *cx, int player);

/* Whether that place is free, and joining is open. */
bool wu_player_may_join(const WuWorld *world, int player);
bool wu_player_joined(WuContext *cx, int player);
/* Whether that player has joined and has a device to play with. */
bool wu_player_connected(WuContext *cx, int player);
int wu_player_count(WuContext *cx);

/* Each is fired once the change has been made. */
WU_DECLARE_EVENT(WuPlayerJoined, { int player; });
WU_DECLARE_EVENT(WuPlayerLeft, { int player; });
/* The player's last device has gone, which also cancels what it held and fires WuFocusLost; and one has come.
 */
WU_DECLARE_EVENT(WuPlayerUnplugged, { int player; });
WU_DECLARE_EVENT(WuPlayerPluggedIn, { int player; });

/* Gives the scope to a player, or with WU_ANYONE back to all. So are the states and scopes within it, the forms
 * that it opens from now on, and the entities that it is made the `owner` of. */
bool wu_set_player(WuContext *cx, int player);
/* The player whom this context means, or WU_ANYONE. */
int wu_player(WuContext *cx);
/* The same context, meaning another player, for a call or two. Good until the end of the enclosing block.
 *
 *     wu_open(wu_as_player(cx, 2), Shop, {0});
 */
#define wu_as_player(cx, player) wu_context_of_player(cx, player, &(WuContext){0})
WuContext *wu_context_of_player(WuContext *cx, int player, WuContext *storage);

/* Shakes the player's pad, or for anyone every pad in use, with a strength from 0 to 1 that dies away over
 * `seconds` of real time. The stronger of two stands. The setting WU_SETTING_RUMBLE turns it off. */
bool wu_rumble(WuContext *cx, float strength, float seconds);
/* For whoever drives the pads: how hard a player's should shake now. WU_ANYONE is a pad that nobody has. */
float wu_rumble_strength(const WuWorld *world, int player);

WU_EXTERN_C_END

#endif
