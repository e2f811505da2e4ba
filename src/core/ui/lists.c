/* The calls that change a list's items and scroll it, and lists whose items stand over entities. */
#include "ui/state.h"

/* How many of a list's items each tick looks at, to see whether their entities have gone. Those that wait their
 * turn aren't drawn. */
enum { SWEPT_A_TICK = 16 };

static WuWidget *find_list(WuContext *cx, const char *path, bool follows) {
    WuWidget *list = wu_find_widget(cx, path);
    if (!list || (list->spec->type == WU_LIST && list->spec->follows == follows)) return list;
    wu_wrong_widget(cx, path,
                    follows               ? "a list with \"follow\""
                    : list->spec->follows ? "a list that code fills: use wu_item_for"
                                          : "a list");
    return NULL;
}

bool wu_set_count(WuContext *cx, const char *path, int count) {
    WuWidget *list = find_list(cx, path, false);
    if (!list) return false;
    if (count < 0) return wu_report(cx, WU_ERROR_ARGUMENT, "the list \"%s\" can't have %d items", path, count);
    list->changed |= WU_CHANGED_COUNT;
    if ((uint32_t)count > list->child_count)
        wu_scroll_keep_place(cx, wu_tree_of(cx), list, list->child_count, 0);
    return wu_tree_resize_list(cx, wu_tree_of(cx), list, (uint32_t)count);
}

/* NULL, reported, unless the index is that of an item, or of one of so many more. */
static WuWidget *list_to_change(WuContext *cx, const char *path, int index, uint32_t more) {
    WuWidget *list = find_list(cx, path, false);
    if (!list) return NULL;
    if ((uint32_t)index >= list->child_count + more) {
        wu_report(cx, WU_ERROR_ARGUMENT, "the list \"%s\" has %u items, so no place %d", path,
                  list->child_count, index);
        return NULL;
    }
    list->changed |= WU_CHANGED_COUNT;
    return list;
}

bool wu_insert_item(WuContext *cx, const char *list, int index) {
    WuWidget *found = list_to_change(cx, list, index, 1);
    if (!found) return false;
    wu_scroll_keep_place(cx, wu_tree_of(cx), found, (uint32_t)index, 1);
    if (!wu_tree_add_item(cx, wu_tree_of(cx), found, found->serials++)) return false;
    wu_list_move(found, found->child_count - 1, (uint32_t)index);
    return true;
}

bool wu_remove_item(WuContext *cx, const char *list, int index) {
    WuWidget *found = list_to_change(cx, list, index, 0);
    if (!found) return false;
    wu_scroll_keep_place(cx, wu_tree_of(cx), found, (uint32_t)index, -1);
    wu_tree_remove_item(cx->world->heap, wu_tree_of(cx), found, (uint32_t)index);
    return true;
}

bool wu_move_item(WuContext *cx, const char *list, int from, int to) {
    WuWidget *found = list_to_change(cx, list, from, 0) ? list_to_change(cx, list, to, 0) : NULL;
    if (found) wu_list_move(found, (uint32_t)from, (uint32_t)to);
    return found != NULL;
}

bool wu_scroll_to(WuContext *cx, const char *path) {
    WuWidget *widget = wu_find_widget(cx, path);
    if (!widget) return false;
    wu_tree_follow_view(cx, wu_tree_of(cx));
    wu_tree_scroll_to(cx, wu_tree_of(cx), widget);
    return true;
}

bool wu_set_scroll(WuContext *cx, const char *list, float share) {
    WuWidget *found = wu_find_widget(cx, list);
    if (!wu_takes_number(cx, found, list, share)) return false;
    wu_scroll_to_share(cx, wu_tree_of(cx), found, share);
    return wu_scrolling_of(found) != WU_SCROLL_NONE || wu_wrong_widget(cx, list, "one that scrolls");
}

float wu_widget_scroll(WuContext *cx, const char *list) {
    WuWidget *found = wu_find_widget(cx, list);
    if (!found) return 0;
    wu_widget_place(cx, wu_tree_of(cx), found);
    return wu_scroll_share(found, found->flow.offset);
}

/* Their order doesn't matter, so the last takes its place. */
static void remove_follower(WuWorld *world, WuTree *tree, WuWidget *list, uint32_t index) {
    wu_list_swap(list, index, list->child_count - 1);
    wu_tree_remove_item(world->heap, tree, list, list->child_count - 1);
}

static WuEntity followed_by(const WuWidget *item) {
    return item->extras ? item->extras->followed : (WuEntity){0};
}

/* An item's serial is its entity's index, so the tree's index finds it. */
static WuWidget *follower_of(WuContext *cx, WuWidget *list, WuEntity entity) {
    WuTree *tree = wu_tree_of(cx);
    WuWidget *item = wu_tree_find(tree, wu_path_with_number(list->id, entity.index));
    if (item && wu_same(followed_by(item), entity)) return item;
    if (item && item->parent == list) remove_follower(cx->world, tree, list, item->index);
    list->changed |= WU_CHANGED_COUNT;
    item = wu_tree_add_item(cx, tree, list, entity.index);
    return item && wu_widget_follow(cx, item, entity, (WuVec3){0}) ? item : NULL;
}

const char *wu_item_path_for(WuContext *cx, const char *list, WuEntity entity, const char *inner,
                             char *storage) {
    WuWidget *found = find_list(cx, list, true);
    const WuWidget *item = found && wu_actor_alive(cx->world, entity) ? follower_of(cx, found, entity) : NULL;
    return item ? wu_item_path(list, (int)item->index, inner, storage) : WU_NO_WIDGET;
}

void wu_sweep_followers(WuWorld *world, WuTree *tree, WuWidget *widget) {
    for (uint32_t i = 0; widget->spec->follows && i < SWEPT_A_TICK && i < widget->child_count; i++) {
        uint32_t index = (world->clock->tick * SWEPT_A_TICK + i) % widget->child_count;
        if (!wu_actor_alive(world, followed_by(widget->children[index])))
            remove_follower(world, tree, widget, index);
    }
    for (uint32_t i = 0; widget->within & WU_TRAIT_HAS_FOLLOWERS && i < widget->child_count; i++)
        wu_sweep_followers(world, tree, widget->children[i]);
}
