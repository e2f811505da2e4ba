/* One shader body for GL 3.3 core and ES 3.0, built once for each set of features that is drawn.
 *
 * Colours are lit as their squares, which is near enough to linear and far cheaper than sRGB's curve. */
#include "state.h"

#include "program.h"
#include <stdio.h>

/* clang-format off */
static const char frame_source[] =
    "#define PIXELS (FEW_PIXELS + ALL_PIXELS > 0)\n"
    "#define CUT_OUT (TEXTURED == 3)\n"
    "struct Light { vec4 position, color, direction; };\n"
    "layout(std140) uniform Frame {\n"
    "    mat4 view_matrix, shadow_matrix;\n"
    "    vec4 eye, sky, ground, sun, sun_direction, rim, background, to_light_map;\n"
    "    float fog_start, fog_rate, shadow_strength, vignette;\n"
    "    float light_count, shadow_texel, shadow_lift, huddle;\n"
    "    Light lights[8];\n"
    "};\n";

static const char lighting_source[] =
    "vec3 lamp(Light light, vec3 place, vec3 normal) {\n"
    "    vec3 to = light.position.xyz - place;\n"
    "    float squared = dot(to, to) + 1e-4, left = max(1.0 - squared * light.position.w, 0.0);\n"
    "    to *= inversesqrt(squared);\n"
    "    float cone = clamp((-dot(to, light.direction.xyz) - light.color.w) * light.direction.w, 0.0, 1.0);\n"
    "    return light.color.rgb * (left * left * cone * max(dot(normal, to) * 0.6 + 0.4, 0.0));\n"
    "}\n"
    "float openness(vec3 place, vec3 normal) {\n"
    /* Little ambient light gets in where an upright surface meets the floor. */
    "    return 1.0 - 0.45 * (1.0 - max(normal.y, 0.0)) * clamp(1.0 - place.y * 1.6, 0.0, 1.0);\n"
    "}\n"
    "vec3 light_at(vec3 place, vec3 normal, float sunlit) {\n"
    "    vec3 light = mix(ground.rgb, sky.rgb, normal.y * 0.5 + 0.5) * openness(place, normal);\n"
    "    light += sun.rgb * (sunlit * max(dot(normal, sun_direction.xyz) * 0.85 + 0.15, 0.0));\n"
    /* A software renderer runs every branch, and the body of a loop that tests at its top once too often. */
    "    int i = 0;\n"
    "    do light += lamp(lights[i], place, normal); while (float(++i) < light_count);\n"
    "    return light;\n"
    "}\n"
    /* How much of the background shows, through fog and the vignette. */
    "float haze_at(vec3 place, vec4 clip) {\n"
    "    float corner = 0.5 * dot(clip.xy, clip.xy) / (clip.w * clip.w + 1e-6);\n"
    "    float fog = clamp((distance(eye.xyz, place) - fog_start) * fog_rate, 0.0, 1.0);\n"
    "    return 1.0 - (1.0 - fog) * (1.0 - vignette * min(corner * (0.4 + 0.6 * corner), 1.0));\n"
    "}\n"
    "#if EMISSIVE\n"
    "vec3 emitted;\n"
    "#endif\n"
    /* `material` is glow, gloss, flash, and 0 if it is additive. */
    "vec3 finish(vec3 lit, vec3 paint, vec4 material, float haze) {\n"
    /* Its own light adds to what it reflects. Past white the sum keeps its hue, or a lamp would lose its colour. */
    "#if EMISSIVE\n"
    "    lit = sqrt(lit * lit + emitted * emitted);\n"
    "    lit /= max(max(lit.r, 1.0), max(lit.g, lit.b));\n"
    "#endif\n"
    "    vec3 color = mix(mix(lit, paint, material.x), vec3(1.0), material.z);\n"
    "    return mix(color, background.rgb * material.w, haze * (1.0 - 0.5 * material.x));\n"
    "}\n"
    "vec3 shade(vec3 paint, vec3 place, vec3 normal, vec4 material, vec3 light, float sunlit, float haze) {\n"
    "    vec3 view = normalize(eye.xyz - place), albedo = paint * paint;\n"
    "    float gloss = material.y * material.y, edge = 1.0 - abs(dot(normal, view));\n"
    "    float shine = 1.0 - dot(normal, normalize(view + sun_direction.xyz));\n"
    "    shine = max(1.0 - shine * (2.0 + 45.0 * gloss), 0.0);\n"
    "    shine *= shine;\n"
    /* In a crowd, a dark outline and dark feet tell each toy from those behind it. */
    "    if (huddle > 0.0) light *= (0.3 + clamp(place.y * huddle * 1.25, 0.0, 0.95)) * (1.0 - 0.9 * edge * edge * edge);\n"
    "    edge *= edge * edge * clamp(2.0 - 2.0 * normal.y, 0.0, 1.0) * openness(place, normal);\n"
    "    vec3 color = albedo * light + sun.rgb * (shine * shine * gloss * sunlit) +\n"
    "                 rim.rgb * (albedo * 0.6 + 0.2) * edge;\n"
    /* A shoulder, so that a lamp's pool keeps its colour. */
    "    vec3 over = max(color - 0.7, 0.0);\n"
    /* What glows keeps a little shading, or a gem would lose its facets. */
    "    paint *= min(0.78 + 0.34 * dot(normal, sun_direction.xyz), 1.06);\n"
    "    return finish(sqrt(color - over * over / (over + 0.35)), paint, material, haze);\n"
    "}\n";

static const char varying_source[] =
    "#if IMPOSTORS\n"
    "VARYING vec2 v_uv;\n"
    "flat VARYING vec4 v_gain, v_dye, v_added;\n"
    "#elif !DEPTH && !INTO_SHADOW_MAP && !INTO_LIGHT_MAP\n"
    "VARYING vec4 v_color;\n"
    "#endif\n"
    "#if PIXELS || INTO_LIGHT_MAP\n"
    "VARYING vec3 v_place, v_normal;\n"
    "VARYING vec4 v_clip;\n"
    "#endif\n"
    "#if PIXELS || FROM_LIGHT_MAP\n"
    "flat VARYING vec4 v_material;\n"
    "#endif\n"
    "#if SPRITES || TEXTURED || PATTERN || EMISSIVE\n"
    "VARYING vec2 v_uv;\n"
    "#endif\n"
    "#if CUT_OUT\n"
    "VARYING float v_alpha;\n"
    "#endif\n"
    "#if PATTERN || EMISSIVE\n"
    "VARYING vec3 v_second;\n"
    "#endif\n";

static const char vertex_source[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 uv;\n"
    "layout(location = 3) in vec4 color;\n"
    "layout(location = 4) in vec3 second_color;\n"
    "layout(location = 5) in vec4 material;\n"
    "layout(location = 6) in vec4 joints;\n"
    "layout(location = 7) in vec4 weights;\n"
    "layout(location = 8) in mat3x4 placing;\n"
    "layout(location = 11) in vec4 tint;\n"
    "layout(location = 12) in vec4 state;\n" /* Flash, opacity, and where its pose or picture is. */
    "uniform highp sampler2D poses;\n"
    "mat3x4 joint(float share) {\n"
    "    ivec2 at = ivec2((state.z + floor(share * 255.0 + 0.5)) * 3.0, state.w);\n"
    "    return mat3x4(texelFetch(poses, at, 0), texelFetch(poses, at + ivec2(1, 0), 0),\n"
    "                  texelFetch(poses, at + ivec2(2, 0), 0));\n"
    "}\n"
    "vec3 dyed(vec3 paint) {\n"
    "    return mix(paint, tint.rgb * (0.35 + 0.65 * dot(paint, vec3(0.3, 0.55, 0.15))), tint.a);\n"
    "}\n"
    "invariant gl_Position;\n"
    "void main() {\n"
    "    vec3 place = position, facing = normal;\n"
    "#if POSED\n"
    "    mat3x4 pose = joint(joints.x);\n"
    "#if SKINNED\n"
    "    pose = pose * weights.x + joint(joints.y) * weights.y + joint(joints.z) * weights.z +\n"
    "           joint(joints.w) * weights.w;\n"
    "#endif\n"
    "    place = vec4(place, 1.0) * pose;\n"
    "    facing = vec4(facing, 0.0) * pose;\n"
    "#endif\n"
    "#if !SPRITES\n"
    "    place = vec4(place, 1.0) * placing;\n"
    "    facing = vec4(facing, 0.0) * placing;\n"
    "    facing *= inversesqrt(dot(facing, facing) + 1e-20);\n"
    "#endif\n"
    "    gl_Position = (INTO_SHADOW_MAP == 1 ? shadow_matrix : view_matrix) * vec4(place, 1.0);\n"
    "    vec4 surface = vec4(material.xy, state.x, 1.0 - material.z);\n"
    "    vec3 first = dyed(color.rgb), second = dyed(second_color);\n"
    "#if VERTICES\n"
    "    vec3 light = light_at(place, facing, 1.0);\n"
    "    float haze = haze_at(place, gl_Position);\n"
    "    surface.y *= 0.6;\n"
    "    first = shade(first, place, facing, surface, light, 1.0, haze) * color.a * state.y;\n"
    "    second = shade(second, place, facing, surface, light, 1.0, haze) * color.a * state.y;\n"
    "    v_color = vec4(first, surface.w * color.a * state.y);\n"
    "#elif PIXELS || FROM_LIGHT_MAP\n"
    "    v_color = vec4(first, (TEXTURED == 3 ? 1.0 : color.a) * state.y);\n"
    "    v_material = surface;\n"
    "#elif SPRITES\n"
    "    v_color = color;\n"
    /* What shade, dyed and finish would do, as sums over the picture's colour and its brightness. */
    "#elif IMPOSTORS\n"
    "    vec3 centre = vec4(0.0, 0.0, 0.0, 1.0) * placing, toward = vec4(0.0, 0.0, 1.0, 0.0) * placing;\n"
    "    float haze = haze_at(centre, view_matrix * vec4(centre, 1.0));\n"
    "    vec3 gain = sqrt(light_at(centre, normalize(toward + vec3(0.0, 1.0, 0.0)), 1.0));\n"
    "    gain = min(gain, 1.05) * (1.0 - state.x) * (1.0 - haze);\n"
    "    v_gain = vec4(gain * (1.0 - tint.a), state.w);\n"
    "    v_dye = vec4(gain * tint.rgb * tint.a, 0.0);\n"
    "    v_added = vec4(mix(vec3(state.x), background.rgb, haze), 0.0);\n"
    "    v_uv = vec2(uv.x, uv.y + state.z) * 64.0;\n"
    "#endif\n"
    "#if PIXELS || INTO_LIGHT_MAP\n"
    "    v_place = place;\n"
    "    v_normal = facing;\n"
    "    v_clip = gl_Position;\n"
    "#endif\n"
    "#if SPRITES || TEXTURED || PATTERN || EMISSIVE\n"
    "    v_uv = uv;\n"
    "#endif\n"
    "#if PATTERN || EMISSIVE\n"
    "    v_second = second;\n"
    "#endif\n"
    "#if CUT_OUT\n"
    "    v_alpha = color.a;\n"
    "#endif\n"
    /* A hidden part's triangles go to one point outside the view. */
    "#if PARTED\n"
    "    int part = int(material.w * 255.0 + 0.5);\n"
    "    vec4 hidden = texelFetch(poses, ivec2(int(state.z) * 3 - 1 - part / 4, state.w), 0);\n"
    "    if (hidden[part % 4] > 0.5) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);\n"
    "#endif\n"
    "}\n";

/* Each pattern gives a colour for a point in repeats; `blur` is a pixel's width there. */
static const char pattern_source[] =
    "#if PATTERN\n"
    "float inside(float depth, float blur) { return clamp(depth / blur + 0.5, 0.0, 1.0); }\n"
    "float band(float at, float blur) {\n"
    "    return mix(inside(0.25 - abs(fract(at + 0.25) - 0.5), blur), 0.5, clamp(blur * 2.0 - 0.5, 0.0, 1.0));\n"
    "}\n"
    "float noise(vec2 cell) {\n"
    "    float mixed = fract(dot(cell, vec2(0.7549, 0.5698)));\n"
    "    return fract(mixed * (mixed * 61.7 + 17.3));\n"
    "}\n"
    "vec2 staggered(vec2 at) { return fract(at + vec2(floor(at.y + 0.5) * 0.5 + 0.5, 0.5)) - 0.5; }\n"
    "vec2 folded(vec2 at, vec2 mirror) { return at - 2.0 * max(dot(at, mirror), 0.0) * mirror; }\n"
    "vec3 patterned(vec3 first, vec3 second, vec2 at) {\n"
    "    vec2 blur = fwidth(at) + 1e-5;\n"
    "    float round_blur = (blur.x + blur.y) * 0.5;\n"
    "#if PATTERN == 1\n"
    "    return mix(first, second, band(at.x, blur.x));\n"
    "#elif PATTERN == 2\n"
    "    float a = band(at.x + 0.25, blur.x), b = band(at.y + 0.25, blur.y);\n"
    "    return mix(first, second, a + b - 2.0 * a * b);\n"
    "#elif PATTERN == 3\n"
    "    return mix(first, second, inside(0.2 - length(staggered(at)), round_blur));\n"
    "#elif PATTERN == 4\n"
    "    vec2 point = staggered(at);\n"
    "    point = folded(vec2(abs(point.x), point.y), vec2(0.309, -0.951));\n"
    "    point = folded(point, vec2(0.809, -0.588));\n"
    "    return mix(first, second, inside(0.125 - dot(vec2(abs(point.x), point.y), vec2(0.9, 0.436)), round_blur));\n"
    "#elif PATTERN == 5\n"
    "    float row = floor(at.y), along = at.x + noise(vec2(row, 7.0));\n"
    "    float plank = noise(vec2(floor(along), row));\n"
    "    vec2 gap = 0.5 - abs(fract(vec2(along, at.y)) - 0.5), width = vec2(0.003, 0.022);\n"
    "    vec2 seam = clamp((width - gap) / blur + 0.5, 0.0, 1.0) * min(width * 2.0 / blur, 1.0);\n"
    "    float wave = abs(fract(along * 1.3 + plank * 5.0) - 0.5);\n"
    "    float grain = abs(fract(at.y * 3.0 + plank * 9.0 + wave * wave * (3.0 - 4.0 * wave) * 2.5) - 0.5) - 0.25;\n"
    "    grain *= 0.12 * max(1.0 - blur.y * 6.0, 0.0);\n"
    "    return mix(first, second, plank) * (1.0 + grain - 0.4 * max(seam.x, seam.y));\n"
    "#else\n"
    "    return mix(first, second, band(length(at), round_blur));\n"
    "#endif\n"
    "}\n"
    "#endif\n";

static const char fragment_source[] =
    "uniform sampler2D image, light_map, emission;\n"
    "uniform highp int cutoff;\n"
    "uniform lowp sampler2DArray impostors;\n"
    "uniform highp sampler2DShadow shadow_map;\n"
    "layout(location = 0) out vec4 result;\n"
    "float sunlight(vec3 place, vec3 normal) {\n"
    "    vec3 at = (shadow_matrix * vec4(place + normal * shadow_lift, 1.0)).xyz;\n"
    "    float within = clamp((1.0 - max(abs(at.x), abs(at.y))) * 8.0, 0.0, 1.0);\n"
    "    at = at * 0.5 + 0.5;\n"
    "#if FEW_PIXELS\n"
    "    float lit = texture(shadow_map, at);\n"
    "#elif INTO_LIGHT_MAP\n"
    "    vec3 apart = dFdy(at) * 0.35 + dFdx(at) * 0.2;\n"
    "    float lit = (texture(shadow_map, at + apart) + texture(shadow_map, at - apart)) * 0.5;\n"
    "#else\n"
    "    float lit = 0.0;\n"
    "    for (int i = 0; i < 9; i++)\n"
    "        lit += texture(shadow_map, at + vec3(i % 3 - 1, i / 3 - 1, 0) * shadow_texel) / 9.0;\n"
    "#endif\n"
    "    return 1.0 - (1.0 - lit) * within * shadow_strength;\n"
    "}\n"
    "#if PIXELS || INTO_LIGHT_MAP\n"
    "vec3 seen_normal() { return normalize(gl_FrontFacing ? v_normal : -v_normal); }\n"
    "#endif\n"
    "void main() {\n"
    "#if EMISSIVE\n"
    "    emitted = v_second * texture(emission, v_uv).rgb;\n"
    "#endif\n"
    "#if TEXTURED\n"
    "    vec4 texel = texture(image, v_uv);\n"
    "#endif\n"
    "#if CUT_OUT\n"
    "    if (texel.a * v_alpha * 4096.0 + 0.5 < float(cutoff)) discard;\n"
    "#endif\n"
    "#if DEPTH || INTO_SHADOW_MAP\n"
    "    result = vec4(0.0);\n"
    "#elif IMPOSTORS\n"
    "    vec4 texel = texelFetch(impostors, ivec3(v_uv, v_gain.w), 0);\n"
    "    if (texel.a < 0.5) discard;\n"
    "    float brightness = 0.3 + 0.7 * dot(texel.rgb, vec3(0.3, 0.55, 0.15));\n"
    "    result = vec4(texel.rgb * v_gain.rgb + brightness * v_dye.rgb + v_added.rgb, 1.0);\n"
    "#elif INTO_LIGHT_MAP\n"
    "    vec3 normal = seen_normal(), light = light_at(v_place, normal, sunlight(v_place, normal));\n"
    "    result = vec4(sqrt(light) * 0.5, haze_at(v_place, v_clip));\n"
    "#else\n"
    "    result = v_color;\n"
    "#if PATTERN\n"
    "    result.rgb = patterned(result.rgb, v_second, v_uv);\n"
    "#endif\n"
    "#if SPRITES\n"
    "    result *= texture(image, v_uv);\n"
    "#elif TEXTURED\n"
    "    result *= vec4(texel.rgb, TEXTURED == 2 ? texel.a : 1.0);\n"
    "#endif\n"
    "#if FROM_LIGHT_MAP\n"
    "    vec4 light = textureLod(light_map, gl_FragCoord.xy * to_light_map.xy - to_light_map.zw, 0.0);\n"
    "    result = vec4(finish(result.rgb * light.rgb * 2.0, result.rgb, vec4(v_material.xyz, 1.0), light.a), 1.0);\n"
    "#elif PIXELS\n"
    "    vec3 normal = seen_normal();\n"
    "    float sunlit = sunlight(v_place, normal);\n"
    "    vec3 lit = shade(result.rgb, v_place, normal, v_material, light_at(v_place, normal, sunlit), sunlit,\n"
    "                     haze_at(v_place, v_clip));\n"
    "    result = vec4(lit, v_material.w) * result.a;\n"
    "#endif\n"
    "#endif\n"
    "}\n";
/* clang-format on */

static GLuint build(uint32_t shader, WuProblem *problem) {
    static const char *const shadings[] = {"VERTICES",        "FEW_PIXELS",     "ALL_PIXELS",
                                           "FROM_LIGHT_MAP",  "INTO_LIGHT_MAP", "DEPTH",
                                           "INTO_SHADOW_MAP", "SPRITES",        "IMPOSTORS"};
    char features[512];
    int length = snprintf(features, sizeof features,
                          "#define POSED %d\n#define SKINNED %d\n#define PARTED %d\n#define TEXTURED %u\n"
                          "#define EMISSIVE %d\n#define PATTERN %u\n",
                          !!(shader & WU_SHADER_POSED), !!(shader & WU_SHADER_SKINNED),
                          !!(shader & WU_SHADER_PARTED), shader % WU_SHADER_EMISSIVE / WU_SHADER_TEXTURED,
                          !!(shader & WU_SHADER_EMISSIVE), shader / WU_SHADER_PATTERN);
    for (uint32_t i = 0; i < WU_COUNT(shadings); i++)
        length += snprintf(features + length, sizeof features - (size_t)length, "#define %s %d\n", shadings[i],
                           shader % WU_SHADER_POSED == i);
    const char *vertex[] = {features,       "#define VARYING out\n", frame_source, lighting_source,
                            varying_source, vertex_source,           NULL};
    const char *fragment[] = {features,       "#define VARYING in\n", frame_source,    lighting_source,
                              varying_source, pattern_source,         fragment_source, NULL};
    GLuint program = wu_program_build(vertex, fragment, problem);
    if (!program) return 0;
    glUseProgram(program);
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Frame"), 0);
    glUniform1i(glGetUniformLocation(program, "image"), WU_UNIT_IMAGE);
    glUniform1i(glGetUniformLocation(program, "poses"), WU_UNIT_POSES);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), WU_UNIT_SHADOW);
    glUniform1i(glGetUniformLocation(program, "light_map"), WU_UNIT_LIGHT);
    glUniform1i(glGetUniformLocation(program, "impostors"), WU_UNIT_IMPOSTORS);
    glUniform1i(glGetUniformLocation(program, "emission"), WU_UNIT_EMISSION);
    return program;
}

bool wu_shader_use(WuRenderer *renderer, uint32_t shader) {
    if (!renderer->tried[shader]) renderer->programs[shader] = build(shader, &renderer->refusal);
    renderer->tried[shader] = true;
    /* The patterns are the longest code, and a surface can do without its own. */
    if (!renderer->programs[shader] && shader >= WU_SHADER_PATTERN)
        return wu_shader_use(renderer, shader % WU_SHADER_PATTERN);
    renderer->lacks_shader |= !renderer->programs[shader];
    glUseProgram(renderer->programs[shader]);
    return renderer->programs[shader] != 0;
}

/* The shader takes it in 4,096ths. */
void wu_shader_cut_at(const WuRenderer *renderer, uint32_t shader, float cutoff) {
    glUniform1i(glGetUniformLocation(renderer->programs[shader], "cutoff"), (GLint)ceilf(cutoff * 4096));
}
