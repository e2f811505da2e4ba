/* Tiled's XML, turned into the tree that Tiled would have saved as JSON, so that one reader serves both. Each
 * element becomes an object of its attributes, and joins its parent as it ends. */
#include "builder.h"

#include "../words.h"
#include <expat.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

typedef struct Element {
    json_t *object; /* NULL for one that is passed over. */
    char name[16];
    uint32_t text_start;
} Element;

typedef struct Converter {
    XML_Parser parser;
    WuJsonFile *file;
    Element open[WU_MAX_JSON_DEPTH];
    uint32_t depth, elements;
    WU_LIST(char) text;
} Converter;

/* `words` has a space before and after each. */
static bool is_among(const char *word, const char *words) {
    size_t length = strlen(word);
    for (const char *at = words + 1; *at; at += strcspn(at, " ") + 1)
        if (strcspn(at, " ") == length && strncmp(at, word, length) == 0) return true;
    return false;
}

static void fail(Converter *converter, const char *cause) {
    WuJsonFile *file = converter->file;
    if (file->failed) return;
    file->failed = true;
    wu_problem(file->problem, "%s:%lu:%lu: %s", file->path,
               (unsigned long)XML_GetCurrentLineNumber(converter->parser),
               (unsigned long)XML_GetCurrentColumnNumber(converter->parser) + 1, cause);
    XML_StopParser(converter->parser, XML_FALSE);
}

static void fail_past(Converter *converter, int limit, const char *what) {
    char cause[80];
    snprintf(cause, sizeof cause, "more than %d %s", limit, what);
    fail(converter, cause);
}

/* Each takes over its value. */
static void set(Converter *converter, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value)) fail(converter, "out of memory");
}

static void append(Converter *converter, json_t *object, const char *key, json_t *value) {
    if (!json_is_array(json_object_get(object, key))) set(converter, object, key, json_array());
    if (json_array_append_new(json_object_get(object, key), value)) fail(converter, "out of memory");
}

/* What is no number stays a text, for the reader to complain of. */
static json_t *as_number(const char *text) {
    double number;
    return wu_parse_number(text, '.', &number) ? json_real(number) : json_string(text);
}

static json_t *as_bool(const char *text) {
    return is_among(text, " 0 1 false true ") ? json_boolean(*text == '1' || *text == 't') : json_string(text);
}

static json_t *attribute_value(const char *name, const char *text) {
    if (is_among(name, " name type class source template value trans points backgroundcolor tintcolor "))
        return json_string(text);
    return is_among(name, " visible infinite repeatx repeaty ") ? as_bool(text) : as_number(text);
}

static void begin_element(void *user, const char *name, const char **attributes) {
    Converter *converter = user;
    if (converter->depth == WU_MAX_JSON_DEPTH)
        fail_past(converter, WU_MAX_JSON_DEPTH, "elements are within each other");
    if (converter->file->failed) return;
    const Element *parent = converter->depth ? &converter->open[converter->depth - 1] : NULL;
    Element *element = &converter->open[converter->depth++];
    *element = (Element){.text_start = converter->text.count};
    if (parent && (!parent->object || is_among(name, " wangsets terraintypes editorsettings "))) return;
    if (parent && is_among(parent->name, " data chunk ") && strcmp(name, "tile") == 0) {
        while (*attributes && strcmp(*attributes, "gid") != 0) attributes += 2;
        append(converter, parent->object, "data", as_number(*attributes ? attributes[1] : "0"));
        return;
    }
    if (++converter->elements > WU_MAX_XML_ELEMENTS)
        fail_past(converter, WU_MAX_XML_ELEMENTS, "elements are in one file");
    if (strlen(name) >= sizeof element->name) name = "unknown";
    memcpy(element->name, name, strlen(name) + 1);
    element->object = json_object();
    set(converter, element->object, "//",
        json_sprintf("%lu:%lu: <%s>", (unsigned long)XML_GetCurrentLineNumber(converter->parser),
                     (unsigned long)XML_GetCurrentColumnNumber(converter->parser) + 1, name));
    for (; *attributes; attributes += 2)
        set(converter, element->object, attributes[0], attribute_value(attributes[0], attributes[1]));
}

static void add_text(void *user, const char *text, int length) {
    Converter *converter = user;
    if (converter->file->failed || !converter->depth || length <= 0) return;
    if (!wu_list_room(&converter->text, (uint32_t)length)) {
        fail(converter, "out of memory");
        return;
    }
    memcpy(converter->text.items + converter->text.count, text, (size_t)length);
    converter->text.count += (uint32_t)length;
}

static void copy(Converter *converter, json_t *to, const char *key, const json_t *from, const char *old_key) {
    json_t *value = json_object_get(from, old_key);
    if (value) set(converter, to, key, json_incref(value));
}

/* "0,0 16,-8" */
static json_t *points_of(Converter *converter, const json_t *element) {
    const char *text = json_string_value(json_object_get(element, "points"));
    json_t *points = json_array();
    while (points && text && *(text += strspn(text, " ")) && json_array_size(points) <= WU_MAX_OUTLINE_POINTS) {
        char x[64], y[64];
        int length = 0;
        if (sscanf(text, "%63[^, ],%63[^ ]%n", x, y, &length) != 2) {
            fail(converter, "points must be pairs such as \"0,0 16,-8\"");
            break;
        }
        if (json_array_append_new(points, json_pack("{soso}", "x", as_number(x), "y", as_number(y))))
            fail(converter, "out of memory");
        text += length;
    }
    return points;
}

/* Its value is an attribute, its text, or the properties within it. */
static void finish_property(Converter *converter, json_t *property, json_t *content) {
    const char *type = json_string_value(json_object_get(property, "type"));
    if (!json_object_get(property, "value")) set(converter, property, "value", json_incref(content));
    const char *text = json_string_value(json_object_get(property, "value"));
    if (!type || !text) return;
    if (is_among(type, " int float object ")) set(converter, property, "value", as_number(text));
    else if (strcmp(type, "bool") == 0) set(converter, property, "value", as_bool(text));
    else if (strcmp(type, "list") == 0) set(converter, property, "value", json_array());
    if (strcmp(type, "class") != 0) return;
    json_t *members = json_object(), *list = json_object_get(property, "properties");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(list, i), "name"));
        if (name) copy(converter, members, name, json_array_get(list, i), "value");
    }
    set(converter, property, "value", members);
}

static void join_image(Converter *converter, json_t *parent, json_t *image) {
    if (json_object_get(image, "data"))
        fail(converter, "an image inside the map can't be read: save it as a PNG file");
    copy(converter, parent, "image", image, "source");
    copy(converter, parent, "transparentcolor", image, "trans");
}

static void join_data(Converter *converter, json_t *parent, json_t *data, json_t *content) {
    static const char *const keys[] = {"encoding", "compression", "chunks", "data"};
    if (json_object_get(data, "encoding") && !json_object_get(data, "chunks"))
        set(converter, data, "data", json_incref(content));
    for (size_t i = 0; i < WU_COUNT(keys); i++) copy(converter, parent, keys[i], data, keys[i]);
}

/* `content` is the element's own text. */
static void join(Converter *converter, const Element *parent, const Element *element, json_t *content) {
    static const struct {
        const char *element, *list;
    } lists[] = {{"tileset", "tilesets"}, {"object", "objects"},      {"tile", "tiles"}, {"frame", "frames"},
                 {"chunk", "chunks"},     {"property", "properties"}, {"item", "value"}};
    const char *name = element->name;
    json_t *object = element->object;
    if (is_among(name, " property item ")) finish_property(converter, object, content);
    if (is_among(name, " chunk text ") && !json_object_get(object, "data"))
        set(converter, object, *name == 'c' ? "data" : "text", json_incref(content));
    if (is_among(name, " tileoffset grid text ") || is_among(parent->name, " template ") ||
        (strcmp(parent->name, "tile") == 0 && strcmp(name, "objectgroup") == 0)) {
        set(converter, parent->object, name, json_incref(object));
        return;
    }
    for (size_t i = 0; i < WU_COUNT(lists); i++)
        if (strcmp(name, lists[i].element) == 0)
            append(converter, parent->object, lists[i].list, json_incref(object));
    if (is_among(name, " layer objectgroup imagelayer group ")) {
        set(converter, object, "type", json_string(strcmp(name, "layer") == 0 ? "tilelayer" : name));
        append(converter, parent->object, "layers", json_incref(object));
    }
    if (is_among(name, " ellipse capsule point ")) set(converter, parent->object, name, json_true());
    if (is_among(name, " polygon polyline "))
        set(converter, parent->object, name, points_of(converter, object));
    if (strcmp(name, "properties") == 0) copy(converter, parent->object, name, object, name);
    if (strcmp(name, "animation") == 0) copy(converter, parent->object, name, object, "frames");
    if (strcmp(name, "image") == 0) join_image(converter, parent->object, object);
    if (strcmp(name, "data") == 0) join_data(converter, parent->object, object, content);
}

static void end_element(void *user, const char *name) {
    (void)name;
    Converter *converter = user;
    if (converter->file->failed) return;
    const Element *element = &converter->open[--converter->depth];
    uint32_t length = converter->text.count - element->text_start;
    converter->text.count = element->text_start;
    if (!element->object) return;
    if (!converter->depth) {
        converter->file->root = element->object;
        set(converter, element->object, "type", json_string(element->name));
        return;
    }
    json_t *content = json_stringn_nocheck(length ? converter->text.items + element->text_start : "", length);
    join(converter, element - 1, element, content);
    json_decref(content);
    json_decref(element->object);
}

static void refuse_doctype(void *user, const char *name, const char *system, const char *id, int has_subset) {
    (void)name, (void)system, (void)id;
    if (has_subset) fail(user, "a DOCTYPE that declares things is no part of Tiled's format");
}

WuJson wu_xml_open(WuJsonFile *json, const char *path, WuProblem *problem) {
    *json = (WuJsonFile){.path = path, .problem = problem, .converted = true};
    Converter converter = {XML_ParserCreate("UTF-8"), json, .depth = 0};
    json->failed = converter.parser ? !wu_file_read_text(path, WU_MAX_MAP_BYTES, &json->text, problem)
                                    : !wu_problem(problem, "%s: out of memory", path);
    if (!json->failed) {
        XML_SetUserData(converter.parser, &converter);
        XML_SetElementHandler(converter.parser, begin_element, end_element);
        XML_SetCharacterDataHandler(converter.parser, add_text);
        XML_SetStartDoctypeDeclHandler(converter.parser, refuse_doctype);
        if (XML_Parse(converter.parser, json->text.data, (int)json->text.size, XML_TRUE) != XML_STATUS_OK) {
            enum XML_Error error = XML_GetErrorCode(converter.parser);
            bool cut = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
            fail(&converter, !json->text.size ? "the file is empty"
                             : cut            ? "the file ends too soon"
                                              : XML_ErrorString(error));
        }
    }
    while (converter.depth) json_decref(converter.open[--converter.depth].object);
    XML_ParserFree(converter.parser);
    free(converter.text.items);
    return (WuJson){.file = json, .value = json->root};
}
