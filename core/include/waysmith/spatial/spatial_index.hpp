// Finding bodies by where they are. Every kind of index gives the same answers.
#pragma once

#include <waysmith/base/detail.hpp>
#include <waysmith/base/executor.hpp>
#include <waysmith/base/result.hpp>
#include <waysmith/spatial/shapes.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace waysmith::spatial {

template <int N>
class IndexState;

/// `Orthtree` is a quadtree in 2D and an octree in 3D.
enum class IndexKind : std::uint8_t { Brute, Grid, Hash, Sweep, Orthtree, Bvh, Dynamic };
enum class BvhBuild : std::uint8_t { Median, Sah, BottomUp };

/// Values out of range are taken as the nearest that is not.
struct IndexSettings {
    IndexKind kind = IndexKind::Grid;
    double cellSize = 0;  ///< Of a grid or a hash. 0 chooses it from the bodies.
    int capacity = 8;     ///< A node of an orthtree or a BVH that holds more is split.
    int depthLimit = 12;  ///< Of an orthtree; at most 24.
    bool isLoose = false; ///< Whether an orthtree's nodes reach half their size past their cells.
    BvhBuild build = BvhBuild::Sah;
    bool refits = true;  ///< Whether a BVH keeps its nodes when bodies only move.
    double margin = 0.5; ///< The room that a dynamic tree leaves round a body, in its own sizes.

    friend bool operator==(const IndexSettings&, const IndexSettings&) = default;
};

/// They count up from 0. The id of a removed body is given out again.
enum class BodyId : std::uint32_t {};

struct BodyPair {
    BodyId first{}; ///< The lower id.
    BodyId second{};

    friend auto operator<=>(BodyPair, BodyPair) = default;
};

/// Of two at the same distance, the lower id counts as nearer.
struct Hit {
    double distance = 0; ///< To the body's outline; 0 from inside it.
    BodyId body{};

    friend auto operator<=>(Hit, Hit) = default;
};

struct PairSearch {
    /// Each once, in an order that depends only on the edits so far.
    std::vector<BodyPair> pairs{};
    std::size_t limit = 20'000'000; ///< The search stops soon after finding this many.
    bool isCutShort = false;        ///< Whether it passed the limit, and so may lack some.
    std::size_t tests = 0;          ///< Of two bounding boxes.
    std::size_t candidates = 0;     ///< Pairs whose shapes were tested.
};

/// `N` is 2 or 3. Any number of threads may query while none edits. The first query after edits
/// brings the index up to date: a dynamic tree pays for each edit, the others once for all.
template <int N>
class SpatialIndex {
public:
    explicit SpatialIndex(const IndexSettings& settings = {});
    SpatialIndex(SpatialIndex&& other) noexcept;
    SpatialIndex& operator=(SpatialIndex&& other) noexcept;
    ~SpatialIndex();

    /// Refuses NaN, negative sizes, and values past `maxCoordinate`.
    Result<BodyId> insert(const Body<N>& body);
    /// These return false, and do nothing, for an unknown id or such a value.
    bool move(BodyId body, const Vector<N>& centre);
    bool remove(BodyId body);
    /// Quicker than one at a time. It stops at the first that `move` would refuse.
    bool moveAll(std::span<const BodyId> bodies, std::span<const Vector<N>> centres);
    /// Does now what the next query would.
    void update() const;

    /// Replaces the contents of `found`, in the order of the ids.
    void overlapping(const Region<N>& region, std::vector<BodyId>& found,
                     LayerMask layers = LayerMask::All) const;
    [[nodiscard]] std::optional<Hit> firstHit(const Ray<N>& ray,
                                              LayerMask layers = LayerMask::All) const;
    [[nodiscard]] bool anyHit(const Ray<N>& ray, LayerMask layers = LayerMask::All) const;
    /// Replaces the contents of `found`, the nearest first.
    void nearest(const Vector<N>& point, std::size_t count, std::vector<Hit>& found,
                 LayerMask layers = LayerMask::All) const;
    /// Keep the search, and its memory is used again. An executor changes nothing in the result.
    void findPairs(PairSearch& search, Executor* executor = nullptr) const;

    /// Batches, with an answer for each question.
    [[nodiscard]] std::vector<std::vector<BodyId>>
    overlappingEach(std::span<const Region<N>> regions, Executor& executor,
                    LayerMask layers = LayerMask::All) const;
    [[nodiscard]] std::vector<std::optional<Hit>>
    firstHits(std::span<const Ray<N>> rays, Executor& executor,
              LayerMask layers = LayerMask::All) const;

    /// The memory that it holds, once it is up to date.
    [[nodiscard]] std::size_t bytes() const;

private:
    friend detail::Inside<SpatialIndex>;

    std::unique_ptr<IndexState<N>> state_;
};

extern template class SpatialIndex<2>;
extern template class SpatialIndex<3>;

} // namespace waysmith::spatial
