#include "importing/rule_text.hpp"

#include "inspect/plain_label.hpp"

#include <waysmith/base/text.hpp>

namespace waysmith::editor {
namespace {

struct RuleWords {
    Q_DECLARE_TR_FUNCTIONS(RuleWords)
};

QString quotedName(const std::string& name) {
    return QString::fromStdString(inQuotes(name));
}

QString subjectOf(const ImportRule& rule) {
    switch (rule.match) {
    case ImportRule::Match::Empty: return RuleWords::tr("anywhere else");
    case ImportRule::Match::Layer: return RuleWords::tr("the layer %1").arg(quotedName(rule.name));
    case ImportRule::Match::Collision: return RuleWords::tr("collision shapes");
    case ImportRule::Match::Property:
        return RuleWords::tr("the property %1").arg(quotedName(rule.name));
    case ImportRule::Match::Tile: return RuleWords::tr("that tile");
    default: return RuleWords::tr("solid objects that cannot be props");
    }
}

} // namespace

QString outcomeText(const ImportRule& rule) {
    if (!rule.noEntry.empty() || !rule.noExit.empty()) return RuleWords::tr("closed sides");
    switch (rule.effect) {
    case ImportRule::Effect::Passable: return RuleWords::tr("passable");
    case ImportRule::Effect::Opens: return RuleWords::tr("opens what is under it");
    case ImportRule::Effect::None: return RuleWords::tr("no effect");
    default: break;
    }
    if (rule.match == ImportRule::Match::Objects && rule.becomes == "auto")
        return RuleWords::tr("by shape and name");
    if (rule.match == ImportRule::Match::Grey && rule.becomes == "penalty")
        return RuleWords::tr("extra cost");
    return rule.becomes.empty() ? RuleWords::tr("off the map")
                                : QString::fromStdString(rule.becomes);
}

QString basisText(ImportRule::Basis basis) {
    switch (basis) {
    case ImportRule::Basis::Chosen: return RuleWords::tr("your choice");
    case ImportRule::Basis::Shared: return RuleWords::tr("chosen for the tileset");
    case ImportRule::Basis::Stated: return RuleWords::tr("from the map");
    default: return RuleWords::tr("guessed");
    }
}

CellStory::CellStory(const SourceMap& map, const Level& level, const ImportReasons& reasons,
                     Cell cell)
    : map_(map), level_(level), cell_(cell) {
    const int parts = level.import.subdivision;
    const Cell shift = level.import.origin - Cell{map.origin.x * parts, map.origin.y * parts};
    const auto indexOf = [&](Cell own) -> std::optional<std::size_t> {
        const Cell there = level.grid.onFloor(own, 0) + shift;
        if (level.grid.floorOf(own) != level.import.floor || !reasons.grid.contains(there))
            return std::nullopt;
        return static_cast<std::size_t>(there.y) * reasons.grid.width + there.x;
    };
    const auto index = level.grid.contains(cell) ? indexOf(cell) : std::nullopt;
    if (!index) return;
    inSource_ = level.grid.onFloor(cell, 0) + shift;
    ofTerrain_ = &reasons.all[reasons.ofTerrain[*index]];
    isRepainted_ = level.cells.at(cell) != level.import.cells.at(cell);
    for (const Barrier& barrier : level.barriers) {
        if (barrier.from != cell && barrier.to != cell) continue;
        // The side may have been closed by the tile beyond it.
        for (const auto side : {index, indexOf(barrier.from), indexOf(barrier.to)}) {
            if (ofEdges_ == nullptr && side && reasons.ofEdges[*side] != 0)
                ofEdges_ = &reasons.all[reasons.ofEdges[*side]];
        }
    }
}

QString CellStory::causeText(const ImportReason& reason) const {
    if (!reason.rule) return RuleWords::tr("no rule reaches it");
    QString rule =
        RuleWords::tr("the rule for %1 says %2 (%3)")
            .arg(subjectOf(*reason.rule), outcomeText(*reason.rule), basisText(reason.rule->basis));
    QString thing =
        reason.tile != 0
            ? RuleWords::tr("the tile %1").arg(quotedName(map_.tiles[reason.tile - 1].name))
            : QString();
    if (reason.object) {
        const SourceObject& object = map_.objects[*reason.object];
        const QString own = RuleWords::tr("the object %1")
                                .arg(quotedName(object.name.empty() ? object.id : object.name));
        thing = thing.isEmpty() ? own : RuleWords::tr("%1, which shows %2,").arg(own, thing);
    }
    if (thing.isEmpty()) return rule;
    if (reason.layer.empty()) return RuleWords::tr("%1 is there, and %2").arg(thing, rule);
    return RuleWords::tr("%1 is on the layer %2, and %3")
        .arg(thing, quotedName(reason.layer), rule);
}

QString CellStory::text() const {
    if (!inSource_) return RuleWords::tr("That cell is not part of the imported map.");
    const Terrain* terrain = level_.terrainAt(cell_);
    const QString kind =
        terrain != nullptr ? QString::fromStdString(terrain->name) : RuleWords::tr("off the map");
    const QString cause =
        isRepainted_ ? RuleWords::tr("you painted it here") : causeText(*ofTerrain_);
    const QString place = cellText(cell_, level_.grid);
    if (mainReason() == ofEdges_)
        return RuleWords::tr("Cell %1 is %2, with a thin wall or a ledge: %3.")
            .arg(place, kind, causeText(*ofEdges_));
    return RuleWords::tr("Cell %1 is %2: %3.").arg(place, kind, cause);
}

const ImportReason* CellStory::mainReason() const {
    const bool isOpen = inSource_ && !level_.passage(level_.cells.at(cell_), {}).blocked;
    return ofEdges_ != nullptr && isOpen ? ofEdges_ : ofTerrain_;
}

const ImportRule* CellStory::rule() const {
    return mainReason() != nullptr && mainReason()->rule ? &*mainReason()->rule : nullptr;
}

std::uint32_t CellStory::entryIn(const SourceLayer& layer) const {
    const int parts = level_.import.subdivision;
    return layer.tiles[static_cast<std::size_t>(inSource_->y / parts) * map_.grid.width +
                       inSource_->x / parts];
}

std::uint32_t CellStory::topEntry() const {
    const auto top = std::find_if(map_.layers.rbegin(), map_.layers.rend(),
                                  [&](const SourceLayer& layer) { return entryIn(layer) != 0; });
    return top != map_.layers.rend() ? entryIn(*top) : 0;
}

bool CellStory::isCovered() const {
    if (!blocks()) return false;
    const ImportReason& reason = *mainReason();
    // An object, or a shape that reaches in from the next tile, is not under this cell's tiles.
    return !reason.object && reason.tile != 0 && reason.tile != topEntry() &&
           std::ranges::any_of(map_.layers, [&](const SourceLayer& layer) {
               return layer.name == reason.layer && entryIn(layer) == reason.tile;
           });
}

const SourceTile* CellStory::tile() const {
    if (!inSource_) return nullptr;
    const bool isBlockerSeen =
        blocks() && !isCovered() && (mainReason()->tile != 0 || mainReason()->object);
    const std::uint32_t entry = isBlockerSeen ? mainReason()->tile : topEntry();
    return entry != 0 ? &map_.tiles[entry - 1] : nullptr;
}

bool CellStory::blocks() const {
    return inSource_ && (ofEdges_ != nullptr || level_.passage(level_.cells.at(cell_), {}).blocked);
}

} // namespace waysmith::editor
