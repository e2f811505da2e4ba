#include "audio/mixer.h"

#include <string.h>
#include <windup/time.h>

/* 10 ms: too long to click, and too short to be heard as a fade. */
enum { RAMP_FRAMES = WU_MIX_RATE / 100 };
/* A tenth of a second out of place is heard less than a jump to the right one. */
enum { UNHEARD_JUMP_TICKS = WU_TICKS_PER_SECOND / 10 };

static void retarget(WuMixChannel *channel, WuVoice voice) {
    if (voice.left != channel->voice.left || voice.right != channel->voice.right) channel->ramp = RAMP_FRAMES;
    channel->voice = voice;
}

/* A voice whose age has jumped belongs to a world that was loaded or rewound. It may be another sound under the
 * same id, and must be found again in its file. */
static bool continues(const WuMixChannel *channel, const WuVoice *voice) {
    const WuVoice *last = &channel->voice;
    return last->id == voice->id && last->asset.index == voice->asset.index && last->loop == voice->loop &&
           last->age <= voice->age && voice->age - last->age <= UNHEARD_JUMP_TICKS;
}

static void start(WuMixChannel *channel, WuVoice voice, WuSamples samples) {
    double position = (double)voice.age * WU_MIX_RATE / WU_TICKS_PER_SECOND * (double)voice.speed;
    *channel = (WuMixChannel){
        voice, samples, voice.loop ? fmod(position, samples.count) : position, {0, 0}, RAMP_FRAMES};
    /* A one-shot heard from its start keeps its attack. */
    if (voice.age == 0 && !voice.loop) channel->gain = (WuAudioFrame){voice.left, voice.right};
}

void wu_mixer_follow(WuMixer *mixer, const WuVoice *voices, const WuSamples *samples, uint32_t count) {
    bool playing[WU_MAX_VOICES] = {0};
    WuMixChannel *end = mixer->channels + WU_COUNT(mixer->channels);
    for (WuMixChannel *channel = mixer->channels; channel < end; channel++) {
        if (!channel->voice.id) continue;
        uint32_t i = 0;
        while (i < count && !continues(channel, &voices[i])) i++;
        if (i < count) playing[i] = true;
        retarget(channel,
                 i < count ? voices[i] : (WuVoice){.speed = channel->voice.speed, .loop = channel->voice.loop});
    }
    WuMixChannel *vacant = mixer->channels;
    for (uint32_t i = 0; i < count; i++) {
        if (playing[i] || !samples[i].count) continue;
        while (vacant < end && vacant->samples.frames) vacant++;
        if (vacant < end) start(vacant, voices[i], samples[i]);
    }
}

void wu_mixer_forget(WuMixer *mixer, const WuAudioFrame *frames) {
    for (size_t i = 0; i < WU_COUNT(mixer->channels); i++)
        if (mixer->channels[i].samples.frames == frames) mixer->channels[i] = (WuMixChannel){0};
}

static WuAudioFrame blend(WuAudioFrame a, WuAudioFrame b, float t) {
    return (WuAudioFrame){wu_lerp(a.left, b.left, t), wu_lerp(a.right, b.right, t)};
}

static void add_channel(WuMixChannel *channel, WuAudioFrame *out, uint32_t count) {
    const WuSamples *samples = &channel->samples;
    WuAudioFrame target = {channel->voice.left, channel->voice.right};
    for (uint32_t i = 0; i < count && channel->position < samples->count; i++) {
        channel->gain = channel->ramp > 1 ? blend(channel->gain, target, 1 / (float)channel->ramp) : target;
        channel->ramp -= channel->ramp > 0;
        uint32_t at = (uint32_t)channel->position;
        uint32_t next = at + 1 < samples->count ? at + 1 : channel->voice.loop ? 0 : at;
        WuAudioFrame frame = blend(samples->frames[at], samples->frames[next], (float)(channel->position - at));
        out[i].left += frame.left * channel->gain.left;
        out[i].right += frame.right * channel->gain.right;
        channel->position += (double)channel->voice.speed;
        if (channel->voice.loop && channel->position >= samples->count)
            channel->position = fmod(channel->position, samples->count);
    }
}

void wu_mixer_render(WuMixer *mixer, WuAudioFrame *out, uint32_t count) {
    memset(out, 0, count * sizeof *out);
    for (WuMixChannel *channel = mixer->channels; channel < mixer->channels + WU_COUNT(mixer->channels);
         channel++) {
        if (!channel->samples.frames) continue;
        add_channel(channel, out, count);
        /* One that has run out keeps its channel while it is listed, or it would be started again. */
        if (!channel->voice.id && (!channel->ramp || channel->position >= channel->samples.count))
            *channel = (WuMixChannel){0};
    }
    wu_limit(&mixer->limiter, out, count);
}
