#include "audio/mixer.h"

#include <string.h>
#include <windup/time.h>

/* 10 ms: too long to click, and too short to be heard as a fade. */
enum { RAMP_FRAMES = WU_MIX_RATE / 100 };
/* A tenth of a second out of place is heard less than a jump to the right one. */
enum { UNHEARD_JUMP_TICKS = WU_TICKS_PER_SECOND / 10 };
/* Of a file's frames, fetched at a time; and which of the taps is the frame at or before a place. */
enum { BLOCK_FRAMES = 512, MIDDLE_TAP = WU_MIX_TAPS / 2 - 1 };

#define EACH_CHANNEL(Type, channel, mixer) \
    for (Type *channel = (mixer)->channels; channel < (mixer)->channels + WU_COUNT((mixer)->channels); \
         channel++)

static bool is_free(const WuMixChannel *channel) { return !channel->source.format.frames; }

static void set_free(WuMixChannel *channel) {
    wu_sound_close(channel->source.stream);
    *channel = (WuMixChannel){0};
}

static void retarget(WuMixChannel *channel, WuVoice voice) {
    if (voice.left != channel->voice.left || voice.right != channel->voice.right) channel->ramp = RAMP_FRAMES;
    channel->voice = voice;
}

static void let_go(WuMixChannel *channel) {
    WuVoice silent = channel->voice;
    silent.id = silent.piece = 0;
    silent.left = silent.right = 0;
    retarget(channel, silent);
}

/* A voice whose age has jumped belongs to a world that was loaded or rewound. It may be another sound under the
 * same id, and must be found again in its file. Only music plays on, so that an undo doesn't make it stutter.
 */
static bool continues(const WuMixChannel *channel, const WuVoice *voice) {
    const WuVoice *last = &channel->voice;
    return last->id == voice->id && last->asset.index == voice->asset.index && last->loop == voice->loop &&
           (voice->piece || (last->age <= voice->age && voice->age - last->age <= UNHEARD_JUMP_TICKS));
}

bool wu_mixer_plays(const WuMixer *mixer, const WuVoice *voice) {
    EACH_CHANNEL(const WuMixChannel, channel, mixer) {
        if (continues(channel, voice)) return true;
    }
    return false;
}

/* The device's clock drifts from the world's, so a layer takes its place from the others and not from its age.
 */
static double starting_place(const WuMixer *mixer, const WuVoice *voice) {
    EACH_CHANNEL(const WuMixChannel, channel, mixer) {
        if (voice->piece && channel->voice.piece == voice->piece) return channel->played;
    }
    return (double)voice->age * WU_MIX_RATE / WU_TICKS_PER_SECOND * (double)voice->speed;
}

static void start(WuMixer *mixer, const WuVoice *voice, WuSource source) {
    EACH_CHANNEL(WuMixChannel, channel, mixer) {
        if (!is_free(channel)) continue;
        *channel = (WuMixChannel){*voice, source, starting_place(mixer, voice), .ramp = RAMP_FRAMES};
        /* A one-shot heard from its start keeps its attack. */
        if (voice->age == 0 && !voice->loop) channel->gain = (WuAudioFrame){voice->left, voice->right};
        return;
    }
    wu_sound_close(source.stream);
}

void wu_mixer_follow(WuMixer *mixer, const WuVoice *voices, const WuSource *sources, uint32_t count) {
    EACH_CHANNEL(WuMixChannel, channel, mixer) {
        if (!channel->voice.id) continue;
        uint32_t i = 0;
        while (i < count && !continues(channel, &voices[i])) i++;
        if (i < count) retarget(channel, voices[i]);
        else let_go(channel);
    }
    for (uint32_t i = 0; i < count; i++)
        if (sources[i].format.frames) start(mixer, &voices[i], sources[i]);
}

void wu_mixer_forget(WuMixer *mixer, WuAsset asset) {
    EACH_CHANNEL(WuMixChannel, channel, mixer) {
        if (!asset.index || channel->voice.asset.index == asset.index) set_free(channel);
    }
}

typedef struct Stretch {
    int64_t start, end;
} Stretch;

/* The part that repeats: the voice's own loop points, or else the file's. */
static Stretch loop_of(const WuMixChannel *channel) {
    const WuSoundFormat *format = &channel->source.format;
    Stretch marked = {format->loop_start, format->loop_end}, loop = marked;
    if (channel->voice.loop_start > 0) loop.start = llround((double)channel->voice.loop_start * format->rate);
    if (channel->voice.loop_end > 0) loop.end = llround((double)channel->voice.loop_end * format->rate);
    if (loop.end > format->frames) loop.end = format->frames;
    return loop.start < loop.end ? loop : marked;
}

/* Frames of the sound as it unrolls: silence, its intro, and then its loop for ever or silence again. */
static void fetch(const WuMixChannel *channel, int64_t first, WuAudioFrame *frames, int64_t count) {
    const WuSource *source = &channel->source;
    Stretch loop = channel->voice.loop ? loop_of(channel) : (Stretch){0, source->format.frames};
    memset(frames, 0, (size_t)count * sizeof *frames);
    for (int64_t done = first < 0 ? -first : 0, run; done < count; done += run) {
        int64_t at = first + done;
        if (at >= loop.end && !channel->voice.loop) return;
        if (at >= loop.end) at = loop.start + (at - loop.start) % (loop.end - loop.start);
        run = loop.end - at < count - done ? loop.end - at : count - done;
        if (source->stream) wu_sound_decode(source->stream, (uint32_t)at, frames + done, (uint32_t)run);
        else memcpy(frames + done, source->frames + at, (size_t)run * sizeof *frames);
    }
}

/* A sinc under Lanczos's window, scaled so that a steady level stays as it is. */
static void work_out_weights(WuMixer *mixer) {
    mixer->weights[0][MIDDLE_TAP] = 1;
    for (int phase = 1; phase < WU_MIX_PHASES; phase++) {
        float *weights = mixer->weights[phase], sum = 0;
        for (int tap = 0; tap < WU_MIX_TAPS; tap++) {
            float x = WU_PI * ((float)(tap - MIDDLE_TAP) - (float)phase / WU_MIX_PHASES);
            sum += weights[tap] = wu_sin(x) * wu_sin(x * 2 / WU_MIX_TAPS) / (x * x);
        }
        for (int tap = 0; tap < WU_MIX_TAPS; tap++) weights[tap] /= sum;
    }
}

static WuAudioFrame frame_at(const WuMixer *mixer, const WuAudioFrame *block, double place) {
    uint32_t fixed = (uint32_t)(place * WU_MIX_PHASES), phase = fixed % WU_MIX_PHASES;
    const WuAudioFrame *taps = block + fixed / WU_MIX_PHASES;
    if (!phase) return taps[MIDDLE_TAP];
    WuAudioFrame sum = {0, 0};
    for (int tap = 0; tap < WU_MIX_TAPS; tap++) {
        sum.left += taps[tap].left * mixer->weights[phase][tap];
        sum.right += taps[tap].right * mixer->weights[phase][tap];
    }
    return sum;
}

static double place_in_file(const WuMixChannel *channel, double played) {
    return played * ((double)channel->source.format.rate / WU_MIX_RATE);
}

/* Gives how many of the frames it has added to. Blocks overlap by the taps, so a stream never goes back. */
static uint32_t add_block(const WuMixer *mixer, WuMixChannel *channel, WuAudioFrame *out, uint32_t count) {
    WuAudioFrame block[WU_MIX_TAPS + BLOCK_FRAMES + 2], target = {channel->voice.left, channel->voice.right};
    double speed = (double)channel->voice.speed, stride = place_in_file(channel, speed);
    if (count * stride > BLOCK_FRAMES) count = (uint32_t)(BLOCK_FRAMES / stride);
    double from = place_in_file(channel, channel->played);
    channel->played += count * speed;
    int64_t first = (int64_t)from, passed = (int64_t)place_in_file(channel, channel->played) - first;
    if (!channel->primed) fetch(channel, first - MIDDLE_TAP, channel->around, WU_MIX_TAPS);
    channel->primed = true;
    memcpy(block, channel->around, sizeof channel->around);
    fetch(channel, first - MIDDLE_TAP + WU_MIX_TAPS, block + WU_MIX_TAPS, passed);
    memcpy(channel->around, block + passed, sizeof channel->around);
    for (uint32_t i = 0; i < count; i++) {
        float share = channel->ramp > 1 ? 1 / (float)channel->ramp : 1;
        channel->ramp -= channel->ramp > 0;
        channel->gain = (WuAudioFrame){wu_lerp(channel->gain.left, target.left, share),
                                       wu_lerp(channel->gain.right, target.right, share)};
        WuAudioFrame frame = frame_at(mixer, block, from - (double)first + i * stride);
        out[i].left += frame.left * channel->gain.left;
        out[i].right += frame.right * channel->gain.right;
    }
    return count;
}

static bool has_run_out(const WuMixChannel *channel) {
    return !channel->voice.loop &&
           place_in_file(channel, channel->played) >= channel->source.format.frames + (double)WU_MIX_TAPS;
}

void wu_mixer_render(WuMixer *mixer, WuAudioFrame *out, uint32_t count) {
    if (mixer->weights[0][MIDDLE_TAP] == 0) work_out_weights(mixer);
    memset(out, 0, count * sizeof *out);
    EACH_CHANNEL(WuMixChannel, channel, mixer) {
        if (is_free(channel)) continue;
        for (uint32_t done = 0; done < count && !has_run_out(channel);)
            done += add_block(mixer, channel, out + done, count - done);
        /* One that has run out keeps its channel while it is listed, or it would be started again. */
        if (!channel->voice.id && (!channel->ramp || has_run_out(channel))) set_free(channel);
    }
    wu_limit(&mixer->limiter, out, count);
}
