#include "world/table_keeper.hpp"

#include <waysmith/grid/tiles.hpp>

namespace waysmith {

bool TableKeeper::Saved::isWithin(const Grid& grid) const {
    const auto fits = [&](CellRect cells) {
        return !cells.empty() && cells.clippedTo(grid.bounds()) == cells;
    };
    return (level || !isFromFile) && std::ranges::all_of(drift.changes, fits) &&
           std::ranges::all_of(later.changes, fits);
}

TableKeeper::TableKeeper(const TableKeeper& other)
    : tables_(other.tables_),
      links_(other.links_),
      targetLinks_(other.targetLinks_),
      state_(other.state_),
      revision_(other.revision_),
      targetRevision_(other.targetRevision_),
      builder_(other.builder_) {
    *demand_ = other.demand_->load();
}

void TableKeeper::adopt(const Source& source, PathTables::Pointer tables, bool isFromFile) {
    tables_ = std::move(tables);
    links_.assign(source.field->links().all().begin(), source.field->links().all().end());
    state_ = {source.level, isFromFile};
    revision_ = source.revision;
    builder_.reset();
}

void TableKeeper::note(std::span<const CostChange> changes, const Grid& grid) {
    if (!tables_ && !builder_) return;
    Drift& drift = builder_ ? state_.later : state_.drift;
    for (const CostChange& change : changes) {
        const CellRect cells = change.cells.clippedTo(grid.bounds());
        if (!cells.empty()) drift.changes.push_back(cells);
        drift.mayBeCheaper = drift.mayBeCheaper || change.mayBeCheaper;
    }
    const Tiling<chunkSide> chunks(grid.bounds());
    if (drift.changes.size() > 512 + 2 * chunks.count())
        drift.changes = chunks.piecesOf(drift.changes);
}

void TableKeeper::begin(const Source& now) {
    const std::span<const LinkEdge> links = now.field->links().all();
    targetLinks_.assign(links.begin(), links.end());
    std::vector<CellRect> changes = state_.drift.changes;
    addEndsOfUnlikeLinks(links_, *now.field, changes);
    builder_.emplace(now.field, tableLimitsOf(*now.level), tables_, std::move(changes));
    state_.target = now.level;
    targetRevision_ = now.revision;
}

void TableKeeper::end() {
    tables_ = builder_->result();
    builder_.reset();
    links_ = std::exchange(targetLinks_, {});
    revision_ = targetRevision_;
    state_ = {std::move(state_.target), false, std::move(state_.later)};
}

std::size_t TableKeeper::advance(const Source& now, std::size_t expansions) {
    std::size_t spent = 0;
    while (spent < expansions && (!isCurrent() || isHardToRepair())) {
        if (!builder_) begin(now);
        const std::size_t more = builder_->advance(expansions - spent);
        spent += more;
        state_.spent += more;
        if (builder_->isDone()) end();
    }
    return spent;
}

bool TableKeeper::finish(const Source& now, BakeWork& work) {
    while (!isCurrent()) {
        if (!builder_) begin(now);
        if (!builder_->finish(work)) return false;
        end();
    }
    return true;
}

void TableKeeper::lendTo(SpeedUp& speedUp) const {
    if (!tables_ || tables_->isEmpty() || state_.drift.mayBeCheaper || state_.later.mayBeCheaper)
        return;
    speedUp.tables = tables_;
    speedUp.tablesLevel = state_.level;
    speedUp.tablesRevision = revision_;
}

std::size_t TableKeeper::takeAllowance() {
    // About 10 ms, which is enough for most repairs. It is also all that is saved up for the next.
    constexpr std::size_t usual = 1U << 18U;
    const std::size_t demand = demand_->exchange(0);
    if (isCurrent()) {
        *demand_ += std::min(demand, usual);
        return 0;
    }
    const std::size_t allowance = std::min(demand, usual + demand / 8);
    *demand_ += demand - allowance;
    return allowance;
}

void TableKeeper::addLevelsTo(std::map<std::int64_t, std::shared_ptr<const Level>>& levels) const {
    if (state_.level) levels[revision_] = state_.level;
    if (state_.target) levels[targetRevision_] = state_.target;
}

TableKeeper::Saved TableKeeper::save() const {
    Saved saved = state_;
    saved.demand = *demand_;
    return saved;
}

void TableKeeper::resume(const Saved& saved, const Source& target) {
    state_.drift = saved.drift;
    *demand_ = saved.demand;
    if (!saved.target) return;
    begin(target);
    state_.later = saved.later;
    state_.spent = builder_->advance(saved.spent);
}

} // namespace waysmith
