#include "tables/table_builder.hpp"

#include <atomic>
#include <bit>
#include <numeric>

namespace waysmith {
namespace {

template <class Work>
bool isFinished(const Work& work) {
    const auto* crossings = std::get_if<PatchCrossings>(&work);
    const auto* elimination = std::get_if<Elimination>(&work);
    return crossings != nullptr ? crossings->isDone()
                                : elimination == nullptr || elimination->isDone();
}

template <class Work>
std::size_t stepOf(Work& work) {
    auto* crossings = std::get_if<PatchCrossings>(&work);
    return crossings != nullptr ? crossings->step() : std::get<Elimination>(work).step();
}

/// Whether all that its tables are made from is as it was.
bool isUnchanged(const Dissection& node, const Dissection& old) {
    const auto isAlike = [&](std::size_t half) {
        return node.halves[half]->crossings == old.halves[half]->crossings &&
               node.piece->halves[half]->rim == old.piece->halves[half]->rim;
    };
    return !old.isLeaf() && isAlike(0) && isAlike(1) && node.piece->cut == old.piece->cut &&
           node.piece->rim == old.piece->rim && node.piece->parted == old.piece->parted;
}

} // namespace

void addEndsOfUnlikeLinks(std::span<const LinkEdge> before, const CostField& field,
                          std::vector<CellRect>& changes) {
    const std::span<const LinkEdge> links = field.links().all();
    std::vector<LinkEdge> unlike;
    std::set_symmetric_difference(before.begin(), before.end(), links.begin(), links.end(),
                                  std::back_inserter(unlike));
    const CostView map = field.view();
    for (const LinkEdge& link : unlike)
        changes.insert(changes.end(),
                       {CellRect::of(map.cellOf(link.from)), CellRect::of(map.cellOf(link.to))});
}

TableBuilder::TableBuilder(std::shared_ptr<const CostField> field, const TableLimits& limits,
                           PathTables::Pointer old, std::vector<CellRect> changes)
    : field_(std::move(field)),
      limits_(limits),
      old_(std::move(old)),
      changes_(std::move(changes)) {}

bool TableBuilder::fits(int grain) const {
    const auto [tables, crossings] = made_.pieces->sizes[grain];
    return tables * sizeof(Length) <=
               std::max(limits_.bytesPerCell * field_->grid().cellCount(), limits_.leastBytes) &&
           (tables + crossings) * sizeof(Length) <= limits_.bytes;
}

void TableBuilder::plan() {
    if (!made_.pieces) {
        const Piece::Pointer old = old_ ? old_->pieces : nullptr;
        grain_ = old ? old->grain
                     : std::min(static_cast<int>(std::bit_width(field_->grid().cellCount())) + 1,
                                Piece::coarsestGrain);
        grain_ = std::max(grain_, Piece::finestGrain);
        made_.pieces = cutUp(*field_, grain_, old, changes_);
        return;
    }
    const auto& rows = made_.pieces->floorInRow;
    const bool gains = std::reduce(rows.begin(), rows.end(), std::size_t{0}) >= limits_.leastFloor;
    if (gains && grain_ > Piece::finestGrain && fits(grain_)) {
        made_.pieces = cutUp(*field_, --grain_, made_.pieces, {});
        return;
    }
    isPlanned_ = true;
    if (!gains) return;
    int grain = grain_;
    while (grain <= limits_.coarsestGrain && !fits(grain))
        ++grain;
    if (grain > limits_.coarsestGrain) {
        planTiles();
        return;
    }
    made_.grain = grain;
    const bool canRepair = old_ && old_->grain == grain && old_->dissection->crossings;
    made_.dissection = planPiece(made_.pieces, canRepair ? old_->dissection : nullptr, changes_);
}

Dissection::Pointer TableBuilder::planPiece(const Piece::Pointer& piece,
                                            const Dissection::Pointer& old,
                                            std::span<const CellRect> allChanges) {
    const bool isKnown = old && old->piece->area == piece->area;
    const std::vector<CellRect> changes =
        changesNear(piece->area, isKnown ? allChanges : allChanges.first(0));
    if (isKnown && changes.empty() && old->piece->lifted == piece->lifted) return old;
    Task task{Dissection::of(piece), isKnown ? old.get() : nullptr};
    for (std::size_t half = 0; half < 2 && !piece->isLeafAt(made_.grain); ++half) {
        task.node.halves[half] =
            planPiece(piece->halves[half], isKnown ? old->halves[half] : nullptr, changes);
        if (task.node.halves[half]) continue;
        task.halves[half] = tasks_.size() - 1;
        task.height = std::max(task.height, tasks_.back().height + 1);
    }
    tasks_.push_back(std::move(task));
    return nullptr;
}

void TableBuilder::planTiles() {
    const CostView map = field_->view();
    if (map.grid.cellCount() * TableLimits::tileBytesPerCell > limits_.bytes) return;
    const TileGrid& grid = made_.tileGrid = TileGrid(map.grid);
    if (old_) made_.tiles = old_->tiles;
    made_.tiles.resize(grid.count());
    for (const CellRect change : changes_)
        grid.forEachTouching(change, [&](std::size_t tile) { made_.tiles[tile] = nullptr; });
    const auto links = grid.shareOut(*field_);
    for (std::size_t tile = 0; tile < grid.count(); ++tile) {
        if (made_.tiles[tile]) continue;
        tasks_.push_back({.tile = tile, .patch = grid.patchOf(map, tile, links[tile])});
        if (tasks_.back().patch.rim.size() <= TileTable::mostGates) continue;
        tasks_.clear();
        made_.tiles.clear();
        return;
    }
}

TableBuilder::Work TableBuilder::begin(Task& task) {
    Dissection& node = task.node;
    if (!node.piece) return PatchCrossings(*field_, task.patch);
    if (node.piece->isLeafAt(made_.grain)) return PatchCrossings(*field_, *node.piece);
    for (std::size_t half = 0; half < node.halves.size(); ++half) {
        if (!node.halves[half]) node.halves[half] = tasks_[task.halves[half]].made;
    }
    if (task.old == nullptr || !isUnchanged(node, *task.old)) return Elimination(*field_, node);
    node.tables = task.old->tables;
    node.crossings = task.old->crossings;
    return {};
}

void TableBuilder::end(Task& task, Work& work) {
    task.isDone = true;
    Dissection& node = task.node;
    if (!node.piece) {
        const auto words = std::make_shared<const std::vector<Length>>(
            TileTable::pack(task.patch.rim.size(), std::get<PatchCrossings>(work).take()));
        std::span<const Length> rest = *words;
        made_.tiles[task.tile] =
            TileTable::open(field_->view(), std::move(task.patch), rest, words);
        return;
    }
    if (auto* crossings = std::get_if<PatchCrossings>(&work)) {
        node.crossings = std::make_shared<std::vector<Length>>(crossings->take());
        node.cheapest = cheapestIn(field_->view(), node.piece->area);
    } else if (auto* elimination = std::get_if<Elimination>(&work)) {
        node = elimination->take();
    }
    // The very same crossings tell the piece above that nothing has changed.
    if (task.old != nullptr && node.crossings != task.old->crossings &&
        *node.crossings == *task.old->crossings)
        node.crossings = task.old->crossings;
    task.made = std::make_shared<Dissection>(std::move(node));
}

std::size_t TableBuilder::advance(std::size_t expansions) {
    std::size_t spent = 0;
    while (spent < expansions && !isDone()) {
        if (!isPlanned_) {
            // How far old pieces were cut depends on their past, which must not show.
            spent += old_ ? 0 : field_->grid().cellCount() / 64;
            plan();
        } else if (tasks_[next_].isDone) {
            ++next_;
        } else if (!work_) {
            work_ = begin(tasks_[next_]);
            spent += 32;
        } else if (!isFinished(*work_)) {
            spent += stepOf(*work_);
        } else {
            end(tasks_[next_++], *work_);
            work_.reset();
        }
    }
    return spent;
}

bool TableBuilder::finish(BakeWork& work) {
    while (!isPlanned_ || work_) {
        if (!work.reach(0)) return false;
        advance(1);
    }
    std::vector<std::vector<Task*>> waves;
    for (Task& task : std::span(tasks_).subspan(next_)) {
        waves.resize(std::max<std::size_t>(waves.size(), task.height + 1));
        if (!task.isDone) waves[task.height].push_back(&task);
    }
    std::atomic<std::size_t> begun = 0;
    for (const std::vector<Task*>& wave : waves) {
        work.run(wave.size(), [&](std::size_t index) {
            if (!work.reach(static_cast<double>(begun++) / static_cast<double>(tasks_.size())))
                return;
            Work own = begin(*wave[index]);
            while (!isFinished(own))
                stepOf(own);
            end(*wave[index], own);
        });
        if (!work.reach(0)) return false;
    }
    next_ = tasks_.size();
    return true;
}

PathTables::Pointer TableBuilder::result() const {
    WAYSMITH_ASSERT(isDone());
    const auto tables = std::make_shared<PathTables>(made_);
    if (made_.grain != 0 && !tasks_.empty()) tables->dissection = tasks_.back().made;
    return tables;
}

} // namespace waysmith
