#include "cards.h"

WU_DEFINE_ROW(CardRow,
              WU_FIELDS(CardRow, id, starting, cost, damage, hits, poison, all, block, heal, draw, magic),
              WU_COLUMNS({"starting, cost, damage, poison, block, heal, draw, magic", WU_BETWEEN(0, 99),
                          .fallback = "0"},
                         {"hits", WU_BETWEEN(1, 9), .fallback = "1"}, {"all", .fallback = "no"}));
WU_DEFINE_ROW(PestRow, WU_FIELDS(PestRow, id, hp, attack, guard),
              WU_COLUMNS({"hp", WU_BETWEEN(1, 999)}, {"attack, guard", WU_BETWEEN(0, 99), .fallback = "0"}));
WU_DEFINE_ROW(NightRow, WU_FIELDS(NightRow, id, pest, boss), WU_COLUMNS({"boss", .fallback = "no"}));
WU_DEFINE_ROW(RulesRow,
              WU_FIELDS(RulesRow, id, hp, rest, hand, magic, deal_seconds, card_seconds, pest_seconds,
                        dawn_seconds),
              WU_COLUMNS({"hp, magic", WU_BETWEEN(1, 999)}, {"rest", WU_BETWEEN(0, 999)},
                         {"hand", WU_BETWEEN(1, MOST_IN_HAND)}));

const RulesRow *rules(WuContext *cx) { return wu_row(cx, RulesRow, "rules"); }

void use_tables(WuContext *cx) {
    wu_use_table(cx, CardRow, "tables/cards");
    wu_use_table(cx, PestRow, "tables/pests");
    wu_use_table(cx, NightRow, "tables/nights");
    wu_use_table(cx, RulesRow, "tables/rules");
    wu_use_strings(cx, "strings/game");
}
