#include "playing.h"
#include <limits.h>
#include <windup/content.h>

typedef enum Suit { CUPS, COINS, SWORDS } Suit;
static const char *const suits[] = {"cups", "coins", "swords"};

WU_DECLARE_DATA(Card, {
    Suit suit;
    uint8_t rank;
    WuEntity shown;
});
WU_DEFINE_DATA(Card, WU_FIELDS(Card, WU_ENUM(suit, suits), WU_RANGE(rank, 0, 13), shown));

WU_DECLARE_DATA(Deck, {
    int count;
    Card cards[40];
    int score;
});
WU_DEFINE_DATA(Deck, WU_FIELDS(Deck, count, score));

WU_DECLARE_DATA(Everything, {
    Card cards[40], piles[2][3];
    int8_t cube[2][3][4];
    char names[3][8], letter;
    int16_t small;
    uint16_t unsigned_small;
    long long large;
    unsigned long long largest;
    size_t size;
    double real;
    WuColor colors[2][2];
    WuTimer timer;
    WuListener listeners[2];
    WuScope scope;
    WuRandom dice;
    const char *label;
});

static void relabel(WuContext *cx, Everything *all) { all->label = all->names[1]; }
WU_DEFINE_DATA(Everything, WU_REBUILD(Everything, relabel),
               WU_FIELDS(Everything, WU_STRUCT(cards, Card), WU_STRUCT(piles, Card), cube, names, letter, small,
                         unsigned_small, large, largest, size, real, colors, timer, listeners, scope, dice,
                         WU_TRANSIENT(label)));

static void set_up(void) { launch((WuWorldDefinition){0}, NULL); }

TestSuite(fields, .init = set_up, .fini = quit_for_good);

Test(fields, hard_45_a_member_that_is_left_out_is_an_error_that_names_it_and_its_type) {
    wu_share(root, Deck, {.count = 1});
    ask(wu_ask_save);
    expect_logged("Deck");
    expect_logged("cards");
    cr_assert_eq(wu_error_count(world), 1);
}

static void ring(WuContext *cx) { note("ring"); }

Test(fields, hard_45_structs_dimensions_integers_and_handles_can_be_listed_and_come_back_bit_for_bit) {
    Everything *all = wu_share(root, Everything, {0}), before;
    WuRandom dice = wu_random_seeded(5);
    for (int i = 0; i < 40; i++) all->cards[i] = (Card){(Suit)(i % 3), (uint8_t)(i % 14)};
    for (int i = 0; i < 24; i++) all->cube[i / 12][i / 4 % 3][i % 4] = (int8_t)wu_random_bits(&dice);
    all->piles[1][2].suit = SWORDS;
    memcpy(all->names, "a\0b\\x41\0\xED\x95\"\n\0\0\0\0full to!", sizeof all->names);
    all->letter = 'q';
    all->small = INT16_MIN;
    all->unsigned_small = UINT16_MAX;
    all->large = LLONG_MIN;
    all->largest = ULLONG_MAX;
    all->size = 77;
    all->real = 0.1 + 0.2;
    all->colors[1][0] = (WuColor){0.1f, -0.0f, 1e-42f, INFINITY};
    all->timer = wu_after(root, 1, ring);
    all->scope = wu_scope_open(root);
    all->dice = dice;
    before = *all;
    save_and_continue();
    all = wu_shared(root, Everything);
    for (int i = 0; i < 40; i++)
        cr_assert(all->cards[i].suit == before.cards[i].suit && all->cards[i].rank == before.cards[i].rank);
    cr_assert_arr_eq(all->cube, before.cube, offsetof(Everything, label) - offsetof(Everything, cube));
    cr_assert(all->piles[1][2].suit == SWORDS && all->label == all->names[1]);
    cr_assert(wu_scope_alive(root, all->scope) && wu_timer_cancel(root, all->timer));
}

Test(fields, each_element_is_in_the_hash_and_a_transient_member_is_not) {
    Everything *all = wu_share(root, Everything, {0});
    uint64_t hash = wu_world_hash(world);
    all->label = "anything";
    cr_assert_eq(wu_world_hash(world), hash);
    all->piles[1][2].rank = 1;
    cr_assert_neq(wu_world_hash(world), hash);
    all->piles[1][2].rank = 0;
    all->cube[1][2][3] = 1;
    cr_assert_neq(wu_world_hash(world), hash);
}

Test(fields, a_number_outside_its_range_fails_the_save_and_leaves_the_last_one) {
    wu_share(root, Everything, {0})->cards[7].rank = 13;
    ask(wu_ask_save);
    wu_shared(root, Everything)->cards[7].rank = 14;
    ask(wu_ask_save);
    expect_logged("cards.rank");
    expect_logged("14");
    ask(wu_ask_load);
    cr_assert_eq(wu_shared(root, Everything)->cards[7].rank, 13);
}

Test(fields, an_enums_value_with_no_name_is_kept_unless_the_save_was_edited) {
    wu_share(root, Everything, {0})->cards[7].suit = (Suit)-1;
    save_and_continue();
    cr_assert_eq(wu_shared(root, Everything)->cards[7].suit, (Suit)-1);
    WuProblem problem;
    WuSave *save = wu_save_capture(world, NULL, &problem);
    save->edited = true;
    cr_assert_eq(wu_save_restore(world, save, &problem), WU_RESTORE_FAILED);
    expect_within(problem.text, "has no value");
    wu_save_destroy(save);
}

WU_DECLARE_ROW(SpellRow, {
    char id[16];
    int cost;
});
WU_DEFINE_ROW(SpellRow, WU_FIELDS(SpellRow, id, cost));
WU_DECLARE_DATA(Book, {
    const SpellRow *known[3];
    int chosen;
});
WU_DEFINE_DATA(Book, WU_FIELDS(Book, WU_ROW(known, SpellRow), WU_ROW(chosen, SpellRow)));

Test(fields, a_row_is_saved_by_its_id_so_its_table_can_be_reordered) {
    WuCatalog *catalogs[2];
    const char *texts[] = {"id,cost\nfire,1\nice,2\nwind,3\n", "id,cost\nwind,30\nrock,40\nfire,10\nice,20\n"};
    for (int build = 0; build < 2; build++) {
        put_text("spells.csv", texts[build]);
        catalogs[build] = wu_catalog_open(&(WuCatalogDefinition){scratch}, NULL);
        launch((WuWorldDefinition){.loader = wu_catalog_loader(catalogs[build])}, NULL);
        if (build == 0) {
            wu_use_table(root, SpellRow, "spells");
            wu_settle(world);
            wu_share(root, Book, {{wu_row(root, SpellRow, "wind"), wu_row(root, SpellRow, "fire")}, 1});
        }
        ask(build ? wu_ask_load : wu_ask_save);
        expect_no_errors();
    }
    const Book *book = wu_shared(root, Book);
    cr_assert(book->known[0]->cost == 30 && book->known[1]->cost == 10 && !book->known[2] && book->chosen == 3);
    launch((WuWorldDefinition){0}, NULL);
    for (int build = 0; build < 2; build++) wu_catalog_close(catalogs[build]);
}
