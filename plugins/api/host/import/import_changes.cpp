#include "host/import/import_changes.hpp"

#include "host/import/map_words.hpp"

#include <waysmith/tools/authoring/painting.hpp>
#include <waysmith/tools/authoring/reshape.hpp>

#include <QCoreApplication>

#include <set>

namespace waysmith {
namespace {

class ChangeFinder {
    Q_DECLARE_TR_FUNCTIONS(ChangeFinder)

public:
    /// `before` has been given the size of `after`. `old` is the part of its first floor that it
    /// had.
    ChangeFinder(const Level& before, const Level& after, CellRect old)
        : before_(before),
          after_(after),
          old_(old),
          changed_(after.grid.width, after.grid.height, false) {}

    ImportChanges find() && {
        if (const CellRect now = after_.grid.floorBounds(0); now.clippedTo(old_) != now)
            parts_ << tr("the map has grown to %1 × %2").arg(now.width()).arg(now.height());
        compareCells();
        note(barriersOnlyIn(after_, before_), tr("1 thin wall is new"),
             tr("%1 thin walls are new"));
        note(barriersOnlyIn(before_, after_), tr("1 thin wall is gone"),
             tr("%1 thin walls are gone"));
        note(differing(before_.markers, after_.markers, &Marker::name), tr("1 marker differs"),
             tr("%1 markers differ"));
        note(differing(before_.objects, after_.objects, &LevelObject::id), tr("1 object differs"),
             tr("%1 objects differ"));
        if (before_.world.origin != after_.world.origin)
            parts_ << tr("the world origin is now the source's");
        return {cellsWhere(changed_, changed_.bounds(), std::identity()), parts_.join(", ")};
    }

private:
    void note(std::size_t count, const QString& one, const QString& many) {
        if (count > 0) parts_ << counted(count, one, many);
    }

    void compareCells() {
        std::array<std::size_t, 3> counts{};
        for (const std::size_t chunk : after_.cells.chunksUnlike(before_.cells)) {
            forEachCell(after_.cells.chunkBounds(chunk), [&](Cell cell) {
                const bool isNewAndOff = after_.cells.at(cell) == TerrainId::Outside &&
                                         !old_.contains(after_.grid.onFloor(cell, 0));
                if (before_.cells.at(cell) == after_.cells.at(cell) || isNewAndOff) return;
                changed_.set(cell, true);
                const bool blocked = before_.passage(before_.cells.at(cell), {}).blocked;
                const bool blocks = after_.passage(after_.cells.at(cell), {}).blocked;
                ++counts.at(blocked == blocks ? 2 : static_cast<std::size_t>(blocked));
            });
        }
        note(counts[0], tr("1 cell now blocks"), tr("%1 cells now block"));
        note(counts[1], tr("1 cell is now open"), tr("%1 cells are now open"));
        note(counts[2], tr("1 cell has another terrain"), tr("%1 cells have another terrain"));
    }

    std::size_t barriersOnlyIn(const Level& level, const Level& other) {
        const auto keyOf = [](const Barrier& barrier) {
            return std::tuple(barrier.from.x, barrier.from.y, barrier.to.x, barrier.to.y,
                              barrier.kind);
        };
        std::set<decltype(keyOf(Barrier()))> others;
        std::ranges::transform(other.barriers, std::inserter(others, others.end()), keyOf);
        std::size_t count = 0;
        for (const Barrier& barrier : level.barriers) {
            if (others.contains(keyOf(barrier))) continue;
            ++count;
            changed_.set(barrier.from, true);
            changed_.set(barrier.to, true);
        }
        return count;
    }

    template <class Entry, class Key>
    static std::size_t differing(const std::vector<Entry>& before, const std::vector<Entry>& after,
                                 Key Entry::*key) {
        std::map<Key, const Entry*> old;
        for (const Entry& entry : before)
            old[entry.*key] = &entry;
        std::size_t count = 0;
        for (const Entry& entry : after) {
            const auto node = old.extract(entry.*key);
            count += node && *node.mapped() == entry ? 0 : 1;
        }
        return count + old.size();
    }

    const Level& before_;
    const Level& after_;
    CellRect old_;
    Layer<bool> changed_;
    QStringList parts_;
};

} // namespace

ImportChanges changesOfImport(const Level& before, const Level& after) {
    const auto fitted = reshaped(
        before, after.grid.floorBounds(0).shiftedBy(after.import.origin - before.import.origin));
    if (!fitted || fitted->grid.bounds() != after.grid.bounds()) return {};
    return ChangeFinder(
               *fitted, after,
               before.grid.floorBounds(0).shiftedBy(before.import.origin - after.import.origin))
        .find();
}

} // namespace waysmith
