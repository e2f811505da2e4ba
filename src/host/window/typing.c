#include "window/typing.h"

#include "inspector/inspector.h"
#include "platform/page.h"
#include "run/control_names.h"
#include "run/run.h"
#include "window/ibus.h"
#include <string.h>

void wu_typist_prepare(void) {
    /* On Windows, SDL otherwise hides the system's list of candidates and draws none. */
    SDL_SetHint("SDL_IME_SHOW_UI", "1");
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
}

static bool has_a_typist(const WuRun *run) {
    return !run->timeline.replaying && !wu_autoplay(&run->options) && !wu_inspector_is_open(run->inspector);
}

/* SDL calls a watcher from within the browser's own event, which is the only time that a phone obeys. */
static int SDLCALL open_keyboard_on_tap(void *user, SDL_Event *event) {
    WuRun *run = user;
    if (event->type == SDL_FINGERUP && has_a_typist(run) &&
        wu_typing_starts_at(run->world, (WuVec2){event->tfinger.x, event->tfinger.y}))
        wu_page_open_keyboard();
    return 0;
}

void wu_typist_open(WuTypist *typist, WuRun *run) {
    *typist = (WuTypist){0};
    /* With text input on, a Korean or Japanese input method would swallow the game's keys. */
    SDL_StopTextInput();
    if (WU_IN_PAGE) SDL_AddEventWatch(open_keyboard_on_tap, run);
}

void wu_typist_close(WuRun *run) {
    wu_ibus_watch(false);
    if (WU_IN_PAGE) SDL_DelEventWatch(open_keyboard_on_tap, run);
}

void wu_typist_listen(WuTypist *typist, WuRun *run) {
    char text[WU_TEXT_SIZE];
    for (WuPageEdit each; wu_page_next_edit(&each, text, sizeof text);) {
        WuEdit edit = {.type = (uint8_t)(each.is_composing ? WU_EDIT_COMPOSE
                                         : each.types      ? WU_EDIT_TYPE
                                                           : WU_EDIT_SELECT),
                       .has_range = each.anchor >= 0,
                       .anchor = (uint8_t)SDL_min(each.anchor, UINT8_MAX),
                       .caret = (uint8_t)SDL_min(each.caret, UINT8_MAX)};
        if (typist->on) wu_controls_edit(run->hands.controls, edit, text);
    }
}

static void follow_in_page(const WuRun *run, const WuTypingView *view) {
    /* Until the world has had all that was typed, the page knows better than it. */
    if (has_a_typist(run) && wu_controls_waiting(run->hands.controls)) return;
    if (!view) {
        wu_page_show_field(NULL);
        return;
    }
    wu_page_show_field(&(WuPageField){view->text, view->anchor, view->caret, view->composing, view->allow,
                                      view->session, view->rect.x, view->rect.y, view->rect.width,
                                      view->rect.height});
}

static void follow_input_method(WuTypist *typist, const WuRun *run, const WuTypingView *view) {
    /* A click has ended the composition in the world, so the input method must drop it too. */
    bool is_stale =
        view && typist->composed[0] && !view->composing && !wu_controls_waiting(run->hands.controls);
    bool stops = typist->on && (!view || view->session != typist->session || is_stale);
    if (stops) {
        SDL_StopTextInput();
        memcpy(typist->abandoned, typist->composed, sizeof typist->composed);
        typist->composed[0] = 0;
    }
    if (typist->on != (view != NULL)) wu_ibus_watch(view != NULL);
    if (!view) return;
    WuVec2 size = run->hands.size;
    WuRect at = view->caret_rect;
    SDL_Rect place = {(int)(at.x * size.x), (int)(at.y * size.y), (int)(at.width * size.x) + 1,
                      (int)(at.height * size.y) + 1};
    bool starts = stops || !typist->on;
    if (starts) SDL_StartTextInput();
    if (starts || !SDL_RectEquals(&place, &typist->place)) SDL_SetTextInputRect(&place);
    typist->place = place;
}

void wu_typist_follow(WuTypist *typist, WuRun *run) {
    WuTypingView view = {0};
    bool on = has_a_typist(run) && wu_typing_view(run->world, &view);
    if (WU_IN_PAGE) follow_in_page(run, on ? &view : NULL);
    else follow_input_method(typist, run, on ? &view : NULL);
    typist->on = on;
    typist->session = view.session;
}

typedef enum Shortcut { NO_SHORTCUT, SELECT_ALL, COPY, CUT, PASTE } Shortcut;

/* By its letter, or on a keyboard with another alphabet by its place. AltGr can look like Ctrl with Alt. */
static Shortcut shortcut_of(const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN) return NO_SHORTCUT;
    SDL_Keysym key = event->key.keysym;
    if (key.mod & KMOD_SHIFT && key.sym == SDLK_INSERT) return PASTE;
    if (key.mod & KMOD_SHIFT && key.sym == SDLK_DELETE) return CUT;
    if (!(key.mod & (KMOD_CTRL | KMOD_GUI)) || key.mod & KMOD_ALT) return NO_SHORTCUT;
    bool is_foreign = key.sym > SDLK_DELETE && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    switch (is_foreign ? SDLK_a + (int)(key.scancode - SDL_SCANCODE_A) : key.sym) {
    case SDLK_a: return SELECT_ALL;
    case SDLK_INSERT:
    case SDLK_c: return COPY;
    case SDLK_x: return CUT;
    case SDLK_v: return PASTE;
    default: return NO_SHORTCUT;
    }
}

bool wu_typist_must_wait(const WuTypist *typist, const WuRun *run, const SDL_Event *event) {
    Shortcut shortcut = typist->on ? shortcut_of(event) : NO_SHORTCUT;
    return (shortcut == COPY || shortcut == CUT) && !run->paused && wu_controls_waiting(run->hands.controls);
}

static void copy(WuRun *run, bool cuts) {
    WuTypingView view;
    if (!wu_typing_view(run->world, &view) || view.anchor == view.caret) return;
    char text[WU_TEXT_FIELD_SIZE];
    uint32_t from = SDL_min(view.anchor, view.caret), to = SDL_max(view.anchor, view.caret);
    snprintf(text, sizeof text, "%.*s", (int)(to - from), view.text + from);
    if (SDL_SetClipboardText(text) == 0 && cuts)
        wu_controls_edit(run->hands.controls, (WuEdit){.type = WU_EDIT_DELETE}, NULL);
}

/* A cell or a line that was copied whole ends in a line break, which is no part of it. */
static void paste(WuRun *run) {
    char *text = SDL_GetClipboardText();
    for (size_t end = text ? strlen(text) : 0; end && strchr("\r\n", text[end - 1]);) text[--end] = 0;
    wu_run_type(run, text);
    SDL_free(text);
}

static bool take_key(const WuTypist *typist, WuRun *run, const SDL_Event *event) {
    /* Some systems pass on the keys that the input method has used. */
    if (typist->composed[0]) return true;
    switch (shortcut_of(event)) {
    case NO_SHORTCUT: return false;
    case SELECT_ALL:
        wu_controls_edit(run->hands.controls,
                         (WuEdit){.type = WU_EDIT_SELECT, .has_range = true, .caret = UINT8_MAX}, NULL);
        break;
    case COPY: copy(run, false); break;
    case CUT: copy(run, true); break;
    case PASTE: paste(run); break;
    }
    return true;
}

static void take_lost_key(const WuTypist *typist, WuRun *run, SDL_Scancode key) {
    if (key && !typist->composed[0]) wu_run_tap(run, wu_key_name((int)key));
}

/* `caret` counts characters from the start. Korean input methods give 0, and mean the end. */
static void compose(WuTypist *typist, WuRun *run, const char *text, int caret) {
    SDL_utf8strlcpy(typist->composed, text, sizeof typist->composed);
    if (*text) typist->abandoned[0] = 0;
    int back = caret > 0 ? (int)SDL_utf8strlen(typist->composed) - caret : 0;
    wu_controls_edit(run->hands.controls, (WuEdit){.type = WU_EDIT_COMPOSE, .back = (uint8_t)SDL_max(back, 0)},
                     text);
}

/* An input method that is interrupted may still hand over what it was composing, which the field has already.
 */
static void commit(WuTypist *typist, WuRun *run, const char *text) {
    if (strcmp(text, typist->abandoned) != 0) wu_run_type(run, text);
    typist->composed[0] = typist->abandoned[0] = 0;
}

bool wu_typist_handle(WuTypist *typist, WuRun *run, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN: return typist->on && take_key(typist, run, event);
    case SDL_SYSWMEVENT: take_lost_key(typist, run, wu_ibus_lost_key(event)); return true;
    case SDL_TEXTINPUT: commit(typist, run, event->text.text); return true;
    case SDL_TEXTEDITING: compose(typist, run, event->edit.text, event->edit.start); return true;
#if SDL_VERSION_ATLEAST(2, 0, 22)
    case SDL_TEXTEDITING_EXT:
        if (event->editExt.text) compose(typist, run, event->editExt.text, event->editExt.start);
        SDL_free(event->editExt.text);
        return true;
#endif
    default: return false;
    }
}
