#include "host/import/map_cells.hpp"

#include "host/import/cell_sheet.hpp"
#include "host/import/map_objects.hpp"
#include "host/import/map_words.hpp"

#include <waysmith/geometry/figure.hpp>
#include <waysmith/grid/names.hpp>
#include <waysmith/level/limits.hpp>

#include <QCoreApplication>

namespace waysmith {
namespace {

/// About the cells that shapes may cover, counting each as often as it is covered.
constexpr std::int64_t shapeBudget = 400'000'000;

const ImportRule* ruleOf(const Verdict& verdict) {
    for (const Ruling* ruling :
         {verdict.opens ? verdict.passes : nullptr, verdict.whole, verdict.passes, verdict.sides}) {
        if (ruling != nullptr) return ruling->rule;
    }
    return nullptr;
}

class CellMapper {
    Q_DECLARE_TR_FUNCTIONS(CellMapper)

public:
    CellMapper(const SourceMap& map, const Level& level, const Grid& grid, QStringList& warnings,
               bool explains)
        : map_(map),
          level_(level),
          grid_(grid),
          parts_(level.import.subdivision),
          book_(level, warnings),
          empty_(book_.find(ImportRule::Match::Empty)),
          sheet_(grid, parts_,
                 empty_ != nullptr ? empty_->terrain.value_or(TerrainId{0}) : TerrainId{0},
                 explains),
          explains_(explains),
          reasons_{
              {empty_ != nullptr && empty_->terrain ? std::optional(*empty_->rule) : std::nullopt}},
          tiles_(map.tiles.size()) {}

    void addLayer(const SourceLayer& layer) {
        layer_ = &layer;
        ofLayer_ = book_.ofLayer(layer.name, layer.groups, layer.properties);
        const auto whole = [this](double offset) {
            // Half a cell leaves it where it is.
            return static_cast<int>(
                std::lround(std::clamp(offset, -1.0, 1.0) * parts_ * (1 - 1e-9)));
        };
        shift_ = parts_ > 1 ? Cell{whole(layer.offset.x), whole(layer.offset.y)} : Cell{};
        bool hasShapes = false;
        forEachTile([&](Cell at, const LaidTile& tile) {
            layWhole(at, tile);
            hasShapes = hasShapes || tile.verdict.shapes != nullptr;
        });
        // A shape may reach into the tiles round it, so it comes after all of them.
        if (hasShapes) forEachTile([this](Cell at, LaidTile& tile) { layShapes(at, tile); });
    }

    /// `rule` is what the object's layer becomes, and is empty if it is left out.
    const ImportRule* addObject(std::size_t index, const std::string& rule, bool isWall) {
        const SourceObject& object = map_.objects[index];
        const bool hasLayerRule = book_.find(ImportRule::Match::Layer, object.layer) != nullptr;
        const bool counts = rule == "auto" || object.isScenery || (rule.empty() && hasLayerRule);
        const Verdict layer = book_.ofLayer(object.layer, object.groups, object.layerProperties);
        Verdict verdict;
        if (counts && (layer.blocks() || !isPlayersStart(object)))
            verdict = book_.of(object.tile != 0 ? map_.tiles[object.tile - 1].name : "",
                               allPropertiesOf(object, map_), !object.shapes.empty(), layer,
                               object.properties);
        if (isWall && !verdict.blocks() && verdict.passes == nullptr)
            verdict = {.whole = wall(), .isFirm = true};
        const ImportReason reason{{}, object.layer, object.tile, index};
        if (ruleOf(verdict) != nullptr) {
            Verdict own = verdict;
            own.shapes = nullptr;
            layShape({object.form, object.points}, own, reason);
        }
        for (const SourceShape& shape :
             std::span(object.shapes).first(verdict.shapes != nullptr ? object.shapes.size() : 0))
            layShape(shape, book_.ofShape(shape, verdict), reason);
        if (verdict.shapes != nullptr) return verdict.shapes->rule;
        const bool isInTheWay = verdict.blocks() || verdict.opens || verdict.sides != nullptr;
        return isInTheWay && object.form != SourceForm::Point ? ruleOf(verdict) : nullptr;
    }

    Result<MappedCells> finish(QStringList& warnings, ImportReasons* reasons) {
        if (budget_ < 0)
            return Error{tr("its collision shapes pass the limit of 400 million cells covered, or "
                            "10 million in length")
                             .toStdString()};
        forEachCell(map_.onMap.empty() ? CellRect() : grid_.bounds(), [this](Cell cell) {
            if (!map_.onMap[static_cast<std::size_t>(cell.y / parts_) * map_.grid.width +
                            cell.x / parts_])
                sheet_.cutOut(cell);
        });
        MappedCells mapped{grid_, sheet_.cells(), sheet_.barriers(level_)};
        if (mapped.barriers.size() > maxBarriers)
            return Error{tr("its shapes and sides make more than the limit of 100,000 thin walls")
                             .toStdString()};
        if (tooSmall_ > 0)
            warnings << counted(tooSmall_, tr("1 collision shape blocks nothing, as it touches"),
                                tr("%1 collision shapes block nothing, as they touch")) +
                            tr(" no cell's centre and no step between two") +
                            (grid_.isHex() ? QString()
                                           : tr("; subdivide the tiles to keep small shapes"));
        if (const std::size_t count = sheet_.wallsUnderGround(); count > 0)
            warnings << counted(count, tr("1 cell has ground drawn over a wall, and stays blocked"),
                                tr("%1 cells have ground drawn over a wall, and stay blocked"));
        if (reasons != nullptr)
            *reasons = {grid_, std::move(reasons_), std::move(sheet_.terrainReasons),
                        std::move(sheet_.edgeReasons)};
        return mapped;
    }

private:
    struct Laid {
        Verdict verdict{};
        ReasonId reason = 0;
    };
    struct Stamp {
        Cover cover{};
        Laid laid{};
        bool isTooSmall = false;
    };
    /// What a tile does in the layer that is being laid.
    struct LaidTile {
        const SourceLayer* layer = nullptr;
        std::uint32_t entry = 0;
        Verdict verdict{};
        std::vector<Laid> cells{}; ///< None if it does nothing, one for all, or one for each.
        std::array<std::optional<std::vector<Stamp>>, 2> stamps{}; ///< For each parity.
    };

    template <class Visit>
    void forEachTile(const Visit& visit) {
        auto entry = layer_->tiles.begin();
        forEachCell(map_.grid.bounds(), [&](Cell at) {
            const std::uint32_t own = *entry++;
            if (own == 0) return;
            LaidTile& tile = tiles_[own - 1];
            if (tile.layer != layer_) tile = judged(own);
            visit(at, tile);
        });
    }

    Laid laid(const Verdict& verdict, ImportReason reason) {
        if (!explains_ || ruleOf(verdict) == nullptr) return {verdict};
        reason.rule = *ruleOf(verdict);
        reasons_.push_back(std::move(reason));
        return {verdict, static_cast<ReasonId>(reasons_.size() - 1)};
    }

    LaidTile judged(std::uint32_t entry) {
        const SourceTile& source = map_.tiles[entry - 1];
        LaidTile tile{layer_, entry};
        const int side = source.parts.empty() ? 1 : parts_;
        SourceProperties properties = source.properties;
        forEachCell({0, 0, side, side}, [&](Cell part) {
            if (!source.parts.empty())
                properties[terrainSetKey] = book_.partAt(
                    source, {(part.x + 0.5) / side - 0.5, (part.y + 0.5) / side - 0.5});
            Verdict verdict = book_.of(source.name, properties, source.collides, ofLayer_);
            if (source.shapes.empty() && verdict.shapes != nullptr)
                verdict.whole = std::exchange(verdict.shapes, nullptr);
            if (tile.verdict.shapes == nullptr) tile.verdict = verdict;
            tile.cells.push_back(laid(verdict, {{}, layer_->name, entry}));
        });
        if (side == 1 && ruleOf(tile.verdict) == nullptr) tile.cells.clear();
        return tile;
    }

    void layWhole(Cell at, const LaidTile& tile) {
        if (tile.cells.empty()) return;
        const Cell corner = Cell{at.x * parts_, at.y * parts_} + shift_;
        forEachCell({0, 0, parts_, parts_}, [&](Cell part) {
            const Laid& own = tile.cells[tile.cells.size() == 1 ? 0 : part.y * parts_ + part.x];
            if (grid_.contains(corner + part)) sheet_.lay(corner + part, own.verdict, own.reason);
        });
    }

    void layShapes(Cell at, LaidTile& tile) {
        if (tile.verdict.shapes == nullptr || budget_ < 0) return;
        const int parity = grid_.isHex() ? static_cast<int>(parityOf(grid_.layout, at)) : 0;
        auto& stamps = tile.stamps.at(parity);
        if (!stamps) stamps = stampsOf(tile, {parity, parity});
        const Cell shift{(at.x - parity) * parts_, (at.y - parity) * parts_};
        for (const Stamp& stamp : *stamps) {
            budget_ -= 1 + sheet_.lay(stamp.cover, shift, stamp.laid.verdict, stamp.laid.reason);
            tooSmall_ += stamp.isTooSmall ? 1 : 0;
        }
    }

    std::vector<Stamp> stampsOf(const LaidTile& tile, Cell anchor) {
        std::vector<Stamp> stamps;
        const CellRect reach =
            CellRect{-grid_.width, -grid_.height, grid_.width, grid_.height}.grown(2);
        for (SourceShape shape : map_.tiles[tile.entry - 1].shapes) {
            for (Point& point : shape.points)
                point = point + map_.grid.centre(anchor) + layer_->offset;
            stamps.push_back(stampOf(shape, book_.ofShape(shape, tile.verdict),
                                     {{}, layer_->name, tile.entry}, reach));
        }
        return stamps;
    }

    Stamp stampOf(SourceShape shape, const Verdict& verdict, const ImportReason& reason,
                  CellRect area) {
        for (Point& point : shape.points)
            point = point * parts_;
        Stamp stamp{coverOf(shape, grid_, area, budget_), laid(verdict, reason)};
        stamp.isTooSmall = verdict.blocks() && shape.form != SourceForm::Point &&
                           stamp.cover.cells.empty() && stamp.cover.steps.empty();
        return stamp;
    }

    void layShape(const SourceShape& shape, const Verdict& verdict, const ImportReason& reason) {
        if (budget_ < 0 || shape.points.empty()) return;
        // One more cell all round, so that a line along the map's edge is not taken for too small.
        const Stamp stamp = stampOf(shape, verdict, reason, grid_.bounds().grown(1));
        budget_ -= sheet_.lay(stamp.cover, {}, verdict, stamp.laid.reason);
        tooSmall_ += stamp.isTooSmall && Figure{.corners = shape.points}.extent().overlaps(
                                             {{}, map_.grid.extent()})
                         ? 1
                         : 0;
    }

    /// The terrain that collision shapes become, or else the first that is a wall.
    const Ruling* wall() {
        const Ruling* collision = book_.find(ImportRule::Match::Collision);
        if (collision != nullptr && collision->blocks) return collision;
        static const ImportRule props{ImportRule::Match::Objects, {}, "props"};
        wall_ = {&props, wallTerrainOf(level_), true};
        return &wall_;
    }

    const SourceMap& map_;
    const Level& level_;
    Grid grid_;
    int parts_;
    RuleBook book_;
    const Ruling* empty_;
    Ruling wall_;
    CellSheet sheet_;
    bool explains_;
    std::vector<ImportReason> reasons_;
    std::vector<LaidTile> tiles_;
    std::int64_t budget_ = shapeBudget;
    std::size_t tooSmall_ = 0;

    const SourceLayer* layer_ = nullptr;
    Verdict ofLayer_;
    Cell shift_; ///< By the layer's offset.
};

} // namespace

Result<Grid> subdivided(const Grid& grid, int subdivision) {
    if (subdivision == 1) return grid;
    if (grid.isHex()) return Error{"hexes cannot be subdivided"};
    if (subdivision < 1 || subdivision > maxSubdivision)
        return Error{"a tile is subdivided from 1 to 16 times"};
    Grid fine = grid;
    fine.width *= subdivision;
    fine.height *= subdivision;
    fine.cellSize /= subdivision;
    if (auto cause = gridFault(fine)) return Error{"once subdivided, " + *cause};
    return fine;
}

Result<MappedCells> mapCells(const SourceMap& map, const Grid& grid, const Level& level,
                             const std::vector<bool>& walls, QStringList& warnings,
                             ImportReasons* reasons) {
    if (grid.cellCount() * map.layers.size() > 5 * maxSourceCells)
        return Error{"once subdivided, its layers pass the limit of 1,000 million cells"};
    CellMapper mapper(map, level, grid, warnings, reasons != nullptr);
    for (const SourceLayer& layer : map.layers)
        mapper.addLayer(layer);
    auto rules = objectRulesOf(level);
    std::vector<const ImportRule*> objectRules;
    objectRules.reserve(map.objects.size());
    for (std::size_t index = 0; index < map.objects.size(); ++index)
        objectRules.push_back(
            mapper.addObject(index, rules[map.objects[index].layer], walls[index]));
    auto mapped = mapper.finish(warnings, reasons);
    if (mapped) mapped->objectRules = std::move(objectRules);
    return mapped;
}

} // namespace waysmith
