/* Plays a world's voices through SDL's audio. Call these from one thread, with one WuAudio at a time. */
#ifndef WU_HOST_AUDIO_AUDIO_H
#define WU_HOST_AUDIO_AUDIO_H

#include <windup/content.h>

typedef struct WuAudio WuAudio;

/* Starts SDL's audio itself. With no device the game is silent until one is plugged in; one that is lost is
 * replaced. NULL only if memory runs out, and the other calls take NULL. */
WuAudio *wu_audio_open(void);
/* After every step, and after a snapshot is restored. `catalog` is the world's loader. It changes nothing in
 * the world; a missing device or a file that can't be decoded is one warning in its log. */
void wu_audio_update(WuAudio *audio, WuWorld *world, const WuCatalog *catalog);
/* Before SDL_Quit. */
void wu_audio_close(WuAudio *audio);

#endif
