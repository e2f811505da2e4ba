/* What the two halves of the layout reader share. */
#ifndef WU_CONTENT_LAYOUT_READER_H
#define WU_CONTENT_LAYOUT_READER_H

#include "json.h"
#include <windup/layout.h>

#define WU_MAX_LAYOUT_STYLES 1024
/* The styles that one widget draws on, with those that they draw on. */
#define WU_MAX_STYLE_LAYERS 16
#define WU_WIDGET_NAME_SIZE 64
/* Of any length or offset on the canvas. */
#define WU_MAX_LAYOUT_LENGTH 100000.0f

/* The keys that say how a widget looks, and with them those that a style may hold. */
#define WU_LOOK_KEYS \
    "fill", "ink", "font", "text_size", "align", "wrap", "radius", "border", "border_color", "accent", \
        "shadow", "drop", "shadow_color", "outline", "outline_color", "zoom", "turn", "markup", "nine_slice"
#define WU_CONDITION_KEYS "touch", "upright", "sideways"
#define WU_STYLE_KEYS WU_PLACE_KEYS, "style"
#define WU_PLACE_KEYS \
    "size", "anchor", "at", "padding", "stack", "gap", "per_line", "justify", WU_LOOK_KEYS, WU_CONDITION_KEYS, \
        "focused", "appear", "ready", "carried", "min_size", "max_size", "scroll", "fan", "glide", \
        "tab_height"

typedef struct WuLayoutKept WuLayoutKept;

/* The roots of the layout and of its theme, which may be absent. The layout's names come first. */
typedef struct WuLayoutSources {
    WuJson layout, theme;
    int variant;         /* That is being read. */
    bool *has_variants;  /* Set on meeting anything that depends on it. */
    WuLayoutKept **kept; /* The variant's. */
} WuLayoutSources;

/* A copy that lasts as long as the layout. NULL, with a fault, if memory runs out; a NULL text stays NULL. */
const void *wu_layout_keep(const WuLayoutSources *sources, const void *bytes, size_t size);
const char *wu_layout_keep_text(const WuLayoutSources *sources, const char *text);

/* The objects that describe one widget. Later ones override earlier ones. */
typedef struct WuLayers {
    WuJson objects[WU_MAX_STYLE_LAYERS];
    uint32_t count;
} WuLayers;

/* An object, its "touch" and its "upright", and each of those within the other. */
#define WU_MOST_CASES 5

/* An object, and after it those under its conditions that hold for the variant. Later ones win. */
typedef struct WuCases {
    WuJson objects[WU_MOST_CASES];
    uint32_t count;
} WuCases;

WuCases wu_cases_of(const WuLayoutSources *sources, WuJson object);
/* Checks every named colour of a file. */
void wu_check_colors(WuJson root);
/* A style by name, or an absent value. */
WuJson wu_find_style(const WuLayoutSources *sources, const char *name);
/* Adds the styles that an object names, and then the object. */
void wu_add_layers(const WuLayoutSources *sources, WuJson object, WuLayers *layers);
/* Sets all that the layers say of a widget's place and normal look. */
void wu_apply_layers(const WuLayoutSources *sources, const WuLayers *layers, WuLayoutWidget *widget);
/* The normal look with all that the layers say under a key such as "focused", or NULL if that is nothing. */
const WuLook *wu_look_when(const WuLayoutSources *sources, const WuLayers *layers, const char *key,
                           WuLook look);

#endif
