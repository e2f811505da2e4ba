/* fill-world COUNT: shows that many entities, and ends with status 1 if one is refused. */
#include <stdlib.h>
#include <windup/windup.h>

WU_DECLARE_KIND(Speck, { int number; });
WU_DEFINE_KIND(Speck, WU_FIELDS(Speck, number));

int main(int argc, char **argv) {
    long count = argc == 2 ? strtol(argv[1], NULL, 10) : 0, shown = 0;
    WuWorld *world = wu_world_create(NULL);
    while (shown < count && !wu_is_null(wu_show(wu_root(world), Speck, {(int)shown})))
        if (++shown % 10000 == 0) wu_step(world, NULL);
    wu_world_destroy(world);
    return shown < count;
}
