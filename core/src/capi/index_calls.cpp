// Spatial indexes.
#include "capi/handles.hpp"
#include "capi/values.hpp"

#include <waysmith/spatial/spatial_index.hpp>
#include <waysmith/spatial/vectors.hpp>

namespace waysmith::capi {
namespace {

using spatial::BodyId;

/// The core gives a removed body's id out again, so the upper half of these counts its uses.
class BodyIds {
public:
    std::uint64_t add(BodyId body) {
        const auto index = static_cast<std::size_t>(body);
        slots_.resize(std::max(slots_.size(), index + 1));
        slots_[index] = {slots_[index].uses + 1, true};
        return of(body);
    }
    /// False if it is gone already.
    bool remove(BodyId body) {
        return std::exchange(slots_[static_cast<std::size_t>(body)].isUsed, false);
    }

    [[nodiscard]] std::uint64_t of(BodyId body) const {
        const auto index = static_cast<std::uint32_t>(body);
        return std::uint64_t{slots_[index].uses} << 32U | index;
    }
    void read(Call& call, std::span<const std::uint64_t> ids, std::vector<BodyId>& bodies) const {
        bodies.clear();
        for (const std::uint64_t id : ids) {
            const auto index = static_cast<std::uint32_t>(id);
            if (index >= slots_.size() || !slots_[index].isUsed || of(BodyId{index}) != id) {
                call.refuse("no body has the id " + std::to_string(id));
                return;
            }
            bodies.push_back(BodyId{index});
        }
    }

private:
    struct Slot {
        std::uint32_t uses = 0;
        bool isUsed = false;
    };

    std::vector<Slot> slots_;
};

struct OpenIndex : OwnLock {
    static constexpr std::string_view noun = "index";

    std::variant<spatial::SpatialIndex<2>, spatial::SpatialIndex<3>> index;
    BodyIds ids;
    std::vector<BodyId> bodies; ///< These are scratch memory.
    std::vector<BodyId> found;
    std::vector<spatial::Hit> hits;
    spatial::PairSearch pairs;
};

/// Calls `work(call, open, index)` with the index of 2 or of 3 dimensions.
template <class Work>
WsStatus withIndex(WsIndex* index, const Work& work) {
    return with<OpenIndex>(index, [&](Call& call, OpenIndex& open) {
        std::visit([&](auto& own) { work(call, open, own); }, open.index);
    });
}

spatial::IndexSettings readIndexSettings(Call& call, const WsIndexSetup& setup) {
    using Kind = spatial::IndexKind;
    using Build = spatial::BvhBuild;
    constexpr std::array kinds{Kind::Grid, Kind::Hash,    Kind::Sweep, Kind::Orthtree,
                               Kind::Bvh,  Kind::Dynamic, Kind::Brute};
    constexpr std::array builds{Build::Sah, Build::Median, Build::BottomUp};
    const spatial::IndexSettings usual;
    return {kinds[call.choice(setup.kind, "kind", WsIndexBrute)],
            readFinite(call, setup.cellSize, "cellSize"),
            orUsual<int>(setup.capacity, usual.capacity),
            orUsual<int>(setup.depthLimit, usual.depthLimit),
            setup.isLoose != 0,
            builds[call.choice(setup.build, "build", WsBvhBottomUp)],
            setup.rebuilds == 0,
            readFinite(call, orUsual(setup.margin, usual.margin), "margin")};
}

template <int N>
spatial::Vector<N> readDirection(Call& call, const WsPoint& given) {
    const auto direction = readVector<N>(call, given);
    call.expect(spatial::unitOf(direction).has_value(), "a direction needs a length above 0");
    return direction;
}

template <int N>
spatial::Region<N> readRegion(Call& call, const WsShape& shape) {
    if (shape.kind == WsShapeSector)
        return spatial::Sector<N>{readVector<N>(call, shape.centre),
                                  readDirection<N>(call, shape.direction),
                                  call.number(shape.radius, "radius", 0, hugeAmount),
                                  call.number(shape.angle, "angle", 0, 360)};
    if (shape.kind != WsShapeFrustum) return readShape<N>(call, shape);
    spatial::Frustum<N> frustum;
    for (const WsPlane& plane : call.span(shape.planes, shape.planeCount))
        frustum.planes.push_back(
            {readDirection<N>(call, plane.normal), readFinite(call, plane.offset, "offset")});
    return frustum;
}

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsNewIndex(const WsIndexSetup* setup, WsIndex** index) {
    const NewHandle made(index);
    return guarded([&](Call& call) {
        const WsIndexSetup given = call.one(setup);
        const auto open = std::make_shared<OpenIndex>();
        if (given.is3d != 0) {
            open->index = spatial::SpatialIndex<3>(readIndexSettings(call, given));
        } else {
            open->index = spatial::SpatialIndex<2>(readIndexSettings(call, given));
        }
        made.publish(call, open);
    });
}

WsStatus wsInsertBodies(WsIndex* index, const WsShape* shapes, uint32_t count, uint64_t* bodies) {
    return withIndex(index, [&]<int N>(Call& call, OpenIndex& open, spatial::SpatialIndex<N>& own) {
        const auto given = call.items(shapes, count);
        const auto ids = call.span(bodies, count);
        std::vector<spatial::Body<N>> all;
        for (std::size_t number = 0; number < given.size(); ++number) {
            const WsShape shape = given[number];
            all.push_back({readShape<N>(call, shape), LayerMask{orUsual(shape.layers, 1U)},
                           allLayersBut(shape.ignoredLayers), shape.isFixed != 0});
        }
        for (std::size_t number = 0; number < all.size() && !call.failed(); ++number) {
            if (const auto body = own.insert(all[number]); call.accept(body))
                ids[number] = open.ids.add(*body);
        }
    });
}

WsStatus wsMoveBodies(WsIndex* index, const uint64_t* bodies, const WsPoint* centres,
                      uint32_t count) {
    return withIndex(index, [&]<int N>(Call& call, OpenIndex& open, spatial::SpatialIndex<N>& own) {
        open.ids.read(call, call.span(bodies, count), open.bodies);
        std::vector<spatial::Vector<N>> places;
        places.reserve(open.bodies.size());
        for (const WsPoint& centre : call.span(centres, count))
            places.push_back(readVector<N>(call, centre));
        if (!call.failed()) call.expect(own.moveAll(open.bodies, places), "a body cannot go there");
    });
}

WsStatus wsRemoveBodies(WsIndex* index, const uint64_t* bodies, uint32_t count) {
    return withIndex(index, [&](Call& call, OpenIndex& open, auto& own) {
        open.ids.read(call, call.span(bodies, count), open.bodies);
        if (call.failed()) return;
        for (const BodyId body : open.bodies) {
            if (open.ids.remove(body)) own.remove(body);
        }
    });
}

WsStatus wsOverlapping(WsIndex* index, const WsShape* regions, uint32_t regionCount,
                       uint32_t* counts, uint64_t* bodies, uint32_t capacity, uint32_t* count) {
    return withIndex(index, [&]<int N>(Call& call, OpenIndex& open, spatial::SpatialIndex<N>& own) {
        const auto given = call.items(regions, regionCount);
        open.bodies.clear();
        for (std::size_t number = 0; number < given.size(); ++number) {
            const WsShape shape = given[number];
            const auto region = readRegion<N>(call, shape);
            if (call.failed()) return;
            own.overlapping(region, open.found, allLayersBut(shape.ignoredLayers));
            open.bodies.insert(open.bodies.end(), open.found.begin(), open.found.end());
            if (counts != nullptr) counts[number] = countInC(open.found.size());
        }
        call.give(open.bodies, bodies, capacity, count,
                  [&](BodyId body) { return open.ids.of(body); });
    });
}

WsStatus wsCastRays(WsIndex* index, const WsRay* rays, uint32_t count, WsHit* hits) {
    return withIndex(index, [&]<int N>(Call& call, OpenIndex& open, spatial::SpatialIndex<N>& own) {
        call.answerEach(rays, count, hits, [&](const WsRay& given) {
            const spatial::Ray<N> ray{
                readVector<N>(call, given.origin), readDirection<N>(call, given.direction),
                call.number(orUsual(given.length, HUGE_VAL), "length", 0, HUGE_VAL)};
            const auto hit =
                call.failed() ? std::nullopt : own.firstHit(ray, allLayersBut(given.ignoredLayers));
            return hit ? WsHit{open.ids.of(hit->body), hit->distance} : WsHit{0, HUGE_VAL};
        });
    });
}

WsStatus wsNearestBodies(WsIndex* index, const WsPoint* point, uint32_t ignoredLayers, WsHit* hits,
                         uint32_t capacity, uint32_t* count) {
    return withIndex(index, [&]<int N>(Call& call, OpenIndex& open, spatial::SpatialIndex<N>& own) {
        own.nearest(readVector<N>(call, call.one(point)), capacity, open.hits,
                    allLayersBut(ignoredLayers));
        call.give(open.hits, hits, capacity, count, [&](spatial::Hit hit) {
            return WsHit{open.ids.of(hit.body), hit.distance};
        });
    });
}

WsStatus wsFindPairs(WsIndex* index, WsPair* pairs, uint32_t capacity, uint32_t* count) {
    return withIndex(index, [&](Call& call, OpenIndex& open, const auto& own) {
        own.findPairs(open.pairs, sharedExecutor().get());
        if (open.pairs.isCutShort) call.fail(WsOutOfMemory, "there are over 20 million pairs");
        call.give(open.pairs.pairs, pairs, capacity, count, [&](spatial::BodyPair pair) {
            return WsPair{open.ids.of(pair.first), open.ids.of(pair.second)};
        });
    });
}
