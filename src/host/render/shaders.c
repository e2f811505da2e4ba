/* One shader body for GL 3.3 core and ES 3.0, built once for each set of features that is drawn.
 *
 * Colours are lit as their squares, which is near enough to linear and far cheaper than sRGB's curve. */
#include "state.h"

#include "program.h"
#include <stdio.h>

/* clang-format off */
static const char frame_source[] =
    "struct Light { vec4 position, color, direction; };\n"
    "layout(std140) uniform Frame {\n"
    "    mat4 view_matrix, shadow_matrix;\n"
    "    vec4 eye, sky, ground, sun, sun_direction, rim, background, to_screen;\n"
    "    float fog_start, fog_rate, shadow_strength, vignette;\n"
    "    float light_count, shadow_texel, shadow_lift, unused;\n"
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
    /* Unrolled, because a software renderer reads a uniform at a varying index once for each pixel. */
    "#define LAMP(i) if (light_count > float(i)) { light += lamp(lights[i], place, normal);\n"
    /* `material` is glow, gloss and flash; `screen` runs from -1 to 1. */
    "vec3 shade(vec3 albedo, vec3 place, vec3 normal, vec3 material, float sunlit, vec2 screen, float fogged) {\n"
    "    vec3 view = eye.xyz - place;\n"
    "    float squared = dot(view, view), nearness = inversesqrt(squared);\n"
    "    view *= nearness;\n"
    "    float side = 1.0 - max(normal.y, 0.0);\n"
    /* Little ambient light gets in where an upright surface meets the floor. */
    "    float open = 1.0 - 0.5 * min(side, 1.0) * clamp(1.0 - place.y * 1.6, 0.0, 1.0);\n"
    "    vec3 light = mix(ground.rgb, sky.rgb, normal.y * 0.5 + 0.5) * open;\n"
    "    float facing = dot(normal, sun_direction.xyz);\n"
    "    light += sun.rgb * (sunlit * max(facing * 0.85 + 0.15, 0.0));\n"
    "    LAMP(0) LAMP(1) LAMP(2) LAMP(3) LAMP(4) LAMP(5) LAMP(6) LAMP(7) }}}}}}}}\n"
    "    albedo *= albedo;\n"
    "    float edge = 1.0 - abs(dot(normal, view));\n"
    "    float shine = max(dot(normal, normalize(view + sun_direction.xyz)), 0.0);\n"
    "    float tightness = 4.0 + 90.0 * material.y * material.y;\n"
    "    shine = max(1.0 - (1.0 - shine) * tightness * 0.5, 0.0);\n"
    "    shine *= shine;\n"
    "    vec3 color = albedo * light + sun.rgb * (shine * shine * material.y * material.y * sunlit * 1.1);\n"
    "    color += rim.rgb * (albedo * 0.6 + 0.2) * (edge * edge * edge * min(side * 2.0, 1.0) * open);\n"
    /* A shoulder, so that a lamp's pool keeps its colour. */
    "    vec3 over = max(color - 0.7, 0.0);\n"
    "    color -= over * over / (over + 0.35);\n"
    "    color = mix(sqrt(mix(color, albedo, material.x)), vec3(1.0), material.z);\n"
    "    float corner = dot(screen, screen) * 0.5;\n"
    "    float fog = clamp((squared * nearness - fog_start) * fog_rate, 0.0, 1.0);\n"
    "    fog = 1.0 - (1.0 - fog) * (1.0 - vignette * min(corner * (0.4 + 0.6 * corner), 1.0));\n"
    "    return mix(color, background.rgb * fogged, fog * (1.0 - 0.5 * material.x));\n"
    "}\n";

static const char varying_source[] =
    "#if !DEPTH\n"
    "VARYING vec4 v_color;\n"
    "#endif\n"
    "#if PER_PIXEL\n"
    "VARYING vec3 v_place, v_normal;\n"
    "flat VARYING vec4 v_material;\n"
    "#endif\n"
    "#if SPRITE || TEXTURED || PATTERN\n"
    "VARYING vec2 v_uv;\n"
    "#endif\n"
    "#if PATTERN\n"
    "flat VARYING vec3 v_second;\n"
    "#endif\n";

static const char vertex_source[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 uv;\n"
    "layout(location = 3) in vec4 color;\n"
    "layout(location = 4) in vec3 second_color;\n"
    "layout(location = 5) in vec3 material;\n"
    "layout(location = 6) in vec4 joints;\n"
    "layout(location = 7) in vec4 weights;\n"
    "layout(location = 8) in mat3x4 placing;\n"
    "layout(location = 11) in vec4 tint;\n"
    "layout(location = 12) in vec4 state;\n" /* Flash, opacity, and where its pose is. */
    "uniform highp sampler2D poses;\n"
    "mat3x4 joint(float share) {\n"
    "    ivec2 at = ivec2((state.z + floor(share * 255.0 + 0.5)) * 3.0, state.w);\n"
    "    return mat3x4(texelFetch(poses, at, 0), texelFetch(poses, at + ivec2(1, 0), 0),\n"
    "                  texelFetch(poses, at + ivec2(2, 0), 0));\n"
    "}\n"
    "vec3 dyed(vec3 paint) {\n"
    "    return mix(paint, tint.rgb * (0.35 + 0.65 * dot(paint, vec3(0.3, 0.55, 0.15))), tint.a);\n"
    "}\n"
    "void main() {\n"
    "#if SPRITE\n"
    "    v_color = color;\n"
    "    v_uv = uv;\n"
    "    gl_Position = view_matrix * vec4(position, 1.0);\n"
    "#else\n"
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
    "    place = vec4(place, 1.0) * placing;\n"
    "    facing = vec4(facing, 0.0) * placing;\n"
    "    facing *= inversesqrt(dot(facing, facing) + 1e-20);\n"
    "#if DEPTH\n"
    "    gl_Position = shadow_matrix * vec4(place, 1.0);\n"
    "#else\n"
    "    gl_Position = view_matrix * vec4(place, 1.0);\n"
    "    float opacity = color.a * state.y, covers = 1.0 - material.z;\n"
    "#if PER_PIXEL\n"
    "    v_color = vec4(dyed(color.rgb), opacity);\n"
    "    v_place = place;\n"
    "    v_normal = facing;\n"
    "    v_material = vec4(material.xy, state.x, covers);\n"
    "#else\n"
    "    vec2 screen = gl_Position.xy / max(gl_Position.w, 0.01);\n"
    "    vec3 lit = shade(dyed(color.rgb), place, facing, vec3(material.x, material.y * 0.5, state.x), 1.0,\n"
    "                     screen, covers);\n"
    "    v_color = vec4(lit, covers) * opacity;\n"
    "#endif\n"
    "#if TEXTURED || PATTERN\n"
    "    v_uv = uv;\n"
    "#endif\n"
    "#if PATTERN\n"
    "    v_second = dyed(second_color);\n"
    "#endif\n"
    "#endif\n"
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
    "uniform sampler2D image;\n"
    "uniform highp sampler2DShadow shadow_map;\n"
    "layout(location = 0) out vec4 result;\n"
    "float sunlight(vec3 place, vec3 normal) {\n"
    "    vec3 at = (shadow_matrix * vec4(place + normal * shadow_lift, 1.0)).xyz;\n"
    "    float within = clamp((1.0 - max(abs(at.x), abs(at.y))) * 8.0, 0.0, 1.0);\n"
    "    at = at * 0.5 + 0.5;\n"
    "#if SOFT_SHADOWS\n"
    "    float lit = 0.0;\n"
    "    for (int i = 0; i < 9; i++)\n"
    "        lit += texture(shadow_map, at + vec3(i % 3 - 1, i / 3 - 1, 0) * shadow_texel) / 9.0;\n"
    "#else\n"
    "    float lit = texture(shadow_map, at);\n"
    "#endif\n"
    "    return 1.0 - (1.0 - lit) * within * shadow_strength;\n"
    "}\n"
    "void main() {\n"
    "#if DEPTH\n"
    "    result = vec4(0.0);\n"
    "#elif SPRITE\n"
    "    result = v_color * texture(image, v_uv);\n"
    "#elif PER_PIXEL\n"
    "    vec4 paint = v_color;\n"
    "#if PATTERN\n"
    "    paint.rgb = patterned(paint.rgb, v_second, v_uv);\n"
    "#endif\n"
    "#if TEXTURED\n"
    "    paint *= texture(image, v_uv);\n"
    "#endif\n"
    "    vec3 normal = normalize(v_normal);\n"
    "    vec2 screen = gl_FragCoord.xy * to_screen.xy - to_screen.zw;\n"
    "    vec3 lit = shade(paint.rgb, v_place, normal, v_material.xyz, sunlight(v_place, normal), screen,\n"
    "                     v_material.w);\n"
    "    result = vec4(lit, v_material.w) * paint.a;\n"
    "#else\n"
    "    result = v_color;\n"
    "#endif\n"
    "}\n";
/* clang-format on */

static GLuint build(uint32_t shader, WuProblem *problem) {
    char features[512];
    (void)snprintf(features, sizeof features,
                   "#define SPRITE %d\n#define DEPTH %d\n#define POSED %d\n#define SKINNED %d\n#define PER_PIXEL %d\n"
                   "#define SOFT_SHADOWS %d\n#define TEXTURED %d\n#define PATTERN %u\n",
                   !!(shader & WU_SHADER_SPRITE), !!(shader & WU_SHADER_DEPTH), !!(shader & WU_SHADER_POSED),
                   !!(shader & WU_SHADER_SKINNED), !!(shader & WU_SHADER_PER_PIXEL),
                   !!(shader & WU_SHADER_SOFT_SHADOWS), !!(shader & WU_SHADER_TEXTURED), shader / WU_SHADER_PATTERN);
    const char *vertex[] = {features, "#define VARYING out\n", frame_source, lighting_source, varying_source, vertex_source, NULL};
    const char *fragment[] = {features, "#define VARYING in\n", frame_source, lighting_source, varying_source, pattern_source, fragment_source, NULL};
    GLuint program = wu_program_build(vertex, fragment, problem);
    if (!program) return 0;
    glUseProgram(program);
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Frame"), 0);
    glUniform1i(glGetUniformLocation(program, "image"), WU_UNIT_IMAGE);
    glUniform1i(glGetUniformLocation(program, "poses"), WU_UNIT_POSES);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), WU_UNIT_SHADOW);
    return program;
}

bool wu_shader_use(WuRenderer *renderer, uint32_t shader, WuProblem *problem) {
    if (!renderer->tried[shader]) renderer->programs[shader] = build(shader, problem);
    renderer->tried[shader] = true;
    glUseProgram(renderer->programs[shader]);
    return renderer->programs[shader] != 0;
}
