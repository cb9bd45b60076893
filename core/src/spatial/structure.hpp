// What every kind of index does: sort boxes, and lead a probe to those that it may touch.
#pragma once

#include <waysmith/spatial/observer.hpp>

namespace waysmith::spatial {

inline constexpr double outOfReach = HUGE_VAL;

/// One query on its way through a structure.
template <int N>
class Probe {
public:
    using EventKind = typename QueryEvent<N>::Kind;

    virtual ~Probe() = default;

    /// How far along the query a box starts, or `outOfReach`.
    [[nodiscard]] double reach(const Bounds<N>& box) {
        ++tests;
        if (!bounds.overlaps(box)) return outOfReach;
        return isOnlyBounds ? 0 : fineReach(box);
    }
    bool enters(NodeKey node, const Bounds<N>& box, double distance) {
        const bool isReached = distance <= limit;
        if (observer != nullptr)
            observer->onQuery(
                {isReached ? EventKind::Visited : EventKind::Pruned, part, box, node});
        return isReached;
    }
    bool enters(NodeKey node, const Bounds<N>& box) { return enters(node, box, reach(box)); }
    void offer(const Entry<N>& entry) {
        const EventKind verdict = reach(entry.box) <= limit ? test(entry.body) : EventKind::Missed;
        if (observer != nullptr)
            observer->onQuery({verdict, part, entry.box, NodeKey::None, entry.body});
    }

    Bounds<N> bounds = Bounds<N>::everything();
    double limit = std::numeric_limits<double>::max(); ///< It shrinks as hits are found.
    bool isOnlyBounds = true;
    bool wantsNearestFirst = false;
    std::size_t tests = 0;
    IndexObserver<N>* observer = nullptr;
    Part part = Part::Moving;

private:
    [[nodiscard]] virtual double fineReach(const Bounds<N>& /*box*/) const { return 0; }
    virtual EventKind test(BodyId body) = 0;
};

/// Pairs whose boxes overlap.
struct Candidates {
    std::vector<BodyPair> pairs{};
    std::size_t tests = 0;
    std::size_t exactTests = 0;
};

/// In one call of `pairUp` or `pairBalls`.
inline constexpr std::size_t mostAskers = 256;

using ExactTest = std::function<bool(BodyPair)>;

template <int N>
class Structure {
public:
    using Entries = std::span<const Entry<N>>;
    enum class Change : std::uint8_t { Moves, Membership };

    virtual ~Structure() = default;

    /// After mere moves, the entries are in the same order as before.
    virtual void rebuild(Entries entries, Change change, IndexObserver<N>* observer) = 0;
    /// One that follows each edit is told of them, and is never rebuilt.
    [[nodiscard]] virtual bool followsEdits() const { return false; }
    virtual void place(const Entry<N>& /*entry*/, IndexObserver<N>* /*observer*/) {}
    virtual void erase(BodyId /*body*/) {}

    /// Offers each entry at most once.
    virtual void visit(Probe<N>& probe) const = 0;
    /// Above 0 if it cannot look nearest first. Rays and searches then go in growing stages, of
    /// which this is the first.
    [[nodiscard]] virtual double firstStage() const { return 0; }
    [[nodiscard]] virtual Bounds<N> extent() const = 0;

    /// In its own order, in which neighbours are mostly near each other.
    virtual Entries ordered(std::vector<Entry<N>>& scratch) const = 0;
    /// If the askers are its own, from `ownOffset` in `ordered`, each pair is left to one of its
    /// two.
    virtual void pairUp(Entries askers, std::optional<std::size_t> ownOffset,
                        Candidates& found) const;

    /// Called after a rebuild if its entries are all balls.
    virtual void noteOnlyBalls() {}
    /// The same for askers that are balls too, but it lists only pairs that really overlap, the
    /// lower id first. False if it has no such shortcut.
    virtual bool pairBalls(Entries /*askers*/, std::optional<std::size_t> /*ownOffset*/,
                           const ExactTest& /*overlap*/, Candidates& /*found*/) const {
        return false;
    }

    [[nodiscard]] virtual std::vector<NodeInfo<N>> nodes() const = 0;
    [[nodiscard]] virtual std::size_t bytes() const = 0;
    /// Checks its nodes, and that it holds and finds exactly these entries.
    [[nodiscard]] std::optional<std::string> fault(Entries expected) const;

private:
    [[nodiscard]] virtual std::optional<std::string> ownFault() const { return std::nullopt; }
};

template <int N>
using StructurePtr = std::unique_ptr<Structure<N>>;

template <int N>
StructurePtr<N> makeBruteForce();
template <int N>
StructurePtr<N> makeGrid(const IndexSettings& settings);
template <int N>
StructurePtr<N> makeHash(const IndexSettings& settings);
template <int N>
StructurePtr<N> makeSweep();
template <int N>
StructurePtr<N> makeOrthtree(const IndexSettings& settings);
template <int N>
StructurePtr<N> makeBvh(const IndexSettings& settings);
template <int N>
StructurePtr<N> makeDynamicTree(const IndexSettings& settings);

/// For structures that have no steps of their own: a `Fill` for each node under the root.
template <int N>
void reportFills(const Structure<N>& structure, IndexObserver<N>* observer);

} // namespace waysmith::spatial
