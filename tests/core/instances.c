#include "support/world.h"

#include <stdlib.h>

typedef struct Node {
    int number;
    bool lent;
    WuEntity owner;
    char address[WU_ADDRESS_SIZE];
} Node;

static int made, destroyed;

static void *create(void *user, const char *address) {
    if (strcmp(address, "missing") == 0) return NULL;
    Node *node = calloc(1, sizeof *node);
    node->number = ++made;
    memcpy(node->address, address, strlen(address) + 1);
    note("create%d", node->number);
    return node;
}

static void lend(void *user, void *object, WuEntity owner) {
    Node *node = object;
    if (node->lent) abort();
    node->lent = true;
    node->owner = owner;
    note("lend%d", node->number);
}

static void reclaim(void *user, void *object) {
    Node *node = object;
    if (!node->lent) abort();
    node->lent = false;
    note("reclaim%d", node->number);
}

static void destroy(void *user, void *object) {
    Node *node = object;
    if (node->lent) abort();
    destroyed++;
    note("destroy%d", node->number);
    free(node);
}

static bool open_pool(uint32_t max_idle, float expiry) {
    return wu_pool_instances(world, &(WuInstanceMaker){create, lend, reclaim, destroy, NULL, max_idle, expiry});
}

static void close_pool(void) {
    close_world();
    cr_expect_eq(made, destroyed);
}

static void claim_flame(WuContext *cx) { wu_claim_instance(cx, "flame"); }

WU_DECLARE_KIND(PooledTorch, WU_NO_DATA);
WU_DEFINE_KIND(PooledTorch, .group = "torch", .show = claim_flame, WU_NO_FIELDS);

static WuEntity show_torches(int count) {
    WuEntity last = {0};
    for (int i = 0; i < count; i++) last = wu_show(root, PooledTorch, {0});
    wu_settle(world);
    return last;
}

static void hide_torches(void) {
    wu_hide_group(root, "torch");
    wu_settle(world);
}

TestSuite(instances, .init = open_world, .fini = close_pool);

Test(instances, an_object_is_made_once_and_goes_back_with_its_scope) {
    open_pool(0, 0);
    show_torches(1);
    hide_torches();
    show_torches(1);
    expect_notes("create1 lend1 reclaim1 lend1");
}

Test(instances, each_address_has_its_own_objects) {
    open_pool(0, 0);
    WuClaim flame = wu_claim_instance(root, "flame");
    cr_assert(wu_claim_end(root, flame));
    cr_assert_not(wu_claim_end(root, flame));
    cr_assert_null(wu_claim_object(root, flame));
    Node *smoke = wu_claim_object(root, wu_claim_instance(root, "smoke"));
    cr_assert_str_eq(smoke->address, "smoke");
    cr_assert_eq(wu_instance_counts(world, "flame").idle, 1);
    cr_assert_eq(wu_instance_counts(world, "flame").lent, 0);
    cr_assert_eq(wu_instance_counts(world, NULL).lent, 1);
}

Test(instances, lend_is_told_the_owner) {
    open_pool(0, 0);
    WuEntity torch = show_torches(1);
    Node *node = wu_claim_object(root, wu_claim_instance(wu_as(root, torch), "smoke"));
    cr_assert(wu_same(node->owner, torch));
}

Test(instances, the_cap_is_on_idle_objects_after_the_step) {
    open_pool(2, 0);
    show_torches(10);
    step(1);
    cr_assert_eq(wu_instance_counts(world, "flame").lent, 10);
    hide_torches();
    show_torches(10);
    cr_assert_eq(made, 10);
    hide_torches();
    step(1);
    cr_assert_eq(wu_instance_counts(world, "flame").idle, 2);
    cr_assert_eq(destroyed, 8);
}

Test(instances, a_surplus_expires_in_real_time_while_one_is_reused) {
    open_pool(0, 1);
    show_torches(3);
    hide_torches();
    wu_pause(root);
    for (int tick = 0; tick < 60; tick++) {
        cr_assert_eq(destroyed, 0);
        wu_claim_end(root, wu_claim_instance(root, "flame"));
        step(1);
    }
    cr_assert_eq(destroyed, 2);
}

Test(instances, prewarmed_objects_are_spared_while_the_scope_lasts) {
    open_pool(2, 1);
    WuScope level = wu_scope_open(root);
    wu_prewarm(wu_in(root, level), "flame", 5);
    cr_assert_eq(made, 5);
    step(200);
    show_torches(5);
    hide_torches();
    step(200);
    cr_assert_eq(made, 5);
    cr_assert_eq(destroyed, 0);
    wu_scope_end(root, level);
    step(1);
    cr_assert_eq(destroyed, 5);
}

Test(instances, reuse_allocates_nothing) {
    open_pool(100, 0);
    long before = 0;
    for (int round = 0; round < 5; round++) {
        if (round == 2) before = allocations;
        show_torches(100);
        hide_torches();
        step(1);
    }
    cr_assert_eq(allocations, before);
}

Test(instances, a_failed_create_is_reported_and_the_claim_stands) {
    open_pool(0, 0);
    WuClaim handle = wu_claim_instance(root, "missing");
    expect_logged("no instance of \"missing\"");
    cr_assert_null(wu_claim_object(root, handle));
    cr_assert(wu_claim_end(root, handle));
}

Test(instances, bad_arguments_are_refused) {
    char long_address[WU_ADDRESS_SIZE + 1] = {0};
    memset(long_address, 'a', WU_ADDRESS_SIZE);
    cr_assert_not(wu_pool_instances(world, &(WuInstanceMaker){.create = create}));
    cr_assert_not(open_pool(0, NAN));
    cr_assert(open_pool(0, 0));
    cr_assert_not(open_pool(0, 0));
    cr_assert(wu_is_null(wu_claim_instance(root, NULL)));
    cr_assert(wu_is_null(wu_claim_instance(root, long_address)));
    cr_assert(wu_is_null(wu_prewarm(root, "flame", WU_MAX_PREWARM + 1)));
    cr_assert_eq(wu_error_count(world), 6);
    cr_assert(wu_is_null(wu_claim_instance(wu_as(root, (WuEntity){0}), "flame")));
    cr_assert_eq(made, 0);
}

Test(instances, a_late_pool_serves_the_claims_and_leaves_the_hash) {
    show_torches(2);
    uint64_t hash = wu_world_hash(world);
    open_pool(0, 0);
    expect_notes("create1 lend1 create2 lend2");
    cr_assert_eq(wu_world_hash(world), hash);
}

Test(instances, a_restore_matches_the_objects_to_the_claims) {
    open_pool(0, 0);
    WuClaim kept = wu_claim_instance(root, "flame");
    WuClaim ended = wu_claim_instance(root, "smoke");
    WuSnapshot *snapshot = wu_snapshot_create(world);
    cr_assert(wu_snapshot_save(snapshot));
    wu_claim_end(root, ended);
    wu_claim_instance(root, "spark");
    notes[0] = 0;

    cr_assert(wu_snapshot_restore(snapshot));
    expect_notes("reclaim3 lend2");
    cr_assert_eq(((Node *)wu_claim_object(root, kept))->number, 1);
    cr_assert_eq(((Node *)wu_claim_object(root, ended))->number, 2);
}

Test(instances, random_play_and_restores_keep_one_object_for_each_claim) {
    static const char *const addresses[] = {"flame", "smoke", "spark"};
    struct {
        WuClaim handles[12];
        const char *addresses[12];
    } now = {0}, saved[3] = {0};
    WuSnapshot *snapshots[3];
    open_pool(1, 0.05f);
    for (int i = 0; i < 3; i++) wu_snapshot_save(snapshots[i] = wu_snapshot_create(world));

    WuRandom dice = wu_random_seeded(7);
    for (int turn = 0; turn < 3000; turn++) {
        uint32_t slot = wu_random_below(&dice, 12), which = wu_random_below(&dice, 3);
        uint32_t action = wu_random_below(&dice, 10);
        if (action == 0) wu_snapshot_save(snapshots[which]), saved[which] = now;
        else if (action == 1) wu_snapshot_restore(snapshots[which]), now = saved[which];
        else if (action == 2) step(1);
        else if (wu_claim_end(root, now.handles[slot])) now.addresses[slot] = NULL;
        else if (action == 3) now.handles[slot] = wu_prewarm(root, addresses[which], 2);
        else now.handles[slot] = wu_claim_instance(root, now.addresses[slot] = addresses[which]);

        uint32_t claims = 0;
        bool served = true;
        for (int i = 0; i < 12; i++) {
            if (!now.addresses[i]) continue;
            Node *node = wu_claim_object(root, now.handles[i]);
            served &= node && node->lent && strcmp(node->address, now.addresses[i]) == 0;
            claims++;
        }
        if (!served || wu_instance_counts(world, NULL).lent != claims) cr_assert_fail("turn %d", turn);
    }
    expect_no_errors();
}

Test(instances, running_out_of_memory_at_any_point_is_survived) {
    for (long failing = 1; failing < 12; failing++) {
        close_pool();
        open_world();
        failing_allocation = allocations + failing;
        open_pool(0, 0);
        wu_prewarm(root, "flame", 2);
        for (int i = 0; i < 3; i++) wu_claim_instance(root, "flame");
        WuInstanceCounts counts = wu_instance_counts(world, NULL);
        cr_assert_eq((int)(counts.lent + counts.idle), made - destroyed);
        failing_allocation = 0;
    }
}
