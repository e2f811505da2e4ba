/* A tile map is shipped with all that it names, or is refused. */
#include "map/file.h"
#include "shop.h"

#include <stdio.h>

static void open_with_maps(void) {
    open_shop();
    char command[1024];
    snprintf(command, sizeof command, "cp -r '%s/tests/maps/fixtures' '%s'", SOURCE_DIR,
             in_scratch("assets/levels"));
    cr_assert_eq(system(command), 0);
}

TestSuite(maps, .init = open_with_maps, .fini = close_scratch);

Test(maps, are_shipped_whole_without_the_editors_own_files) {
    put("src/a.c", "wu_load_scene(cx, \"levels/keep\");");
    put("assets/game.tiled-session", "{}");
    put("assets/levels/castle/backups/1/castle.ldtk", "{}");
    expect_packed();
    cr_assert(!is_shipped("game.tiled-session") && !is_shipped("levels/castle/backups"));
    static const char *const names[] = {"out/levels/keep.tmx", "out/levels/keep_json.tmj",
                                        "out/levels/castle.ldtk"};
    for (size_t i = 0; i < WU_COUNT(names); i++) {
        WuMapFile map;
        WuProblem problem;
        cr_assert(wu_map_read(&map, in_scratch(names[i]), "", &problem), "%s", problem.text);
        wu_map_free(&map);
    }
}

#define MAP(inside) \
    "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>" inside "</map>"

Test(maps, are_refused_if_they_need_what_is_not_shipped) {
    put_copy("sky.png", SOURCE_DIR "/tests/maps/fixtures/stones.png");
    put("assets/a.tmx", MAP("<imagelayer><image source='../sky.png'/></imagelayer>"));
    expect_refused("sky.png, which would not be shipped");
    put("assets/a.tmx",
        MAP("<objectgroup><object id='3' type='Toy'><properties><property name='asset' value='props/bell'/>"
            "</properties></object></objectgroup>"));
    expect_refused("a.tmx:1: object 3: there is no asset \"props/bell\"");
    remove(in_scratch("assets/a.tmx"));
    remove(in_scratch("assets/levels/castle/Cellar.ldtkl"));
    expect_refused("externalRelPath: there is no file");
}
