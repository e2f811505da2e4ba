#include "ui/forms.h"

static void loading_update(WuContext *cx) {
    LoadingScreen *screen = wu_self(cx, LoadingScreen);
    uint32_t loading = wu_assets_loading(cx);
    if (loading > screen->most_loading) screen->most_loading = loading;
    /* Loading one thing can ask for more, and the bar should never go back. */
    float done = 1 - (float)loading / (float)(screen->most_loading + 1);
    float shown = wu_widget_value(cx, "progress");
    wu_set_value(cx, "progress", wu_max(shown, wu_lerp(shown, done, 0.2f)));
    wu_set_zoom(cx, "key", throb(wu_time_open(cx), 0.8f, 0.08f));
}

WU_DEFINE_FORM(LoadingScreen, .layout = "ui/loading", .group = MENU_GROUP, .update = loading_update,
               WU_FIELDS(LoadingScreen, most_loading));

void open_loading(WuContext *cx) { wu_open(cx, LoadingScreen, {0}); }
