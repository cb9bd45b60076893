#include "mesh/mesh_splitter.hpp"

#include <bit>

namespace waysmith {
namespace {

/// From here down lists are halved, which brings the longest to leaves within the depth limit.
constexpr int meshHalvingDepth = meshMaxDepth - meshIndexBits;

/// Makes an index the bits of an ordinary float. Arithmetic on denormal ones can be very slow.
constexpr std::uint32_t meshIndexMark = 1U << 30U;

/// A leaf takes as long to test with one triangle as with eight.
float meshLeavesFor(std::uint32_t triangles) {
    const std::uint32_t leaves = (triangles + meshWidth - 1) / meshWidth;
    return static_cast<float>(leaves);
}

MeshQuadBox meshBoundsOf(std::span<const MeshQuadBox> items) {
    MeshQuadBox bounds = MeshQuadBox::empty();
    for (const MeshQuadBox& item : items)
        bounds.add(item);
    return bounds;
}

} // namespace

MeshSplitter::MeshSplitter(std::span<const MeshTriangle> triangles, MeshObserver* observer)
    : observer_(observer) {
    items_.reserve(triangles.size());
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        const MeshQuadBox box = MeshQuadBox::padded(triangles[index]);
        items_.push_back(
            {MeshQuad(box.low.point(), std::bit_cast<float>(index | meshIndexMark)), box.high});
    }
    parts_.reserve(triangles.size() / 3);
    if (!items_.empty()) addPart(items_, meshBoundsOf(items_), 0);
}

std::uint32_t MeshSplitter::triangleAt(std::uint32_t place) const {
    return std::bit_cast<std::uint32_t>(items_[place].low[3]) & ~meshIndexMark;
}

/// Recurses no deeper than `meshMaxDepth`.
void MeshSplitter::addPart(Items items, const MeshQuadBox& bounds, int depth) {
    const std::size_t self = parts_.size();
    const auto count = static_cast<std::uint32_t>(items.size());
    const float halfArea = bounds.halfArea();
    parts_.push_back(
        {bounds.box(), halfArea, static_cast<std::uint32_t>(items.data() - items_.data()), count});
    if (count <= meshWidth) return;

    candidates_.clear();
    const Ruler ruler = rulerFor(items);
    Cut cut;
    if (depth < meshHalvingDepth) {
        fillBins(items, ruler);
        cut = cheapestCut(ruler, halfArea);
    }
    std::array sides{MeshQuadBox::empty(), MeshQuadBox::empty()};
    std::uint32_t below = count / 2;
    if (cut.bin == 0) {
        sides = {meshBoundsOf(items.first(below)), meshBoundsOf(items.subspan(below))};
    } else {
        below = static_cast<std::uint32_t>(partition(items, ruler, cut));
        for (int bin = 0; bin < ruler.bins; ++bin)
            sides[bin < cut.bin ? 0 : 1].add(bins_[cut.axis][bin].bounds);
    }
    if (observer_ != nullptr) {
        MeshSplit split{bounds.box(), depth, below, count - below, candidates_};
        if (cut.bin != 0) split.chosen = candidateFor(cut, ruler, halfArea);
        observer_->split(split);
    }

    addPart(items.first(below), sides[0], depth + 1);
    parts_[self].second = static_cast<std::uint32_t>(parts_.size());
    addPart(items.subspan(below), sides[1], depth + 1);
}

MeshSplitter::Ruler MeshSplitter::rulerFor(Items items) {
    MeshQuadBox centres = MeshQuadBox::empty();
    for (const MeshQuadBox& item : items)
        centres.add({item.low + item.high, item.low + item.high});
    const int bins = std::min(maxBins, 6 + static_cast<int>(items.size() / 16));
    // Just short of the count, so that the highest centre falls in the last bin.
    const MeshQuad reach(static_cast<float>(bins) - 0.01F);
    return {centres.low, reach / greater(centres.high - centres.low, MeshQuad(1e-30F)), bins};
}

void MeshSplitter::fillBins(Items items, const Ruler& ruler) {
    for (auto& row : bins_)
        std::fill_n(row.begin(), ruler.bins, Bin{MeshQuadBox::empty(), 0});
    for (const MeshQuadBox item : items) {
        const std::array<int, 3> places = ruler.place(item).truncated();
        for (int axis = 0; axis < 3; ++axis) {
            Bin& bin = bins_[axis][places[axis]];
            bin.bounds.add(item);
            ++bin.count;
        }
    }
}

MeshSplitter::Cut MeshSplitter::cheapestCut(const Ruler& ruler, float halfArea) {
    Cut best;
    std::array<float, maxBins> costsAbove;
    for (int axis = 0; axis < 3; ++axis) {
        const auto& row = bins_[axis];
        Bin above{MeshQuadBox::empty(), 0};
        for (int bin = ruler.bins - 1; bin > 0; --bin) {
            above.bounds.add(row[bin].bounds);
            above.count += row[bin].count;
            costsAbove[bin] = above.count == 0
                                  ? meshInfinity
                                  : above.bounds.halfArea() * meshLeavesFor(above.count);
        }
        // The first bin holds the lowest centre, so this side is never empty.
        Bin below{MeshQuadBox::empty(), 0};
        for (int bin = 1; bin < ruler.bins; ++bin) {
            below.bounds.add(row[bin - 1].bounds);
            below.count += row[bin - 1].count;
            const Cut cut{axis, bin,
                          below.bounds.halfArea() * meshLeavesFor(below.count) + costsAbove[bin]};
            if (cut.cost < best.cost) best = cut;
            if (observer_ != nullptr && cut.cost < meshInfinity)
                candidates_.push_back(candidateFor(cut, ruler, halfArea));
        }
    }
    return best;
}

/// Not `std::partition`, whose order differs between libraries and which branches on every item.
std::size_t MeshSplitter::partition(Items items, const Ruler& ruler, Cut cut) {
    const auto limit = static_cast<float>(cut.bin);
    const float start = ruler.start[cut.axis];
    const float scale = ruler.scale[cut.axis];
    std::size_t below = 0;
    for (MeshQuadBox& item : items) {
        const bool isBelow = (item.low[cut.axis] + item.high[cut.axis] - start) * scale < limit;
        std::swap(item, items[below]);
        below += static_cast<std::size_t>(isBelow);
    }
    return below;
}

MeshCandidate MeshSplitter::candidateFor(Cut cut, const Ruler& ruler, float halfArea) {
    const float doubled =
        ruler.start[cut.axis] + static_cast<float>(cut.bin) / ruler.scale[cut.axis];
    return {cut.axis, doubled / 2, halfArea > 0 ? cut.cost / halfArea : 0};
}

} // namespace waysmith
