/* A search of a navigation mesh, outwards from a goal.
 *
 * It spreads from portal to portal, and takes a funnel along: the shortest ways from the two ends of the portal
 * back to the goal, as chains of corners. So its distances are those of taut strings and not of a graph, and
 * the first corner for any point beyond the portal takes a few multiplications to find.
 *
 * A search for one walker is A*. One for a crowd is Dijkstra's, and goes on from where it stopped whenever a
 * walker further out asks. What a walker is told is the same whoever asked before it. */
#ifndef WU_WAY_SEARCH_H
#define WU_WAY_SEARCH_H

#include "way/navmesh.h"

typedef struct WuWayCorner {
    WuVec3 at;
    float cost;     /* From here to the end. */
    WuPatch *patch; /* Where the way goes on. */
    uint32_t next;  /* Towards the goal, and always a lower index. 0 at the end, which corner 0 stands for. */
    uint32_t link;  /* If one leads to the next corner: its index plus one. */
    bool wall;      /* As in WuPortalEnd. */
} WuWayCorner;

/* One of the ways into a patch. */
typedef struct WuFunnel {
    uint32_t left, right, apex; /* Corners. The chains from the first two meet at the third. */
    uint32_t end;               /* A corner, in no chain, that holds WuHeading.end. */
    uint32_t visit, older;      /* Its patch, and the funnel that came into that before it. */
    float key;
    const WuPortal *portal; /* That it came by, if any. */
} WuFunnel;

typedef struct WuVisit {
    WuPatch *patch;
    uint32_t newest_funnel, first_offer, slot;
    float first_key;
} WuVisit;

/* The best funnel so far to go through one portal, or a rival of that. */
typedef struct WuOffer {
    float key; /* Below 0 once it has been taken. */
    uint32_t funnel;
    uint32_t portal; /* Among its patch's. */
} WuOffer;

typedef struct WuSearch {
    WuNavMesh *mesh;
    WuVec3 goal;
    float stop;
    bool sided; /* The goal is in a solid, and `stop` has a say in which sides of that will do. */
    uint32_t layers;
    bool guided; /* For one walker, at `start`. */
    WuVec3 start;
    const WuPatch *start_patch;
    WuPatch *goal_patch;      /* NULL if it has failed. */
    uint32_t guesses;         /* How many places short of the goal it has spread from, */
    uint32_t first_short_end; /* whose corners are from this one on. */

    /* Item 0 of the first three is nothing. */
    WU_ARRAY(WuWayCorner) corners;
    WU_ARRAY(WuFunnel) funnels;
    WU_ARRAY(WuVisit) visits;
    WU_ARRAY(WuOffer) offers;
    WU_ARRAY(uint32_t) slots; /* Visits by their patch's address. Nothing is ever done in this order. */
    WU_ARRAY(uint64_t) heap;  /* A key, and under it the index of its offer. */
} WuSearch;

typedef struct WuHeading {
    uint32_t corner; /* The first to make for. 0 if memory ran out, or the body can stand nowhere. */
    WuVec3 end;      /* As near to the goal as the body can come. The last corner is within two cells of it. */
} WuHeading;

/* For a goal that a body can come no nearer to than `gap`: the places nearest to points that are `shift` from
 * it are as good an end, if they are no further from it than `most`. */
typedef struct WuSides {
    float shift, most;
} WuSides;

static inline WuSides wu_sides_of(const WuNavMesh *mesh, float gap, float stop) {
    return (WuSides){wu_max(wu_min(stop - gap - mesh->cell, gap) / 2, mesh->cell),
                     gap <= stop ? stop : gap + mesh->cell / 4};
}

/* For one walker at `start` on a patch, or with no patch for a crowd. A search is only ever used in one way,
 * and only one search is for one walker. */
void wu_search_begin(WuSearch *search, WuNavMesh *mesh, WuVec3 goal, float stop, uint32_t layers,
                     const WuPatch *patch, WuVec3 start);
WuHeading wu_search_ask(WuSearch *search, WuPatch *patch, WuVec3 from);
bool wu_search_has_seen(const WuSearch *search, const WuPatch *patch);
/* The first corner from this one on that has something to go round, or else the end. */
static inline uint32_t wu_search_next_wall(const WuSearch *search, uint32_t corner) {
    while (!search->corners.items[corner].wall) corner = search->corners.items[corner].next;
    return corner;
}
/* The corner to make for after `corner`, or from a point if that is its first: past those that it needn't
 * touch. */
uint32_t wu_search_straighten(WuSearch *search, WuPatch *patch, WuVec3 from, uint32_t corner);

#endif
