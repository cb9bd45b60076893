#include "spatial/index_state.hpp"

#include <waysmith/base/assert.hpp>

namespace waysmith::spatial {
namespace {

template <int N>
StructurePtr<N> makeStructure(const IndexSettings& settings) {
    switch (settings.kind) {
    case IndexKind::Grid: return makeGrid<N>(settings);
    case IndexKind::Hash: return makeHash<N>(settings);
    case IndexKind::Sweep: return makeSweep<N>();
    case IndexKind::Orthtree: return makeOrthtree<N>(settings);
    case IndexKind::Bvh: return makeBvh<N>(settings);
    case IndexKind::Dynamic: return makeDynamicTree<N>(settings);
    default: return makeBruteForce<N>();
    }
}

/// False for NaN.
template <std::size_t N>
bool isTame(const std::array<double, N>& vector) {
    return std::ranges::all_of(vector,
                               [](double value) { return std::abs(value) <= maxCoordinate; });
}

} // namespace

template <int N>
std::optional<std::string> shapeFault(const Shape<N>& shape) {
    if (!isTame(shape.centre) || !isTame(shape.half))
        return "a position or a size is not a number from -1e15 to 1e15";
    if (shape.form > Form::Polygon) return "the form is unknown";
    if (std::ranges::min(shape.half) < 0) return "a size is negative";
    if (shape.form == Form::Ball && std::ranges::min(shape.half) != std::ranges::max(shape.half))
        return "a ball is as large along every axis";
    if (shape.form != Form::Polygon) return std::nullopt;
    if (N != 2 || shape.corners.size() < 2)
        return "a polygon is flat, and has at least two corners";
    const auto fits = [&](Point corner) {
        const double slack = 10 * roundingAt(shape.centre, shape.half[0] + shape.half[1]);
        return std::abs(corner.x) <= shape.half[0] + slack &&
               std::abs(corner.y) <= shape.half[1] + slack;
    };
    if (std::ranges::all_of(shape.corners, fits)) return std::nullopt;
    return "a polygon's corner is not within its size";
}

template <int N>
IndexState<N>::IndexState(const IndexSettings& settings) {
    for (Group& each : groups_)
        each = {makeStructure<N>(settings), {}, Structure<N>::Change::Membership};
    followsEdits_ = groups_[0].structure->followsEdits();
}

template <int N>
Result<BodyId> IndexState<N>::insert(const Body<N>& body) {
    const Shape<N>& shape = body.shape;
    if (auto cause = shapeFault(shape)) return Error{*cause};
    if (free_.empty()) {
        free_.push_back(static_cast<BodyId>(records_.size()));
        records_.emplace_back();
    }
    const BodyId id = free_.back();
    free_.pop_back();
    Record& own = records_[indexOf(id)];
    WAYSMITH_ASSERT(!own.isAlive);
    own = {shape.centre,
           shape.half,
           body.layers,
           body.meets,
           0,
           shape.form,
           body.isFixed ? Part::Fixed : Part::Moving,
           true};
    if (shape.form == Form::Polygon) outlines_[id] = {.corners = shape.corners};
    Group& home = groupOf(own);
    own.slot = static_cast<std::uint32_t>(home.entries.size());
    home.entries.push_back({Bounds<N>::around(own.centre, own.half), id});
    home.layers |= static_cast<std::uint32_t>(body.layers);
    home.meets |= static_cast<std::uint32_t>(body.meets);
    home.commonLayers &= static_cast<std::uint32_t>(body.layers);
    home.commonMeets &= static_cast<std::uint32_t>(body.meets);
    home.areBalls = home.areBalls && shape.form == Form::Ball;
    home.pending = Structure<N>::Change::Membership;
    home.structure->place(home.entries.back(), observer);
    return id;
}

template <int N>
bool IndexState<N>::moveAll(std::span<const BodyId> bodies, std::span<const Vector<N>> centres) {
    if (bodies.size() != centres.size()) return false;
    // In locals, or each store would make the compiler load them again.
    const std::span<Record> records = records_;
    const bool followsEdits = followsEdits_;
    Part part = Part::Moving;
    Group* home = nullptr;
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const Vector<N> centre = centres[index];
        const std::size_t body = indexOf(bodies[index]);
        if (body >= records.size() || !records[body].isAlive || !isTame(centre)) return false;
        Record& own = records[body];
        if (home == nullptr || part != own.part) [[unlikely]] {
            part = own.part;
            home = &groupOf(own);
            if (!home->pending) home->pending = Structure<N>::Change::Moves;
        }
        own.centre = centre;
        Entry<N>& entry = home->entries[own.slot];
        WAYSMITH_ASSERT(entry.body == bodies[index]);
        entry.box = Bounds<N>::around(centre, own.half);
        if (followsEdits) home->structure->place(entry, observer);
    }
    return true;
}

template <int N>
bool IndexState<N>::remove(BodyId body) {
    if (!holds(body)) return false;
    Record& own = records_[indexOf(body)];
    Group& home = groupOf(own);
    WAYSMITH_ASSERT(home.entries[own.slot].body == body);
    home.entries[own.slot] = home.entries.back();
    records_[indexOf(home.entries.back().body)].slot = own.slot;
    home.entries.pop_back();
    home.pending = Structure<N>::Change::Membership;
    home.structure->erase(body);
    own.isAlive = false;
    outlines_.erase(body);
    free_.push_back(body);
    return true;
}

template <int N>
void IndexState<N>::update(Part part) {
    std::atomic<bool>& isStale = isStale_[static_cast<std::size_t>(part)];
    if (!isStale.load(std::memory_order_acquire)) return;
    const std::scoped_lock lock(updating_);
    Group& own = groups_[static_cast<std::size_t>(part)];
    if (const auto change = std::exchange(own.pending, {})) {
        own.structure->rebuild(own.entries, *change, observer);
        if (own.areBalls) own.structure->noteOnlyBalls();
    }
    isStale.store(false, std::memory_order_release);
}

template <int N>
std::size_t IndexState<N>::bytes() const {
    std::size_t total = bytesOf(records_) + bytesOf(free_);
    for (const auto& [body, outline] : outlines_)
        total += sizeof outline + bytesOf(outline.corners);
    for (const Group& each : groups_)
        total += bytesOf(each.entries) + each.structure->bytes();
    return total;
}

template std::optional<std::string> shapeFault(const Shape<2>&);
template std::optional<std::string> shapeFault(const Shape<3>&);
template class IndexState<2>;
template class IndexState<3>;

} // namespace waysmith::spatial
