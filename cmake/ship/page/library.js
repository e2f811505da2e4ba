// The bodies of src/content/platform/page.h, for Emscripten's linker. Module.page is the Page of page.js.
mergeInto(LibraryManager.library, {
  wu_page_from_link: function () { return Module["page"].link.length > 0; },
  wu_page_keep: function (path) { Module["page"].keep(UTF8ToString(path)); },
  wu_page_is_fullscreen: function () { return Module["page"].fullscreen; },
  wu_page_set_fullscreen: function (wanted) { Module["page"].setFullscreen(wanted != 0); },
  wu_page_has_pointer: function () { return document.pointerLockElement == Module["canvas"]; },
  wu_page_is_touchscreen: function () { return matchMedia("(pointer: coarse)").matches; },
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
