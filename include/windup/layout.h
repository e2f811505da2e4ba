/* What a layout file holds, as a loader gives it to the world, and the rectangles that a renderer reads back.
 *
 * Lengths are on a virtual canvas with (0, 0) at the top left. It has the view's shape and is the smallest such
 * that holds 960 x 720, so it is 1280 x 720 at 16:9 whatever the number of pixels. */
#ifndef WINDUP_LAYOUT_H
#define WINDUP_LAYOUT_H

#include <windup/text.h>

WU_EXTERN_C_BEGIN

#define WU_CANVAS_WIDTH 960.0f
#define WU_CANVAS_HEIGHT 720.0f
/* In one form, with its lists' items; and how deep they nest. */
#define WU_MAX_WIDGETS 100000
#define WU_MAX_WIDGET_DEPTH 32
/* Of a chooser or of tabs. */
#define WU_MAX_OPTIONS 256

typedef struct WuRect {
    float x, y, width, height;
} WuRect;

typedef enum WuFont { WU_FONT_BODY, WU_FONT_TITLE, WU_FONT_COUNT } WuFont;
typedef enum WuAlign { WU_ALIGN_CENTER, WU_ALIGN_LEFT, WU_ALIGN_RIGHT } WuAlign;

/* From top to bottom. */
typedef struct WuGradient {
    WuColor top, bottom;
} WuGradient;

/* An image that covers a rectangle of any size: its corners keep their shape, and the rest is stretched. */
typedef struct WuNineSlice {
    const char *image;
    float left, top, right, bottom; /* The border, in the image's pixels. */
    float scale;                    /* The length on the canvas of one of those. */
    WuColor tint;
} WuNineSlice;

/* A colour with no alpha draws nothing. */
typedef struct WuLook {
    WuGradient fill;
    float radius;
    float border; /* Inside the rectangle. */
    WuColor border_color;
    float shadow; /* How far it spreads. */
    float drop;   /* How far below the box it lies, or with no box below the text. */
    WuColor shadow_color;
    WuGradient accent; /* The filled part of a bar, slider or toggle, and a list's scroll bar. */
    WuColor ink;       /* Text and knobs; it tints an image. Zeroed: white. */
    WuFont font;
    float text_size; /* Text shrinks from this until it fits. 0 means 24. */
    WuAlign align;
    bool wrap;
    float outline;
    WuColor outline_color;
    float zoom;                    /* 0 means 1. */
    float turn;                    /* Clockwise about its centre. Its children and its hit rectangle stay. */
    bool markup;                   /* Its text may hold [color=gold], [/color] and [icon=icons/coin]. */
    bool kerning;                  /* Pairs such as AV are set as their font says. */
    const WuNineSlice *nine_slice; /* Over the fill, and under all else. May be NULL. */
} WuLook;

typedef struct WuStyle {
    const char *name;
    WuLook normal;
    /* While it, or a widget that it is in or that is in it, has the focus or is under the pointer. NULL:
     * `normal`, with a white border for the control itself. */
    const WuLook *focused;
    /* While something that it accepts is being carried. NULL: `normal`, with a border of its accent. */
    const WuLook *ready;
    const WuLook *carried; /* NULL: `normal`. */
} WuStyle;

typedef enum WuWidgetType {
    WU_PANEL,
    WU_LABEL,
    WU_IMAGE,
    WU_BAR,
    WU_BUTTON,
    WU_TOGGLE, /* These two put their text, if they have one, on the left. */
    WU_SLIDER,
    WU_LIST,    /* Its one child is the pattern for each item. It scrolls when they don't fit. */
    WU_STICK,   /* For a thumb. The mouse passes through it. */
    WU_CHOOSER, /* Shows one of its options between two arrows. */
    WU_TABS, /* Shows all of its options in a strip, and under that the child with the chosen one's number. */
    WU_TEXT_FIELD, /* See typing.h. */
} WuWidgetType;

typedef enum WuStack { WU_NO_STACK, WU_ROW, WU_COLUMN } WuStack;

/* As a width or height: all of the parent's, or in a row or column an equal share of what is left. */
#define WU_FILL 0.0f
/* As a width or height: just enough for the children, or with none for the text. */
#define WU_FIT (-1.0f)

/* How a widget comes in when it becomes visible: it fades in from this offset and zoom. Drawing only. */
typedef struct WuAppear {
    float seconds;
    float delay;   /* Before it starts. */
    float stagger; /* More delay for each list item before its own. */
    WuVec2 offset;
    float zoom; /* 0 means 1. */
} WuAppear;

/* What a player can type into a field. */
typedef enum WuAllow { WU_ALLOW_ANY, WU_ALLOW_ASCII, WU_ALLOW_DIGITS } WuAllow;

/* What a widget does with children that don't fit. */
typedef enum WuScrolling {
    WU_SCROLL_BY_TYPE, /* A list by lines, and any other not at all. */
    WU_SCROLL_NONE,
    WU_SCROLL_LINES, /* Comes to rest with whole lines showing. */
    WU_SCROLL_FREE,  /* Rests anywhere, and cuts off what crosses its ends. */
} WuScrolling;

/* A row that is held as a hand of cards is. It closes up in place of scrolling. Angles are in radians. */
typedef struct WuFan {
    bool on;
    float turn;   /* From one child to the next. */
    float spread; /* From the first to the last, at most. */
    float overlap;
    float lift, zoom; /* Of the one that is pointed at or has the focus. A zoom of 0 means 1. */
} WuFan;

typedef struct WuLayoutWidget {
    WuWidgetType type;
    const char *name;     /* NULL: paths pass through it. */
    uint32_t descendants; /* They follow it in the array, depth first. */
    /* The point that it shares with its parent, from (-1, -1) at the top left to (1, 1); (0, 0) is the centre.
     */
    WuVec2 anchor;
    WuVec2 offset;
    WuVec2 size;

    WuVec2 padding; /* Round its children and its text. */
    WuStack stack;
    float gap;
    float justify;     /* Where stacked children go if there is room to spare, from -1 (the start) to 1. */
    uint32_t per_line; /* Starts another row or column after this many. 0: never. */

    WuStyle style;
    const char *text; /* A key. */
    const char *image;
    float value;
    float minimum, maximum; /* 0 for both means 0 to 1. */
    float step;             /* A slider snaps to this. 0: the pointer is free, and a key moves a twentieth. */
    bool radial;            /* A bar that is a ring as thick as its border, or with none a disc. */
    uint32_t count;         /* A list's items at first. */
    bool hidden, disabled;
    bool focus; /* Has the focus at first, in place of the first that can. */
    WuAppear appear;

    /* A stick's name, as wu_stick takes it; or the action that a button holds down, in place of being used. */
    const char *action;
    const char *press; /* An action that is down while a stick is held. */
    bool floating;     /* A stick that goes to a finger that comes down anywhere in its parent. */
    bool absent;       /* From this variant of the layout. It counts as hidden, whatever code says. */

    float typewriter;        /* Characters a second at which its text appears. 0: at once. */
    const char *placeholder; /* A key, which a field shows while it is empty. */
    uint32_t max_length;     /* Of a field, in characters. 0 means WU_MAX_FIELD_LENGTH. */
    WuAllow allow;

    WuVec2 min_size, max_size; /* Of a length that is WU_FIT. A maximum of 0 is none. */
    WuScrolling scrolling;
    bool stay_at_end; /* It starts scrolled to its end, and while it is there it stays there as it grows. */
    bool focusable;   /* Takes the focus though it is no control. */
    WuFan fan;
    float glide;                /* The seconds that its children take to reach a new place. Drawing only. */
    bool follows;               /* A list whose items stand over entities: see wu_item_for. */
    WuVec3 follow_offset;       /* From each entity. */
    const char *tooltip;        /* A key. */
    const char *drag;           /* The kind of thing that it is, if the player can carry it. */
    const char *accepts;        /* The kinds that can be dropped on it, between spaces. */
    const char *const *options; /* Keys, for a chooser or tabs. */
    uint32_t option_count;
    float tab_height;
    const char *previous, *next; /* Actions that turn tabs, or scroll by a page, wherever the focus is. */
} WuLayoutWidget;

/* A layout can differ with these. Their sum is the number of a variant. */
enum { WU_FOR_TOUCH = 1, WU_FOR_UPRIGHT = 2, WU_LAYOUT_VARIANTS = 4 };

typedef struct WuNamedColor {
    const char *name;
    WuColor color;
} WuNamedColor;

typedef struct WuLayout {
    const WuLayoutWidget *widgets;
    uint32_t widget_count;
    const WuStyle *styles; /* For wu_set_style. */
    uint32_t style_count;
    /* What its own canvas just holds, in place of 960 x 720: a smaller one draws it larger. May be zeroed. */
    WuVec2 canvas;
    /* Each has the same widgets and styles in the same order, with other places, looks and texts. NULL: this
     * one serves. */
    const struct WuLayout *variants[WU_LAYOUT_VARIANTS];
    const WuNamedColor *colors; /* For markup. The first of a name counts. */
    uint32_t color_count;
    const WuLayoutWidget *tooltip; /* The look, padding and max_size of its tooltips. NULL: white text. */
} WuLayout;

/* Every widget comes down to these four. */
typedef enum WuUiShape {
    WU_UI_BOX,   /* The look's shadow, fill and border. */
    WU_UI_ARC,   /* `amount` of a turn, clockwise from the top: the look's fill, as thick as its border. */
    WU_UI_IMAGE, /* Times the look's ink. As large as fits, keeping its shape, or as the look's `nine_slice`. */
    WU_UI_TEXT,  /* Centred from top to bottom. */
} WuUiShape;

typedef struct WuUiItem {
    WuUiShape shape;
    WuRect rect;
    WuLook look;      /* With no defaults left to apply. Its lengths are to be multiplied by its `zoom`. */
    float opacity;    /* Multiplies every alpha. */
    float amount;     /* Of an arc. */
    const char *text; /* UTF-8, or an image's address; else "". */
    const char *name; /* Of the widget, or "". */
    /* A text's colours and icons, in order. typeset.h places them; without them it is whole and plain. */
    const WuTextMark *marks;
    uint32_t mark_count;
    WuRect clip; /* Nothing outside this is drawn. Zeroed unless a list or a field cuts it off. */
} WuUiItem;

typedef struct WuUiList {
    WuVec2 canvas;
    const WuUiItem *items; /* Back to front. */
    uint32_t count;
    const char *language; /* That its texts were measured in. */
} WuUiList;

/* All that the forms and floating texts show, between the last tick (`blend` 0) and this one (1). Good until
 * the next call or step. It changes nothing that a tick can see. */
WuUiList wu_ui_list(WuWorld *world, float blend);

WU_EXTERN_C_END

#endif
