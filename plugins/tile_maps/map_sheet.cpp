#include "tile_maps/map_sheet.hpp"

#include "tile_maps/refusal.hpp"

#include <waysmith/geometry/vectors.hpp>
#include <waysmith/plugin/map_art.hpp>

namespace waysmith::tile_maps {
namespace {

constexpr std::size_t mostTiles = 1'000'000;
constexpr std::size_t mostObjects = 1'000'000;
constexpr std::size_t mostBytes = 300'000'000;
constexpr std::size_t mostSheets = 10'000;
constexpr std::size_t mostStacked = 256;

struct SheetText {
    Q_DECLARE_TR_FUNCTIONS(SheetText)
};

constexpr std::size_t bytesForAnEntry = 100;

std::size_t bytesOf(const SourceProperties& properties) {
    std::size_t bytes = 0;
    for (const auto& [key, value] : properties)
        bytes += bytesForAnEntry + key.size() + value.size();
    return bytes;
}

std::size_t bytesOf(const std::vector<SourceShape>& shapes) {
    std::size_t bytes = 0;
    for (const SourceShape& shape : shapes)
        bytes += bytesForAnEntry + sizeof(Point) * shape.points.size() + bytesOf(shape.properties);
    return bytes;
}

void addBytes(std::size_t& total, std::size_t bytes) {
    total += bytes;
    if (total > mostBytes)
        refuse(SheetText::tr(
            "the shapes and properties of its tiles and objects pass the limit of 300 MB"));
}

} // namespace

MapSheet::MapSheet(SourceMap& map, const Lattice& lattice, CellRect cells)
    : map_(map), lattice_(lattice), cells_(cells) {
    map.origin = {cells.left, cells.top};
    map.grid = {cells.width(), cells.height(), lattice.layoutFrom(map.origin)};
    map.holdsObjects = true;
    if (cells.empty() || std::max(cells.width(), cells.height()) > maxGridSide ||
        map.grid.cellCount() > maxGridCells)
        refuse(SheetText::tr("its %1 × %2 cells are none, or pass the limit of 16,384 a side and "
                             "100 million in all")
                   .arg(cells.width())
                   .arg(cells.height()));
    fromPixels_ = lattice.onto(map.grid, map.origin);
}

QTransform MapSheet::fromPixelsRound(QPointF centre) const {
    return QTransform::fromTranslate(-centre.x(), -centre.y()) *
           QTransform(fromPixels_.m11(), fromPixels_.m12(), fromPixels_.m21(), fromPixels_.m22(), 0,
                      0);
}

QPointF MapSheet::offsetOf(QPointF centre, QPointF moved) const {
    const QPointF nudge = moved.isNull() ? QPointF() : moved / moved.manhattanLength() * 1e-4;
    const QPointF offset = centre - lattice_.centreOf(lattice_.cellAt(centre - nudge));
    return lengthOf(lattice_.inCells(offset)) < 1e-6 ? QPointF() : offset;
}

std::uint32_t MapSheet::addTile(SourceTile tile) {
    if (map_.tiles.size() == mostTiles)
        refuse(SheetText::tr("it uses over a million different tiles"));
    addBytes(bytes_, tile.name.size() + bytesOf(tile.shapes) + bytesOf(tile.properties));
    tile.collides = std::ranges::any_of(
        tile.shapes, [](const SourceShape& shape) { return shape.form != SourceForm::Point; });
    map_.tiles.push_back(std::move(tile));
    return static_cast<std::uint32_t>(map_.tiles.size());
}

void MapSheet::beginLayer(const SourceLayer& layer) {
    const auto isLike = [&](const SourceLayer& other) {
        return other.name == layer.name && other.groups == layer.groups &&
               other.properties == layer.properties &&
               distanceBetween(other.offset, layer.offset) < 1e-6;
    };
    const auto like =
        std::find_if(next_, stacks_.end(), [&](const Stack& stack) { return isLike(stack.layer); });
    next_ = like != stacks_.end() ? like : stacks_.insert(next_, {layer});
    current_ = &*next_++;
    if (current_->sheets.empty()) addSheet();
}

void MapSheet::addSheet() {
    ++sheets_;
    if (sheets_ > mostSheets || sheets_ * map_.grid.cellCount() > maxSourceCells)
        refuse(
            SheetText::tr("it passes the limit of 10,000 layers, with 200 million cells in all"));
    if (current_->sheets.size() == mostStacked)
        refuse(SheetText::tr("it stacks over 256 tiles in one cell of a layer"));
    current_->sheets.emplace_back(map_.grid.cellCount());
}

bool MapSheet::put(Cell cell, std::uint32_t entry) {
    if (!cells_.contains(cell)) return false;
    const std::size_t index =
        static_cast<std::size_t>(cell.y - cells_.top) * cells_.width() + (cell.x - cells_.left);
    for (std::size_t depth = 0;; ++depth) {
        if (depth == current_->sheets.size()) addSheet();
        std::uint32_t& place = current_->sheets[depth][index];
        if (place == 0) place = entry;
        if (place == entry) return true;
    }
}

void MapSheet::putLoose(std::uint32_t entry, const QPolygonF& outline,
                        const std::vector<Outline>& shapes, const QTransform& placing) {
    const SourceLayer& layer = current_->layer;
    // A little smaller, so that the centres on its edge do not count twice.
    const QPointF middle = outline.boundingRect().center();
    const QTransform shrink = QTransform::fromTranslate(middle.x(), middle.y())
                                  .scale(0.999, 0.999)
                                  .translate(-middle.x(), -middle.y());
    addObject({.layer = layer.name,
               .form = SourceForm::Area,
               .points = Outline{.points = outline}.through(shrink * fromPixels_).points,
               .tile = entry,
               .shapes = shapesThrough(shapes, placing * fromPixels_),
               .groups = layer.groups,
               .layerProperties = layer.properties,
               .isScenery = true});
}

void MapSheet::addObject(SourceObject object) {
    if (map_.objects.size() == mostObjects)
        refuse(SheetText::tr("it has over a million objects and tiles off its grid"));
    for (const std::string& group : object.groups)
        bytes_ += sizeof(std::string) + group.size();
    addBytes(bytes_, object.name.size() + object.layer.size() +
                         sizeof(Point) * object.points.size() + bytesOf(object.shapes) +
                         bytesOf(object.properties) + bytesOf(object.layerProperties));
    if (object.id.empty()) object.id = "#" + std::to_string(map_.objects.size());
    map_.objects.push_back(std::move(object));
}

void MapSheet::markOnMap(CellRect cells) {
    map_.onMap.resize(map_.grid.cellCount());
    const CellRect own = cells.clippedTo(cells_).shiftedBy(Cell{} - map_.origin);
    for (int y = own.top; y < own.bottom && !own.empty(); ++y)
        std::fill_n(map_.onMap.begin() + std::ptrdiff_t{y} * map_.grid.width + own.left,
                    own.width(), true);
}

QTransform MapSheet::beginArt(double pixelsForACell) {
    const double scale = blankArt(map_, pixelsForACell);
    return fromPixels_ * QTransform::fromScale(scale, scale);
}

void MapSheet::finish() {
    for (Stack& stack : stacks_) {
        for (auto& sheet : stack.sheets)
            map_.layers.emplace_back(stack.layer).tiles = std::move(sheet);
    }
}

} // namespace waysmith::tile_maps
