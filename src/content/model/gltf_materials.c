/* glTF's materials, textures and samplers. */
#include "gltf_reader.h"

#define ANY 1e9f

/* glTF names these by OpenGL's numbers. */
enum { NEAREST = 9728, LINEAR, FIRST_WITH_MIPMAPS = 9984, LAST_WITH_MIPMAPS = 9987 };
enum { REPEAT = 10497, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

static WuWrap read_wrap(WuJson place) {
    int64_t wrap = wu_json_integer(place, REPEAT, 0, INT32_MAX);
    if (wrap != REPEAT && wrap != CLAMP_TO_EDGE && wrap != MIRRORED_REPEAT)
        wu_json_fail(place, "glTF has no such way to wrap");
    return wrap == CLAMP_TO_EDGE ? WU_WRAP_CLAMP : wrap == MIRRORED_REPEAT ? WU_WRAP_MIRROR : WU_WRAP_REPEAT;
}

/* In each filter's number, an odd one is linear within a picture; those that mix two mipmaps come last. */
static WuSampler read_sampler(WuJson sampler) {
    WuJson smaller = wu_json_member(sampler, "minFilter");
    int64_t magnify = wu_json_integer(wu_json_member(sampler, "magFilter"), LINEAR, NEAREST, LAST_WITH_MIPMAPS),
            minify = wu_json_integer(smaller, LAST_WITH_MIPMAPS, NEAREST, LAST_WITH_MIPMAPS);
    if (minify > LINEAR && minify < FIRST_WITH_MIPMAPS) wu_json_fail(smaller, "glTF has no such filter");
    return (WuSampler){read_wrap(wu_json_member(sampler, "wrapS")), read_wrap(wu_json_member(sampler, "wrapT")),
                       magnify % 2 ? WU_FILTER_LINEAR : WU_FILTER_NEAREST,
                       minify % 2 ? WU_FILTER_LINEAR : WU_FILTER_NEAREST,
                       minify <= LINEAR                  ? WU_FILTER_NONE
                       : minify < FIRST_WITH_MIPMAPS + 2 ? WU_FILTER_NEAREST
                                                         : WU_FILTER_LINEAR};
}

static const WuTexture *read_texture(WuGltf *gltf, WuJson use, WuSampler *sampler) {
    WuJson texture = wu_gltf_item(gltf, "textures", wu_json_required(use, "index"));
    *sampler = read_sampler(wu_gltf_item(gltf, "samplers", wu_json_member(texture, "sampler")));
    WuJson source = wu_json_member(texture, "source");
    if (texture.value && !source.value) wu_model_leave_out(gltf->model, "images that aren't PNG or JPEG");
    return wu_gltf_image(gltf, source);
}

static WuGltfMapping read_mapping(WuJson use) {
    WuJson moved = wu_gltf_extension(use, "KHR_texture_transform");
    int64_t set = wu_json_integer(wu_json_member(use, "texCoord"), 0, 0, 99);
    return (WuGltfMapping){(uint32_t)wu_json_integer(wu_json_member(moved, "texCoord"), set, 0, 99),
                           wu_json_vec2(wu_json_member(moved, "offset"), (WuVec2){0, 0}, -ANY, ANY),
                           wu_json_vec2(wu_json_member(moved, "scale"), (WuVec2){1, 1}, -ANY, ANY),
                           wu_json_float(wu_json_member(moved, "rotation"), 0, -1e4f, 1e4f)};
}

static bool is_same_mapping(WuGltfMapping a, WuGltfMapping b) {
    return a.set == b.set && a.offset.x == b.offset.x && a.offset.y == b.offset.y && a.scale.x == b.scale.x &&
           a.scale.y == b.scale.y && a.turn == b.turn;
}

/* A vertex has one place in an image, so the two images must lie alike. */
static void read_emission(WuGltf *gltf, WuJson source, WuModelMaterial *material, WuGltfMapping *mapping) {
    WuJson image = wu_json_member(source, "emissiveTexture"),
           strength =
               wu_json_member(wu_gltf_extension(source, "KHR_materials_emissive_strength"), "emissiveStrength");
    WuVec3 light = wu_times(wu_json_vec3(wu_json_member(source, "emissiveFactor"), wu_vec3(0, 0, 0), 0, ANY),
                            wu_json_float(strength, 1, 0, ANY));
    if (!(wu_length(light) > 0)) return;
    if (image.value && material->style.texture && !is_same_mapping(read_mapping(image), *mapping)) {
        wu_model_leave_out(gltf->model, "emission maps that lie otherwise than the colour's image");
        return;
    }
    material->style.emission = read_texture(gltf, image, &material->style.emission_sampler);
    if (material->style.emission) *mapping = read_mapping(image);
    material->style.emissive = true;
    material->emission = light;
}

static void read_alpha(WuJson source, WuMesh *style) {
    enum { OPAQUE, MASK, BLEND };
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    int mode = wu_json_choice(wu_json_member(source, "alphaMode"), OPAQUE, modes);
    style->translucent = mode == BLEND;
    if (mode == MASK)
        style->cutoff = wu_min(wu_json_float(wu_json_member(source, "alphaCutoff"), 0.5f, 0, ANY), 2);
    style->cut_out = style->cutoff > 0;
}

static void name_what_is_left_out(WuModel *model, WuJson source, WuJson finish) {
    if (wu_json_member(source, "normalTexture").value) wu_model_leave_out(model, "normal maps");
    if (wu_json_member(source, "occlusionTexture").value) wu_model_leave_out(model, "occlusion maps");
    if (wu_json_member(finish, "metallicRoughnessTexture").value ||
        wu_json_member(finish, "specularGlossinessTexture").value)
        wu_model_leave_out(model, "maps of metal and roughness");
    /* glTF's default is a metal, but one so rough that it reflects nothing. */
    else if (wu_json_float(wu_json_member(finish, "metallicFactor"), 1, -ANY, ANY) > 0.5f &&
             wu_json_float(wu_json_member(finish, "roughnessFactor"), 1, -ANY, ANY) < 0.7f)
        wu_model_leave_out(model, "the reflections of metal");
}

WuModelMaterial wu_gltf_material(WuGltf *gltf, WuJson reference, WuGltfMapping *mapping) {
    WuJson source = wu_gltf_item(gltf, "materials", reference);
    WuJson older = wu_gltf_extension(source, "KHR_materials_pbrSpecularGlossiness");
    WuJson finish = older.value ? older : wu_json_member(source, "pbrMetallicRoughness");
    WuJson image = wu_json_member(finish, older.value ? "diffuseTexture" : "baseColorTexture");
    float color[4] = {1, 1, 1, 1};
    wu_json_floats(wu_json_member(finish, older.value ? "diffuseFactor" : "baseColorFactor"), color, 4, -ANY,
                   ANY);
    float rough = wu_json_float(wu_json_member(finish, older.value ? "glossinessFactor" : "roughnessFactor"), 1,
                                -ANY, ANY);
    WuModelMaterial material = {.style.two_sided = wu_json_bool(wu_json_member(source, "doubleSided"), false),
                                .color = {color[0], color[1], color[2], color[3]},
                                .roughness = older.value ? 1 - rough : rough,
                                .unlit = wu_gltf_extension(source, "KHR_materials_unlit").value != NULL};
    material.style.texture = read_texture(gltf, image, &material.style.sampler);
    *mapping = read_mapping(image);
    read_alpha(source, &material.style);
    if (material.unlit) return material;
    read_emission(gltf, source, &material, mapping);
    name_what_is_left_out(gltf->model, source, finish);
    return material;
}
