// Keeps one map's tables in step with it, a slice at a time.
//
// A repair works on the map as it was when the repair began, and changes after that wait for the
// next. Its whole state follows from the levels and the work done, and so can be saved.
#pragma once

#include "costs/built_cost_field.hpp"
#include "search/speed_up.hpp"

#include <map>

namespace waysmith {

class TableKeeper {
public:
    /// A map, and the level that it is of.
    struct Source {
        std::shared_ptr<const Level> level{};
        std::shared_ptr<const CostField> field{};
        std::int64_t revision = 0; ///< The world's.
    };

    /// How the map differs from an earlier one.
    struct Drift {
        std::vector<CellRect> changes{};
        bool mayBeCheaper = false;

        void describe(auto& archive) { archive(changes, mayBeCheaper); }
    };

    struct Saved {
        std::shared_ptr<const Level> level{}; ///< Null if there are no tables.
        bool isFromFile = false;
        Drift drift{};
        std::shared_ptr<const Level> target{}; ///< Null unless a repair is under way.
        Drift later{};
        std::size_t spent = 0;
        std::size_t demand = 0;

        [[nodiscard]] bool isWithin(const Grid& grid) const;
        void describe(auto& archive) {
            archive(level, isFromFile, drift, target, later, spent, demand);
        }
    };

    TableKeeper() = default;
    /// A copy has a demand of its own.
    TableKeeper(const TableKeeper& other);
    TableKeeper(TableKeeper&&) noexcept = default;
    TableKeeper& operator=(const TableKeeper&) = delete;
    TableKeeper& operator=(TableKeeper&&) noexcept = default;
    ~TableKeeper() = default;

    /// `tables` are of that source.
    void adopt(const Source& source, PathTables::Pointer tables, bool isFromFile);
    void note(std::span<const CostChange> changes, const Grid& grid);

    [[nodiscard]] bool isCurrent() const {
        return tables_ && !builder_ && state_.drift.changes.empty();
    }
    /// A file's dissection lacks what a repair needs, so the first is a whole build.
    [[nodiscard]] bool isHardToRepair() const { return state_.isFromFile && tables_->dissection; }
    /// Returns the work done, which may pass `expansions` by a step.
    std::size_t advance(const Source& now, std::size_t expansions);
    /// False if the work is given up. What was done is kept.
    bool finish(const Source& now, BakeWork& work);

    /// Gives it the tables, if they hold for the map as it is.
    void lendTo(SpeedUp& speedUp) const;
    [[nodiscard]] const auto& demand() const { return demand_; }
    /// Takes from the demand what one call may spend on repairs.
    std::size_t takeAllowance();

    /// Those of its tables, and of any repair that is under way, by their revisions.
    void addLevelsTo(std::map<std::int64_t, std::shared_ptr<const Level>>& levels) const;
    [[nodiscard]] Saved save() const;
    /// After `adopt` of the saved level's tables, if it has one.
    void resume(const Saved& saved, const Source& target);

private:
    void begin(const Source& now);
    void end();

    PathTables::Pointer tables_;
    std::vector<LinkEdge> links_; ///< Of their map.
    std::vector<LinkEdge> targetLinks_;
    Saved state_;
    std::int64_t revision_ = 0;
    std::int64_t targetRevision_ = 0;
    std::optional<TableBuilder> builder_;
    std::shared_ptr<std::atomic<std::size_t>> demand_ =
        std::make_shared<std::atomic<std::size_t>>(0);
};

} // namespace waysmith
