#include "document/edit_name.hpp"

#include <waysmith/grid/names.hpp>
#include <waysmith/grid/tiles.hpp>
#include <waysmith/level/object_kinds.hpp>

#include <QLocale>

namespace waysmith::editor {
namespace {

QString groupedCount(std::size_t count) {
    return QLocale().toString(static_cast<qulonglong>(count));
}

/// The cells in which two versions of a layer differ.
template <class Value>
struct LayerDifference {
    LayerDifference(const Layer<Value>& before, const Layer<Value>& after) {
        for (const std::size_t chunk : before.chunksUnlike(after)) {
            const CellRect area = before.chunkBounds(chunk);
            for (int y = 0; y < area.height(); ++y) {
                const auto row = static_cast<std::size_t>(y) * chunkSide;
                addRow(&before.chunk(chunk)[row], &after.chunk(chunk)[row], area.width());
            }
        }
    }

    void addRow(const Value* before, const Value* after, int length) {
        for (int x = 0; x < length; ++x) {
            if (before[x] == after[x]) continue;
            if (count++ == 0) {
                old = before[x];
                fresh = after[x];
            }
            wereAlike = wereAlike && old == before[x];
            areAlike = areAlike && fresh == after[x];
        }
    }

    std::size_t count = 0;
    Value old{};   ///< Of the first.
    Value fresh{}; ///< Of the first.
    bool wereAlike = true;
    bool areAlike = true;
};

/// Empty for one with no name or place to tell it by.
template <class Entry>
QString entryText(const Entry& entry, const Grid& grid) {
    const auto place = [&](Cell cell) { return QString::fromStdString(nameOf(cell, grid)); };
    if constexpr (std::is_same_v<Entry, LevelObject>) {
        return QString::fromStdString(labelOf(entry));
    } else if constexpr (requires { entry.name; }) {
        return QString::fromStdString(entry.name);
    } else if constexpr (requires { Cell{entry.from}.x + entry.to.x; }) {
        return EditName::tr("%1 to %2").arg(place(entry.from), place(entry.to));
    } else {
        return {};
    }
}

/// Its name, and the new value of the number that changed, if one did.
QString changedProfile(const Profile& before, const Profile& after) {
    const auto numbersOf = [](const Profile& profile) {
        return std::array<std::optional<double>, 5>{profile.radius, profile.size, profile.maxClimb,
                                                    profile.maxDrop, profile.climbCost};
    };
    const auto old = numbersOf(before);
    const auto fresh = numbersOf(after);
    const auto index =
        static_cast<std::size_t>(std::ranges::mismatch(old, fresh).in1 - old.begin());
    QString name = QString::fromStdString(after.name);
    if (index == fresh.size()) return name;
    const std::optional<double> value = fresh.at(index);
    return EditName::tr("%1, now %2")
        .arg(name, value ? QLocale().toString(*value) : EditName::tr("no limit"));
}

/// The one entry that was added, removed or changed, or else how many were.
template <class Entry>
QString changedEntries(const std::vector<Entry>& before, const std::vector<Entry>& after,
                       const Grid& grid) {
    const bool isRemoval = after.size() < before.size();
    const std::vector<Entry>& longer = isRemoval ? before : after;
    const std::vector<Entry>& shorter = isRemoval ? after : before;
    const auto first = std::ranges::mismatch(longer, shorter).in1;
    if (first == longer.end()) return {};
    std::size_t count = longer.size() - shorter.size();
    for (std::size_t index = 0; shorter.size() == longer.size() && index < longer.size(); ++index)
        count += longer[index] == shorter[index] ? 0 : 1;
    if constexpr (std::is_same_v<Entry, Profile>) {
        if (count == 1 && before.size() == after.size())
            return changedProfile(before[first - after.begin()], *first);
    }
    if (count == 1) return entryText(*first, grid);
    if constexpr (std::is_same_v<Entry, Barrier>)
        return EditName::tr("%1 edges").arg(groupedCount(count));
    if constexpr (std::is_same_v<Entry, LevelObject>)
        return EditName::tr("%1 objects").arg(groupedCount(count));
    return {};
}

/// Of the first of the level's lists that has something to say.
QString changedList(const Level& before, const Level& after, const LevelChange& change) {
    QString words;
    forEachMember([&]<class Part>(const Member<Part>& member) {
        if constexpr (requires(Part list) {
                          list.emplace_back();
                          list.capacity();
                      }) {
            if (words.isEmpty() && change.touches(member.part))
                words = changedEntries(before.*member.part, after.*member.part, after.grid);
        }
    });
    return words;
}

QString changedShape(const Level& before, const Level& after) {
    const Grid floor = after.grid.oneFloor();
    if (before.grid.floors.count != after.grid.floors.count)
        return after.grid.hasFloors() ? EditName::tr("now %1 floors").arg(after.grid.floors.count)
                                      : EditName::tr("now 1 floor");
    return EditName::tr("now %1 × %2").arg(floor.width).arg(floor.height);
}

} // namespace

QString EditName::cells(std::size_t count) {
    return count == 1 ? tr("1 cell") : tr("%1 cells").arg(groupedCount(count));
}

QString EditName::changedCells(const Level& before, const Level& after) const {
    if (const LayerDifference ground(before.cells, after.cells); ground.count > 0) {
        const bool isErased = form_ == Form::Erasing;
        if (!(isErased ? ground.wereAlike : ground.areAlike)) return cells(ground.count);
        const TerrainId terrain = isErased ? ground.old : ground.fresh;
        if (terrain == TerrainId::Outside) return tr("%1 off the map").arg(cells(ground.count));
        const Terrain& own =
            (isErased ? before : after).terrains.at(static_cast<std::size_t>(terrain));
        return (form_ == Form::Heading ? tr("%1 to %2") : tr("%1 of %2"))
            .arg(cells(ground.count), QString::fromStdString(own.name));
    }
    if (const LayerDifference raised(before.heights, after.heights); raised.count > 0)
        return raised.areAlike
                   ? tr("%1 to height %2").arg(cells(raised.count)).arg(int{raised.fresh})
                   : cells(raised.count);
    const LayerDifference dearer(before.penalties, after.penalties);
    return dearer.count > 0 ? cells(dearer.count) : QString();
}

QString EditName::inFull(const Level& before, const Level& after, const LevelChange& change) const {
    if (form_ == Form::Whole) return brief();
    QString words;
    if (change.isReshaped()) {
        words = changedShape(before, after);
    } else if (after.terrains.size() >= before.terrains.size()) {
        // Removing a terrain renumbers the cells of the others.
        words = changedCells(before, after);
    }
    if (words.isEmpty()) words = changedList(before, after, change);
    if (words.isEmpty() || text_.endsWith(' ' + words)) return brief();
    QString pattern = text_.contains(':') ? tr("%1 (%2)") : tr("%1: %2");
    if (form_ != Form::Heading) pattern = tr("%1 %2");
    return pattern.arg(text_, words).simplified();
}

} // namespace waysmith::editor
