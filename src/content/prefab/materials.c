/* Colours, the palette and materials. */
#include "reader.h"

#include <string.h>

/* Palette entries that name each other, as "eye": "ink" does. */
#define LONGEST_CHAIN 8
#define MOST_ENTRIES 256

const WuMaterial wu_plain_material = {.color = {0.8f, 0.8f, 0.8f, 1}, .gloss = 0.15f};

static bool is_name(WuJson place) {
    return wu_json_is_text(place) && wu_json_text(place, "#", SIZE_MAX)[0] != '#';
}

static WuJson entry_named(const WuPrefabReader *reader, WuJson place, int depth) {
    const char *name = wu_json_text(place, "", WU_PREFAB_NAME_SIZE), *names[MOST_ENTRIES];
    if (depth == LONGEST_CHAIN)
        wu_json_fail(place, "palette entries name each other in a loop, or more than %d deep", LONGEST_CHAIN);
    WuJson entry = wu_json_member(reader->palette, name);
    if (wu_json_present(entry)) return entry;
    size_t count = 0;
    for (WuJson other = {0}; wu_json_next_member(reader->palette, &other);) names[count++] = other.key;
    wu_read_unknown(place, "palette entry", name, names, count);
    return entry;
}

static WuJson color_of(WuJson entry) {
    return wu_json_is_object(entry) ? wu_json_member(entry, "color") : entry;
}

WuColor wu_read_color(const WuPrefabReader *reader, WuJson place, WuColor fallback) {
    for (int depth = 0; is_name(place); depth++) place = color_of(entry_named(reader, place, depth));
    return wu_json_color(place, fallback);
}

static void read_pattern(const WuPrefabReader *reader, WuJson pattern, WuMaterial *material) {
    static const char *const kinds[] = {"none", "stripes", "checks", "dots", "stars", "planks", "rings"};
    static const char *const axes[] = {"x", "y", "z", "xy", "xz", "yx", "yz", "zx", "zy"};
    if (!wu_json_present(pattern)) return;
    wu_read_keys(pattern, "kind", "color", "size", "axes", "note");
    material->pattern = (WuPattern)wu_json_choice(wu_json_required(pattern, "kind"), 0, kinds);
    material->second_color = wu_read_color(reader, wu_json_member(pattern, "color"), wu_rgb(0xffffff));
    material->repeat = wu_read_pair(wu_json_member(pattern, "size"), 0.2f, 0.001f, WU_MAX_PREFAB_NUMBER);
    int chosen = wu_json_choice(wu_json_member(pattern, "axes"), -1, axes);
    memset(material->axes, 0, sizeof material->axes);
    if (chosen >= 0) memcpy(material->axes, axes[chosen], strlen(axes[chosen]));
}

static WuMaterial material_at(const WuPrefabReader *reader, WuJson color, WuJson object, WuMaterial material,
                              int depth) {
    if (is_name(color)) {
        WuJson entry = entry_named(reader, color, depth);
        material = material_at(reader, color_of(entry), entry, wu_plain_material, depth + 1);
    } else if (wu_json_present(color)) {
        material = wu_plain_material;
        material.color = wu_json_color(color, material.color);
    }
    if (!wu_json_is_object(object)) return material;
    material.glow = wu_json_float(wu_json_member(object, "glow"), material.glow, 0, 1);
    material.gloss = wu_json_float(wu_json_member(object, "gloss"), material.gloss, 0, 1);
    material.color.a = wu_json_float(wu_json_member(object, "opacity"), material.color.a, 0, 1);
    material.additive = wu_json_bool(wu_json_member(object, "additive"), material.additive);
    read_pattern(reader, wu_json_member(object, "pattern"), &material);
    return material;
}

WuMaterial wu_read_material(const WuPrefabReader *reader, WuJson color, WuJson part,
                            const WuMaterial *inherited) {
    return material_at(reader, color, part, *inherited, 0);
}

/* Entries are read again where they are used. This finds the faults in those that aren't. */
void wu_read_palette(WuPrefabReader *reader, WuJson palette) {
    reader->palette = palette;
    wu_json_member_count(palette, MOST_ENTRIES);
    for (WuJson entry = {0}; wu_json_next_member(palette, &entry);) {
        if (wu_json_is_object(entry)) wu_json_keys(entry, WU_MATERIAL_KEYS, "note");
        wu_read_material(reader, color_of(entry), entry, &wu_plain_material);
    }
}
