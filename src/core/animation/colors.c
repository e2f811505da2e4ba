/* Colours, and the lighting that scenes start from. */
#include <windup/looks.h>

WuColor wu_color_mix(WuColor a, WuColor b, float share) {
    return (WuColor){wu_lerp(a.r, b.r, share), wu_lerp(a.g, b.g, share), wu_lerp(a.b, b.b, share),
                     wu_lerp(a.a, b.a, share)};
}

const WuLighting wu_daylight = {
    .sky = {0.70f, 0.75f, 0.86f, 1},
    .ground = {0.60f, 0.55f, 0.50f, 1},
    .sun = {0.88f, 0.83f, 0.72f, 1},
    .sun_direction = {-0.45f, 0.8f, 0.45f},
    .rim = {0.55f, 0.55f, 0.55f, 1},
    .background = {0.68f, 0.82f, 0.94f, 1},
    .fog_start = 45,
    .fog_end = 150,
    .shadow = 0.85f,
};

const WuLighting wu_night = {
    .sky = {0.47f, 0.48f, 0.72f, 1},
    .ground = {0.46f, 0.35f, 0.42f, 1},
    .sun = {0.74f, 0.70f, 0.66f, 1},
    .sun_direction = {-0.5f, 0.8f, 0.42f},
    .rim = {0.55f, 0.65f, 0.95f, 1},
    .background = {0.09f, 0.08f, 0.19f, 1},
    .fog_start = 24,
    .fog_end = 85,
    .shadow = 0.9f,
    .vignette = 0.55f,
};

const WuLighting wu_dawn = {
    .sky = {0.68f, 0.62f, 0.74f, 1},
    .ground = {0.62f, 0.48f, 0.44f, 1},
    .sun = {1.0f, 0.82f, 0.60f, 1},
    .sun_direction = {-0.7f, 0.6f, 0.42f},
    .rim = {0.95f, 0.70f, 0.50f, 1},
    .background = {0.93f, 0.70f, 0.58f, 1},
    .fog_start = 35,
    .fog_end = 130,
    .shadow = 0.85f,
    .vignette = 0.3f,
};
