// The bodies of src/content/platform/page.h, for Emscripten's linker. Module.page is the Page of page.js.
mergeInto(LibraryManager.library, {
  wu_page_from_link: function () { return Module["page"].link.length > 0; },
  wu_page_keep: function (path) { Module["page"].keep(UTF8ToString(path)); },
  wu_page_is_fullscreen: function () { return Module["page"].fullscreen; },
  wu_page_set_fullscreen: function (wanted) { Module["page"].setFullscreen(wanted != 0); },
  wu_page_has_pointer: function () { return document.pointerLockElement == Module["canvas"]; },
  wu_page_is_touchscreen: function () { return matchMedia("(pointer: coarse)").matches; },
  wu_page_show_field: function (field) {
    if (!field) return Module["page"].typist.show(null);
    var at = field >> 2, text = HEAPU32[at];
    Module["page"].typist.show({
      "text": UTF8ToString(text),
      "anchor": UTF8ToString(text, HEAPU32[at + 1]).length, "caret": UTF8ToString(text, HEAPU32[at + 2]).length,
      "isComposing": HEAPU32[at + 3] != 0, "allow": HEAPU32[at + 4], "session": HEAPU32[at + 5],
      "place": { "left": HEAPF32[at + 6], "top": HEAPF32[at + 7], "width": HEAPF32[at + 8], "height": HEAPF32[at + 9] },
    });
  },
  wu_page_open_keyboard: function () { Module["page"].typist.open(); },
  wu_page_next_edit: function (numbers, text, size) {
    var edit = Module["page"].typist.nextEdit();
    if (!edit) return false;
    HEAP32.set([edit["range"][0], edit["range"][1], "typed" in edit, edit["isComposing"] == true], numbers >> 2);
    stringToUTF8(edit["typed"] || "", text, size);
    return true;
  },
  // The event that tells of a loss comes some time after it.
  wu_page_context: function () { return Module["ctx"] && Module["ctx"].isContextLost() ? 0 : Module["page"].context; },
  wu_page_renderer: function (name, size) {
    var names = Module["ctx"].getExtension("WEBGL_debug_renderer_info");
    if (names) stringToUTF8(Module["ctx"].getParameter(names.UNMASKED_RENDERER_WEBGL) || "", name, size);
    return names != null;
  },
});

// SDL's audio calls these from JavaScript of its own, which the linker doesn't read.
DEFAULT_LIBRARY_FUNCS_TO_INCLUDE.push("$autoResumeAudioContext", "$dynCall");
