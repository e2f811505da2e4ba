/* What every shader of a frame reads: the camera, where the shadow map lies, and the lights. */
#include "state.h"

#include <cglm/cglm.h>
#include <string.h>

/* Twice as far as the camera stands from what it paints an impostor of. */
#define PORTRAIT_DEPTH 600.0f

static void store(float *to, WuVec3 v) { memcpy(to, &v, sizeof v); }

static WuVec3 linear(WuColor color) { return wu_vec3(color.r * color.r, color.g * color.g, color.b * color.b); }

/* The axes of something that looks along `ahead` and never rolls. */
static WuEye looking(WuVec3 position, WuVec3 ahead) {
    WuEye eye = {.position = position, .ahead = wu_length(ahead) > 0 ? wu_normalize(ahead) : wu_vec3(0, 0, -1)};
    WuVec3 right = wu_cross(eye.ahead, wu_vec3(0, 1, 0));
    eye.right = wu_length(right) > 1e-6f ? wu_normalize(right) : wu_vec3(1, 0, 0);
    eye.up = wu_cross(eye.right, eye.ahead);
    return eye;
}

static void store_view(float to[4][4], mat4 projection, const WuEye *eye) {
    vec3 position, ahead, up;
    mat4 view, both;
    store(position, eye->position);
    store(ahead, eye->ahead);
    store(up, eye->up);
    glm_look(position, ahead, up, view);
    glm_mat4_mul(projection, view, both);
    memcpy(to, both, sizeof both);
}

static void place_camera(WuRenderer *renderer, WuFrameUniforms *uniforms, WuCamera camera,
                         WuViewport viewport) {
    float fov = camera.fov > 0 ? camera.fov : WU_DEGREES(45);
    float width = (float)viewport.width, height = (float)viewport.height;
    WuEye *eye = &renderer->eye;
    *eye = looking(camera.position, wu_subtract(camera.target, camera.position));
    eye->distance = wu_distance(camera.position, camera.target);
    eye->pixels_per_metre = height / 2 / tanf(fov / 2);
    eye->spread = (WuVec2){tanf(fov / 2) * width / height, tanf(fov / 2)};
    eye->pixel_count = width * height;
    mat4 projection;
    glm_perspective(fov, width / height, wu_clamp(eye->distance / 30, 0.02f, 10),
                    1.5f * wu_camera_reach(camera), projection);
    store_view(uniforms->view_matrix, projection, eye);
    store(uniforms->eye, eye->position);
    float to_light_map[] = {1 / width, 1 / height, (float)viewport.x / width, (float)viewport.y / height};
    memcpy(uniforms->to_light_map, to_light_map, sizeof to_light_map);
}

/* The map covers the ground round the camera's target. Its size changes in steps and it moves by whole texels,
 * so that the edges of shadows don't crawl. */
static void place_shadow_map(const WuRenderer *renderer, WuFrameUniforms *uniforms, WuVec3 sun_direction) {
    const WuEye *eye = &renderer->eye;
    float level = wu_length(wu_flat(eye->ahead));
    float wanted = wu_max(eye->distance, 1) * (0.95f + 0.55f * level * level);
    /* A camera that is low and close still sees a long way. */
    if (eye->distance > 4) wanted = wu_max(wanted, 16);
    float radius = exp2f(ceilf(log2f(wanted) * 4) / 4),
          texel = 2 * radius / (float)renderer->budget->shadow_size;
    WuVec3 centre =
        wu_along(wu_along(eye->position, eye->ahead, eye->distance), wu_flat(eye->ahead), radius * 0.3f);
    WuEye sun = looking(centre, wu_times(sun_direction, -1));
    sun.position = wu_along(sun.position, sun.right, -fmodf(wu_dot(centre, sun.right), texel));
    sun.position = wu_along(sun.position, sun.up, -fmodf(wu_dot(centre, sun.up), texel));
    mat4 projection;
    glm_ortho(-radius, radius, -radius, radius, -3 * radius - 20, 3 * radius, projection);
    store_view(uniforms->shadow_matrix, projection, &sun);
    uniforms->shadow_texel = 1 / (float)renderer->budget->shadow_size;
    uniforms->shadow_lift = texel * (renderer->budget->light_map ? 1.2f : 1.8f);
}

static void store_lighting(WuFrameUniforms *uniforms, const WuLighting *lighting) {
    store(uniforms->sky, linear(lighting->sky));
    store(uniforms->ground, linear(lighting->ground));
    store(uniforms->sun, linear(lighting->sun));
    store(uniforms->sun_direction, wu_normalize(lighting->sun_direction));
    store(uniforms->rim, linear(lighting->rim));
    memcpy(uniforms->background, &lighting->background, sizeof lighting->background);
    uniforms->fog_start = lighting->fog_start;
    uniforms->fog_rate =
        lighting->fog_end > lighting->fog_start ? 1 / (lighting->fog_end - lighting->fog_start) : 0;
    uniforms->shadow_strength = lighting->shadow;
    uniforms->vignette = lighting->vignette;
}

/* The lights whose reach is nearest to the camera's target, nearest first. */
typedef struct Nearest {
    WuVec3 target;
    WuLight lights[WU_DRAWN_LIGHTS + 1];
    float distances[WU_DRAWN_LIGHTS + 1];
    uint32_t count;
} Nearest;

bool wu_eye_sees(const WuEye *eye, WuVec3 centre, float radius) {
    WuVec3 to = wu_subtract(centre, eye->position);
    float depth = wu_dot(to, eye->ahead), wide = eye->spread.x, high = eye->spread.y;
    return fabsf(wu_dot(to, eye->right)) - depth * wide < radius * sqrtf(1 + wide * wide) &&
           fabsf(wu_dot(to, eye->up)) - depth * high < radius * sqrtf(1 + high * high);
}

static void consider(Nearest *nearest, const WuLight *light) {
    float distance = wu_distance(light->position, nearest->target) - light->range;
    uint32_t place = nearest->count;
    for (; place && nearest->distances[place - 1] > distance; place--) {
        nearest->lights[place] = nearest->lights[place - 1];
        nearest->distances[place] = nearest->distances[place - 1];
    }
    nearest->lights[place] = *light;
    nearest->distances[place] = distance;
    if (nearest->count < WU_DRAWN_LIGHTS) nearest->count++;
}

static Nearest nearest_lights(const WuEye *eye, const WuScene *scene) {
    Nearest nearest = {.target = scene->camera.target};
    for (uint32_t i = 0; i < scene->light_count; i++)
        if (wu_eye_sees(eye, scene->lights[i].position, scene->lights[i].range))
            consider(&nearest, &scene->lights[i]);
    for (uint32_t d = 0; d < scene->drawable_count; d++) {
        const WuDrawable *item = &scene->drawables[d];
        for (uint32_t i = 0; item->prefab && i < item->prefab->light_count; i++) {
            WuLight light = item->prefab->lights[i];
            light.position = wu_matrix_point(&item->transform, light.position);
            light.range *= wu_matrix_scale(&item->transform);
            light.strength *= wu_clip_opacity(item->animation.main);
            if (light.range > 0 && wu_eye_sees(eye, light.position, light.range)) consider(&nearest, &light);
        }
    }
    return nearest;
}

static void store_lights(WuFrameUniforms *uniforms, const Nearest *nearest) {
    uniforms->light_count = (float)nearest->count;
    for (uint32_t i = 0; i < nearest->count; i++) {
        const WuLight *light = &nearest->lights[i];
        store(uniforms->lights[i].position, light->position);
        store(uniforms->lights[i].color, wu_times(linear(light->color), light->strength * 1.4f));
        store(uniforms->lights[i].direction, light->direction);
        uniforms->lights[i].inverse_range_squared = 1 / (light->range * light->range);
        float edge = cosf(light->cone), full = cosf(light->cone * 0.75f);
        uniforms->lights[i].cone_edge = light->cone > 0 ? edge : -2;
        uniforms->lights[i].cone_sharpness = light->cone > 0 ? 1 / wu_max(full - edge, 1e-5f) : 1;
    }
}

void wu_frame_begin(WuRenderer *renderer, const WuScene *scene, WuViewport viewport) {
    WuFrameUniforms *uniforms = &renderer->uniforms;
    *uniforms = (WuFrameUniforms){0};
    place_camera(renderer, uniforms, scene->camera, viewport);
    place_shadow_map(renderer, uniforms, scene->lighting.sun_direction);
    store_lighting(uniforms, &scene->lighting);
    Nearest nearest = nearest_lights(&renderer->eye, scene);
    store_lights(uniforms, &nearest);
}

void wu_frame_upload(const WuRenderer *renderer, const WuFrameUniforms *uniforms) {
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *uniforms, uniforms, GL_STREAM_DRAW);
}

/* What faces up and towards the camera gets a light of about 1, which the shader divides the scene's by. */
void wu_frame_for_portrait(const WuRenderer *renderer, float pitch, WuVec2 low, WuVec2 high, float height) {
    static const WuLighting white = {.sky = {0.72f, 0.72f, 0.72f, 1},
                                     .ground = {0.3f, 0.28f, 0.34f, 1},
                                     .sun = {0.78f, 0.78f, 0.78f, 1},
                                     .sun_direction = {-0.45f, 0.85f, 0.45f}};
    WuFrameUniforms uniforms = {.huddle = 1 / wu_max(height, 0.01f)};
    WuVec3 toward = {0, sinf(pitch), cosf(pitch)};
    WuEye eye = looking(wu_times(toward, PORTRAIT_DEPTH / 2), wu_times(toward, -1));
    mat4 projection;
    glm_ortho(low.x, high.x, low.y, high.y, 0, PORTRAIT_DEPTH, projection);
    store_view(uniforms.view_matrix, projection, &eye);
    store(uniforms.eye, eye.position);
    store_lighting(&uniforms, &white);
    wu_frame_upload(renderer, &uniforms);
}
