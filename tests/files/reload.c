/* Tables in a running world, through the catalog. */
#include "support/scratch.h"
#include "support/world.h"
#include <fcntl.h>
#include <sys/stat.h>
#include <windup/content.h>

WU_DECLARE_ROW(FoeRow, {
    char id[12];
    int hp;
});
WU_DEFINE_ROW(FoeRow, WU_FIELDS(FoeRow, id, hp));

static WuCatalog *catalog;

static void save(const char *name, const char *text) {
    static time_t clock = 1000000;
    struct timespec when = {clock += 10, 0};
    utimensat(AT_FDCWD, put_text(name, text), (struct timespec[]){when, when}, 0);
    for (int i = 0; i < 3; i++) wu_catalog_reload(catalog, world);
    step(1);
}

static void open_game(void) {
    open_scratch();
    put_text("foes.csv", "id,hp\nbunny,10\nbear,20\n");
    put_text("hard.csv", "id,hp\nbunny,99\n");
    catalog = wu_catalog_open(&(WuCatalogDefinition){.folder = scratch}, NULL);
    open_world_with((WuWorldDefinition){.loader = wu_catalog_loader(catalog)});
}

static void close_game(void) {
    close_world();
    wu_catalog_close(catalog);
    close_scratch();
}

TestSuite(tables, .init = open_game, .fini = close_game);

Test(tables, rows_are_found_by_id_and_by_index) {
    cr_assert(wu_use_table(root, FoeRow, "foes"));
    cr_assert_eq(wu_row(root, FoeRow, "bear")->hp, 20);
    cr_assert_eq(wu_row_at(root, FoeRow, 0)->hp, 10);
    cr_assert(wu_row_count(root, FoeRow) == 2 && wu_row_index(root, FoeRow, "bear") == 1);
    cr_assert(!wu_find_row(root, FoeRow, "duck") && wu_row_index(root, FoeRow, NULL) == -1);
    expect_no_errors();
}

Test(tables, a_missing_row_is_an_error_and_all_zeros) {
    cr_assert_eq(wu_row(root, FoeRow, "bear")->hp, 0);
    expect_logged("no table of FoeRow is in use");
    wu_use_table(root, FoeRow, "foes");
    cr_assert_eq(wu_row(root, FoeRow, "buny")->hp, 0);
    expect_logged("foes has no row \"buny\"; the nearest is bunny");
    cr_assert_eq(wu_row_at(root, FoeRow, 2)->hp, 0);
    expect_logged("foes has 2 rows, and none at index 2");
}

Test(tables, the_newest_table_rules_until_its_scope_ends) {
    WuScope first = wu_scope_open(root), second = wu_scope_open(root), third = wu_scope_open(root);
    wu_use_table(wu_in(root, first), FoeRow, "foes");
    wu_use_table(wu_in(root, second), FoeRow, "hard");
    wu_use_table(wu_in(root, third), FoeRow, "hard");
    wu_scope_end(root, second);
    cr_assert_eq(wu_row(root, FoeRow, "bunny")->hp, 99);
    wu_scope_end(root, third);
    cr_assert_eq(wu_row(root, FoeRow, "bunny")->hp, 10);
    wu_scope_end(root, first);
    cr_assert_eq(wu_row_count(root, FoeRow), 0);
}

Test(tables, hard_32_a_reload_takes_effect_and_a_broken_one_keeps_the_old_table) {
    wu_use_table(root, FoeRow, "foes");
    const FoeRow *before = wu_row(root, FoeRow, "bunny");
    save("foes.csv", "id,hp\nbunny,15\n");
    cr_assert(wu_row(root, FoeRow, "bunny")->hp == 15 && before->hp == 10);

    save("foes.csv", "id,hp\nbunny,abc\n");
    cr_assert_eq(wu_row(root, FoeRow, "bunny")->hp, 15);
    cr_assert_not_null(wu_catalog_problem(catalog));
    expect_within(wu_catalog_problem(catalog), "foes.csv:2:2: hp: \"abc\" is not a number");

    save("foes.csv", "id,hp\nbunny,16\n");
    cr_assert(wu_row(root, FoeRow, "bunny")->hp == 16 && !wu_catalog_problem(catalog));
}
