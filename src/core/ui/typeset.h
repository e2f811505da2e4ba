/* Text's size and its characters, for the rest of this folder. */
#ifndef WU_UI_TYPESET_H
#define WU_UI_TYPESET_H

#include <windup/typeset.h>

/* The size that an item needs at its full text size, if its lines may be `room` long. Its rectangle is ignored.
 */
WuVec2 wu_text_extent(const WuFontMetrics *metrics, const char *language, const WuUiItem *item, float room);
/* The first character of an item that no font has, or 0. */
uint32_t wu_text_first_missing(const WuFontMetrics *metrics, const char *language, const WuUiItem *item);

/* characters.c */
/* Takes one off the front. A byte that is no UTF-8 gives U+FFFD. */
uint32_t wu_character_take(const char **text);
/* It has no shape and no width, as a variation selector or a byte-order mark. */
bool wu_character_is_invisible(uint32_t code);
/* It belongs to the one before, as an accent does. */
bool wu_character_is_attached(uint32_t code);
/* The one character for a letter and its accent, or a Korean syllable's parts, which macOS writes apart; or 0.
 */
uint32_t wu_characters_joined(uint32_t base, uint32_t mark);
/* Of Chinese or Japanese, which are written without spaces. */
bool wu_character_is_unspaced(uint32_t code);
/* Japanese and Chinese don't begin a line with it. */
bool wu_character_closes(uint32_t code);
/* Whether a line may end between two characters that have no space between them, if the second neither closes
 * nor is attached. */
bool wu_characters_may_part(uint32_t before, uint32_t after);

#endif
