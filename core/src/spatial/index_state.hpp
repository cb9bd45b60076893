// What lies behind a SpatialIndex: its bodies, and a structure each for the moving and the fixed.
#pragma once

#include "spatial/solid.hpp"
#include "spatial/structure.hpp"

#include <atomic>
#include <map>
#include <mutex>

template <int N>
struct waysmith::detail::Inside<waysmith::spatial::SpatialIndex<N>> {
    static spatial::IndexState<N>& state(const spatial::SpatialIndex<N>& index) {
        return *index.state_;
    }
};

namespace waysmith::spatial {

/// Why an index cannot hold or be asked about a shape, if it cannot.
template <int N>
std::optional<std::string> shapeFault(const Shape<N>& shape);

template <int N>
class IndexState {
public:
    struct Record {
        Vector<N> centre{};
        Vector<N> half{};
        LayerMask layers{};
        LayerMask meets{};
        std::uint32_t slot = 0; ///< Among its part's entries.
        Form form = Form::Ball;
        Part part = Part::Moving;
        bool isAlive = false;
    };
    struct Group {
        StructurePtr<N> structure{};
        std::vector<Entry<N>> entries{};
        std::optional<typename Structure<N>::Change> pending{};
        /// Of all that it has held, so they may say too much.
        std::uint32_t layers = 0;
        std::uint32_t meets = 0;
        /// What all that it has held have in common, so they may say too little.
        std::uint32_t commonLayers = ~0U;
        std::uint32_t commonMeets = ~0U;
        bool areBalls = true;
    };

    explicit IndexState(const IndexSettings& settings);

    Result<BodyId> insert(const Body<N>& body);
    bool moveAll(std::span<const BodyId> bodies, std::span<const Vector<N>> centres);
    bool remove(BodyId body);
    void update(Part part);
    void update() {
        update(Part::Moving);
        update(Part::Fixed);
    }

    /// As of the last update.
    [[nodiscard]] const Group& group(Part part) const {
        return groups_[static_cast<std::size_t>(part)];
    }
    [[nodiscard]] const Record& record(BodyId body) const { return records_[indexOf(body)]; }
    [[nodiscard]] Solid<N> solid(BodyId body) const {
        const Record& own = record(body);
        return {own.centre, own.half, own.form,
                own.form == Form::Polygon ? &outlines_.at(body) : nullptr};
    }
    [[nodiscard]] std::size_t bytes() const;

    /// It hears builds and single queries, on whatever thread makes them.
    IndexObserver<N>* observer = nullptr;

private:
    [[nodiscard]] bool holds(BodyId body) const {
        return indexOf(body) < records_.size() && record(body).isAlive;
    }
    /// For an edit.
    Group& groupOf(const Record& own) {
        isStale_[static_cast<std::size_t>(own.part)].store(true, std::memory_order_relaxed);
        return groups_[static_cast<std::size_t>(own.part)];
    }

    std::vector<Record> records_;
    std::vector<BodyId> free_;
    std::map<BodyId, Figure> outlines_;
    std::array<Group, 2> groups_;
    bool followsEdits_;
    std::array<std::atomic<bool>, 2> isStale_{true, true};
    std::mutex updating_;
};

template <int N>
IndexState<N>& stateOf(const SpatialIndex<N>& index) {
    return detail::Inside<SpatialIndex<N>>::state(index);
}

/// The first way in which the index disagrees with itself or with its bodies, if any.
template <int N>
std::optional<Error> validate(const SpatialIndex<N>& index) {
    index.update();
    for (const Part part : {Part::Moving, Part::Fixed}) {
        const auto& group = stateOf(index).group(part);
        if (auto cause = group.structure->fault(group.entries)) return Error{*cause};
    }
    return std::nullopt;
}

template <int N>
void searchPairs(IndexState<N>& state, PairSearch& search, Executor* executor);

} // namespace waysmith::spatial
