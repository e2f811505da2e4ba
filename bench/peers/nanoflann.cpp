/* nanoflann: a k-d tree, built again each tick since every point moves. The search is its own, with a result
 * set that keeps the nearest in the cone and so prunes the tree as it goes. */
#include "cone.h"

#include <cstdlib>
#include <nanoflann.hpp>

namespace {

struct Cloud {
    const ConePoint *points;
    size_t count;

    size_t kdtree_get_point_count() const { return count; }
    float kdtree_get_pt(size_t index, size_t dimension) const {
        return dimension ? points[index].position.y : points[index].position.x;
    }
    template <class Box> bool kdtree_get_bbox(Box &) const { return false; }
};

struct NearestInCone {
    using DistanceType = float;
    using IndexType = uint32_t;
    const ConePoint *points;
    ConeSearch search;

    bool full() const { return true; }
    float worstDist() const { return search.distance * search.distance * 1.001f; }
    bool addPoint(float, uint32_t index) {
        cone_consider(&search, points[index].position, index);
        return true;
    }
};

using Tree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 2, uint32_t>;

/* The manual advises 10 to 50, and more where building outweighs searching. From 20 up it makes little odds. */
constexpr size_t leaf_size = 32;

} // namespace

void nanoflann_cone(Trial *trial) {
    ConePoint *points = cone_points(trial);
    Cloud cloud{points, trial->n};
    Tree tree(2, cloud, nanoflann::KDTreeSingleIndexAdaptorParams(leaf_size));
    WuVec2 edge = {wu_sin(CONE_ANGLE), wu_cos(CONE_ANGLE)};
    uint32_t ticks = cone_ticks(trial);
    bench_start(trial);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        cone_move(points, trial->n, tick);
        tree.buildIndex();
        for (uint32_t i = tick % CONE_ASKS_EVERY; i < trial->n; i += CONE_ASKS_EVERY) {
            NearestInCone result{points, cone_search(points, i, edge)};
            const float center[] = {points[i].position.x, points[i].position.y};
            tree.findNeighbors(result, center, {});
            trial->checksum += result.search.nearest + 1;
        }
    }
    bench_stop(trial, ticks);
    std::free(points);
}
