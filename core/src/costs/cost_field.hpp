// What lies behind a CostMap: flat arrays in row order, owned by a build or by a baked file.
#pragma once

#include "costs/derived_data.hpp"
#include "costs/link_groups.hpp"
#include "costs/step_rules.hpp"

#include <waysmith/base/assert.hpp>
#include <waysmith/grid/compass.hpp>
#include <waysmith/level/cost_map.hpp>
#include <waysmith/level/joins.hpp>

#include <bitset>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

namespace waysmith {

/// `y * width + x`.
using CellIndex = std::uint32_t;

/// 10 + penalty for a cell that can be entered, so plain ground is 10. Otherwise, why it cannot be.
using Factor = std::int16_t;
inline constexpr Factor plainFactor = 10;
inline constexpr Factor maxFactor = 10'010;
inline constexpr Factor blockedFactor = 0;
inline constexpr Factor outsideFactor = -1;
inline constexpr Factor narrowFactor = -2; ///< Too near an obstacle for the profile's radius.
inline constexpr Factor barredFactor = -3; ///< Its terrain is blocked by the profile alone.

/// Whether a body must keep its radius from a cell of this factor.
constexpr bool isSolid(Factor factor) {
    return factor <= 0 && factor != narrowFactor;
}

/// The lowest and highest factors of the passable cells seen so far.
struct FactorRange {
    Factor cheapest = maxFactor;
    Factor dearest = 0;

    void include(std::span<const Factor> factors);
    void include(FactorRange other);
    [[nodiscard]] bool isUniform() const { return dearest <= cheapest; }
};

/// One bit for each direction in which a cell can be left, in the order of grid/compass.hpp.
using MoveMask = std::uint8_t;

/// One direction of a link or a join whose ends are both passable.
struct LinkEdge {
    CellIndex from = 0;
    CellIndex to = 0;
    double cost = 0;
    bool isStep = false; ///< A join costs what a step into its end does, in any situation.
    std::optional<std::uint8_t> joinEdge{}; ///< That a join is walked across.

    friend bool operator==(const LinkEdge&, const LinkEdge&) = default;
    // libc++ 16 cannot default `<=>`, as its optionals have none.
    friend bool operator<(const LinkEdge& a, const LinkEdge& b) {
        const auto keyOf = [](const LinkEdge& link) {
            return std::tuple(link.from, link.to, link.cost, link.isStep,
                              link.joinEdge ? int{*link.joinEdge} : -1);
        };
        return keyOf(a) < keyOf(b);
    }
};

class LinkTable {
public:
    LinkTable() = default;
    explicit LinkTable(std::vector<LinkEdge> links);

    /// The same links with their ends swapped.
    [[nodiscard]] const LinkEdge* joinFrom(CellIndex cell, Direction edge) const;
    [[nodiscard]] LinkTable reversed() const;
    /// Sorted by start, end and cost.
    [[nodiscard]] std::span<const LinkEdge> all() const { return links_; }
    [[nodiscard]] std::span<const LinkEdge> from(CellIndex cell) const {
        return mayStartAt_[cell % filterBits] ? search(cell) : std::span<const LinkEdge>();
    }

private:
    static constexpr std::size_t filterBits = 8192;

    [[nodiscard]] std::span<const LinkEdge> search(CellIndex cell) const;

    std::vector<LinkEdge> links_;
    std::bitset<filterBits> mayStartAt_;
};

/// The edges through which a cell cannot be left, because of thin walls and ledges.
struct ShutEdges {
    CellIndex cell = 0;
    MoveMask directions = 0;

    friend auto operator<=>(const ShutEdges&, const ShutEdges&) = default;
};

class SituationField;

struct CostView {
    Grid grid{};
    std::span<const Factor> factors{};
    std::span<const MoveMask> moves{};
    std::span<const ShutEdges> shutEdges{}; ///< Sorted, one for each cell that has any.
    double radius = 0;                      ///< That the cells were chosen to fit.
    int size = 1; ///< Above 1, the arrays are of the places at which a unit's top left cell is.
    std::span<const Factor> cellFactors{};     ///< Of single cells. Empty unless it has a size.
    const StepRules* rules = nullptr;          ///< Null if heights and doors do not matter.
    const SituationField* situation = nullptr; ///< What holds for one question alone, if anything.
    const LinkTable* joins = nullptr;          ///< Among the links. Null if the level has none.

    /// The join that can be walked across an edge of a cell within the grid, or null.
    [[nodiscard]] const LinkEdge* joinAt(Cell cell, Direction edge) const {
        return joins != nullptr ? joins->joinFrom(indexOf(cell), edge) : nullptr;
    }
    /// Whether some steps are refused or dearer than the arrays say.
    [[nodiscard]] bool hasSurcharges() const {
        return situation != nullptr || (rules != nullptr && rules->hasTolls());
    }
    /// False proves that each move has its way back.
    [[nodiscard]] bool mayHaveOneWayMoves() const {
        return !shutEdges.empty() || (rules != nullptr && rules->limitsSteps());
    }

    [[nodiscard]] CellIndex indexOf(Cell cell) const {
        WAYSMITH_ASSERT(grid.contains(cell) || grid.contains(cell - Cell{1, 0})); // A row's end.
        return static_cast<CellIndex>(cell.y * grid.width + cell.x);
    }
    [[nodiscard]] Cell cellOf(CellIndex index) const {
        WAYSMITH_ASSERT(index < grid.cellCount());
        return {static_cast<int>(index) % grid.width, static_cast<int>(index) / grid.width};
    }
    [[nodiscard]] Factor factorAt(Cell cell) const {
        return grid.contains(cell) ? factors[indexOf(cell)] : outsideFactor;
    }
    /// The cell lies within the grid.
    [[nodiscard]] bool allows(Cell cell, Direction direction) const {
        return (moves[indexOf(cell)] >> direction & 1U) != 0;
    }
    [[nodiscard]] bool isShut(Cell cell, Direction direction) const;
    /// Whether a body in a cell that is too narrow for it may leave across an edge, to `beyond`.
    [[nodiscard]] bool letsOut(Cell cell, Direction edge, Cell beyond) const {
        return !isSolid(factorAt(beyond)) && !isShut(cell, edge);
    }
};

class CostField {
public:
    virtual ~CostField() = default;

    [[nodiscard]] virtual CostView view() const = 0;
    [[nodiscard]] virtual const Grid& grid() const = 0;
    /// Only for passable cells.
    [[nodiscard]] virtual RegionId regionAt(Cell cell) const = 0;

    [[nodiscard]] const LinkTable& links() const { return links_->forwards; }
    [[nodiscard]] const LinkTable& reversedLinks() const { return links_->reversed; }
    /// All that the level has, even those that are blocked.
    [[nodiscard]] const JoinTable& joins() const { return *joins_; }
    [[nodiscard]] std::span<const LinkGroup> linkGroups() const { return links_->groups; }
    /// True proves that each cell of a region can reach each other.
    [[nodiscard]] bool regionsTellAll() const;
    /// The cheapest scales the heuristic.
    [[nodiscard]] FactorRange factorRange() const { return factorRange_; }

    /// Made on first use, and repaired with the field from then on. Safe on any thread.
    template <class Data>
    [[nodiscard]] const Data& derived() const {
        return derived_.get<Data>(*this);
    }

protected:
    void setLinks(LinkTable links, const Grid& grid);
    void setFactorRange(FactorRange range) { factorRange_ = range; }
    void shareLinksOf(const CostField& other) {
        links_ = other.links_;
        joins_ = other.joins_;
    }
    void setJoins(JoinTable joins) { joins_ = std::make_shared<JoinTable>(std::move(joins)); }
    void repairDerived(std::span<const CellRect> areas) { derived_.repair(*this, areas); }

private:
    struct Links {
        LinkTable forwards;
        LinkTable reversed;
        std::vector<LinkGroup> groups;
    };

    std::shared_ptr<const Links> links_ = std::make_shared<Links>();
    std::shared_ptr<const JoinTable> joins_ = std::make_shared<JoinTable>();
    FactorRange factorRange_;
    mutable DerivedCache derived_;
};

template <>
struct detail::Inside<CostMap> {
    static CostMap make(std::shared_ptr<const CostField> field,
                        std::shared_ptr<const SpeedUp> speedUp,
                        std::shared_ptr<const MapOrigin> origin = {}) {
        return {std::move(field), std::move(speedUp), std::move(origin)};
    }
    static const std::shared_ptr<const MapOrigin>& origin(const CostMap& map) {
        return map.origin_;
    }
    static const std::shared_ptr<const CostField>& field(const CostMap& map) { return map.field_; }
    static const std::shared_ptr<const SpeedUp>& speedUp(const CostMap& map) {
        return map.speedUp_;
    }
};

inline CostMap costMapOver(std::shared_ptr<const CostField> field) {
    return detail::Inside<CostMap>::make(std::move(field), nullptr);
}
inline const CostField& fieldOf(const CostMap& map) {
    return *detail::Inside<CostMap>::field(map);
}
/// Null if it has none.
inline const SpeedUp* speedUpOf(const CostMap& map) {
    return detail::Inside<CostMap>::speedUp(map).get();
}
/// The same costs with another speed-up, or with none.
inline CostMap withSpeedUp(const CostMap& map, std::shared_ptr<const SpeedUp> speedUp) {
    return detail::Inside<CostMap>::make(detail::Inside<CostMap>::field(map), std::move(speedUp));
}

} // namespace waysmith
