/* A bad map is refused with its file, the place and the cause. */
#include "content/map/file.h"
#include "level.h"

static void open_faults(void) {
    open_levels();
    write_level((Plan){"#", 1});
}

TestSuite(map_faults, .init = open_faults, .fini = close_levels);

#define MAP "<map orientation=\"orthogonal\" width=\"2\" height=\"1\" tilewidth=\"16\" tileheight=\"16\">\n"
#define TILES MAP "<tileset firstgid=\"1\" source=\"tiles.tsx\"/>\n"
#define LAYER(data) TILES "<layer name=\"A\" width=\"2\" height=\"1\">" data "</layer></map>"
#define JSON \
    "{\"orientation\": \"orthogonal\", \"width\": 2, \"height\": 1, \"tilewidth\": 16, \"tileheight\": 16,\n"

static void expect_fault(const char *name, const char *text, const char *message) {
    WuMapFile file;
    WuProblem problem;
    cr_assert_not(wu_map_read(&file, put_text(name, text), "", &problem), "accepted: %s", text);
    wu_map_free(&file);
    expect_within(problem.text, message);
}

Test(map_faults, in_xml) {
    static const char *const cases[][2] = {
        {"", "bad.tmx:1:1: the file is empty"},
        {MAP "<layer", "bad.tmx:2:1: the file ends too soon"},
        {MAP "<layer></map>", "bad.tmx:2:10: mismatched tag"},
        {"<map orientation=\"isometric\"/>",
         "bad.tmx:1:1: <map> orientation: the map is isometric, and only orthogonal"},
        {"<tileset/>", "this is a tileset, and not a map"},
        {"<!DOCTYPE map [<!ENTITY a \"b\">]><map/>", "a DOCTYPE that declares things"},
        {MAP "<tileset firstgid=\"1\" source=\"gone.tsx\"/></map>",
         "bad.tmx:2:1: <tileset> source: there is no file "},
        {MAP "<tileset firstgid=\"1\" tilewidth=\"8\" tileheight=\"8\"><image "
             "source=\"gone.png\"/></tileset></map>",
         "/gone.png"},
        {MAP "<imagelayer><image source=\"tiles.tsx\"/></imagelayer></map>",
         "tiles.tsx: the image can't be read"},
        {MAP "<imagelayer opacity=\"half\"/></map>",
         "bad.tmx:2:1: <imagelayer> opacity: expected a number, found text"},
        {MAP "<imagelayer mode=\"screen\"/></map>", "<imagelayer> mode: \"screen\" is unknown"},
        {MAP "<objectgroup><object template=\"gone.tx\"/></objectgroup></map>",
         "<object> template: there is no file"},
        {MAP "<objectgroup><object gid=\"3\"/></objectgroup></map>",
         "the object has the tile 3, which is in no tile set"},
        {LAYER("<data encoding=\"csv\">1,13</data>"), "bad.tmx:3:1: <layer> data: in the layer \"A\", column 1 "
                                                      "of row 0 has the tile 13, which would be tile 12 of "
                                                      "the set \"tiles\", but that has only 12"},
        {LAYER("<data encoding=\"csv\">1</data>"), "there are 1 cells, but its size calls for 2"},
        {LAYER("<data encoding=\"csv\">1,1,1</data>"), "there are more than the 2 cells"},
        {LAYER("<data encoding=\"csv\">1,x</data>"), "cell 2, counted from 1, is not a tile's number"},
        {LAYER("<data encoding=\"base64\">AQ!A</data>"), "it is not base 64"},
        {LAYER("<data encoding=\"base64\" compression=\"zlib\">AQAAAAEAAAA=</data>"),
         "the zlib cells are damaged"},
        {LAYER("<data encoding=\"base64\" compression=\"zstd\">AQAAAAEAAAA=</data>"),
         "the zstd cells are damaged"},
        {LAYER("<data encoding=\"base64\" compression=\"lzma\">AQAAAAEAAAA=</data>"),
         "compression: \"lzma\" is unknown"},
        {MAP "<layer width=\"16385\" height=\"1\"/></map>", "the limit is 16384 each way"},
        {MAP "<layer width=\"16384\" height=\"16384\"/></map>", "may have 67108864 cells in all"},
    };
    for (size_t i = 0; i < WU_COUNT(cases); i++) expect_fault("bad.tmx", cases[i][0], cases[i][1]);
}

Test(map_faults, in_json) {
    expect_fault("bad.tmj", JSON "\"tilesets\": [{\"firstgid\": 1, \"source\": \"gone.tsj\"}]}",
                 "bad.tmj:2:40: tilesets[0].source: there is no file");
    expect_fault(
        "bad.tmj",
        JSON "\"layers\": [{\"type\": \"tilelayer\", \"width\": 2, \"height\": 1, \"data\": [0, 4]}]}",
        "layers[0].data: in the layer \"\", column 1 of row 0 has the tile 4, which is in no tile set");
    expect_fault("bad.ldtk", "{\"jsonVersion\": \"0.9.3\", \"defs\": {}}", "saved by an LDtk before 1.0");
}

Test(map_faults, deep_nesting_is_refused) {
    static char text[4096] = MAP;
    for (int i = 0; i < 200; i++) memcpy(text + strlen(text), "<group>", 8);
    expect_fault("bad.tmx", text, "more than 100 elements are within each other");
}
