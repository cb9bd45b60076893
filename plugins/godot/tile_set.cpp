#include "tile_set.hpp"

#include <QFileInfo>

namespace waysmith::godot {
namespace {

constexpr unsigned flipsAcross = 1U << 12U;
constexpr unsigned flipsDown = 1U << 13U;
constexpr unsigned transposes = 1U << 14U;

template <class Choice>
Choice choiceOf(const Value& value, Choice last) {
    const double number = value.number();
    if (number < 0 || number > static_cast<int>(last))
        value.refuse(TileSet::tr("a tile set's shape or layout %1 is not known").arg(number));
    return static_cast<Choice>(number);
}

QTransform flipOf(bool across, bool down, bool transposed) {
    return (transposed ? QTransform(0, 1, 1, 0, 0, 0) : QTransform()) *
           QTransform::fromScale(across ? -1 : 1, down ? -1 : 1);
}

/// Calls `visit(rest of the key, value)`.
template <class Visit>
void forEachWithPrefix(const Values& values, const std::string& prefix, const Visit& visit) {
    for (auto entry = values.lower_bound(prefix);
         entry != values.end() && entry->first.starts_with(prefix); ++entry)
        visit(entry->first.substr(prefix.size()), entry->second);
}

int numberAtStartOf(std::string_view text) {
    return QString::fromUtf8(text).section('/', 0, 0).toInt();
}

} // namespace

TileSet::TileSet(const Resource& resource, Project& project)
    : project_(project),
      values_(resource.section != nullptr ? &resource.section->values : nullptr),
      file_(resource.file),
      size_(setting("tile_size").point({16, 16})),
      shape_(choiceOf(setting("tile_shape"), CellShape::Hexagon)),
      order_(choiceOf(setting("tile_layout"), Order::DiamondDown)),
      offsetsColumns_(setting("tile_offset_axis").number() != 0) {
    if (size_.x() < 1 || size_.y() < 1)
        setting("tile_size").refuse(tr("a tile set's tiles have no size"));
    if (values_ == nullptr) return;
    forEachWithPrefix(*values_, "physics_layer_",
                      [this](std::string_view rest, const Value& value) {
                          if (rest.ends_with("/collision_layer"))
                              physicsLayers_[numberAtStartOf(rest)] = value.number() != 0;
                      });
    if (physicsLayers_.size() > 1)
        project.warn(tr("a tile set has %1 physics layers, and the polygons of all of them are "
                        "taken to block")
                         .arg(physicsLayers_.size()));
}

QPointF TileSet::centreOf(Cell cell) const {
    QPointF place(cell.x, cell.y);
    if (shape_ != CellShape::Square) {
        // With offset columns, all is mirrored about the diagonal.
        const double along = offsetsColumns_ ? cell.y : cell.x;
        const int line = offsetsColumns_ ? cell.x : cell.y;
        const QPointF stairs(along + line / 2.0, line);
        const QPointF steepStairs(along / 2, 2 * line + along);
        const QPointF rising((along + line) / 2, line - along);
        const QPointF falling((along - line) / 2, line + along);
        switch (order_) {
        case Order::Stacked: place = {along + (line & 1) / 2.0, stairs.y()}; break;
        case Order::StackedOffset: place = {along + (~line & 1) / 2.0, stairs.y()}; break;
        case Order::StairsRight: place = offsetsColumns_ ? steepStairs : stairs; break;
        case Order::StairsDown: place = offsetsColumns_ ? stairs : steepStairs; break;
        case Order::DiamondRight: place = offsetsColumns_ ? falling : rising; break;
        case Order::DiamondDown: place = offsetsColumns_ ? rising : falling; break;
        }
        constexpr std::array linePitches{1.0, 0.5, 1.0, 0.75};
        place.ry() *= linePitches.at(static_cast<std::size_t>(shape_));
        if (offsetsColumns_) place = place.transposed();
    }
    return {(place.x() + 0.5) * size_.x(), (place.y() + 0.5) * size_.y()};
}

tile_maps::Lattice TileSet::lattice() const {
    const QPointF first = centreOf({});
    const bool isIsometric = shape_ == CellShape::Isometric;
    if (shape_ == CellShape::Square || (isIsometric && order_ >= Order::DiamondRight))
        return {Layout::Square, first, centreOf({1, 0}) - first, centreOf({0, 1}) - first};
    if (isIsometric) return {Layout::Square, first, size_ / 2, QPointF(-size_.x(), size_.y()) / 2};
    constexpr std::array layouts{Layout::OddR, Layout::EvenR, Layout::OddQ, Layout::EvenQ};
    const double pitch = shape_ == CellShape::Hexagon ? 0.75 : 1;
    return {layouts.at((offsetsColumns_ ? 2 : 0) + (order_ == Order::StackedOffset ? 1 : 0)),
            first,
            {size_.x() * (offsetsColumns_ ? pitch : 1), 0},
            {0, size_.y() * (offsetsColumns_ ? 1 : pitch)}};
}

/// Its picture's name, which outlasts renumbering, with its id if an earlier source has that too.
QString TileSet::nameOfSource(int id) {
    if (sourceNames_.empty() && values_ != nullptr) {
        std::map<int, QString> stems;
        forEachWithPrefix(*values_, "sources/", [&](std::string_view rest, const Value& value) {
            const Section* source = project_.resourceOf(value).section;
            stems[numberAtStartOf(rest)] =
                source != nullptr
                    ? QFileInfo(project_.pathOf(source->values.of("texture"))).completeBaseName()
                    : QString();
        });
        QSet<QString> taken{""};
        for (const auto& [own, stem] : stems) {
            sourceNames_[own] = taken.contains(stem) ? QString("%1#%2").arg(stem).arg(own) : stem;
            taken.insert(stem);
        }
    }
    return sourceNames_.contains(id) ? sourceNames_[id] : '#' + QString::number(id);
}

const Tile& TileSet::tileOf(const PlacedTile& placed) {
    const auto [place, isNew] = tiles_.try_emplace(placed.key());
    Tile& tile = place->second;
    if (!isNew) return tile;
    const unsigned alternative = placed.alternative & (flipsAcross - 1);
    const std::string inAtlas =
        std::to_string(placed.column) + ':' + std::to_string(placed.row) + '/';
    const std::string key = inAtlas + std::to_string(alternative);
    tile.description.name =
        QString("%1:%2,%3%4")
            .arg(nameOfSource(placed.source))
            .arg(placed.column)
            .arg(placed.row)
            .arg(alternative != 0 ? '/' + QString::number(alternative) : QString())
            .toStdString();
    const Section* section =
        project_.resourceOf(setting("sources/" + std::to_string(placed.source))).section;
    if (section != nullptr)
        tile.scene = section->values.of("scenes/" + std::to_string(alternative) + "/scene");
    if (section == nullptr || !section->values.contains(key)) {
        if (tile.scene.isAbsent() && values_ != nullptr)
            project_.warn(
                tr("some cells hold tiles that their tile set lacks, which block nothing"));
        return tile;
    }
    const Values& source = section->values;
    tile.texture = source.of("texture");
    tile.description.tileset = file_.isEmpty() ? project_.pathOf(tile.texture) : file_;
    const auto has = [&](unsigned bit) { return (placed.alternative & bit) != 0; };
    tile.shapes = shapesOf(source, key + '/');
    describe(tile, source, key + '/');
    for (tile_maps::Outline& shape : tile.shapes)
        shape.points = flipOf(has(flipsAcross), has(flipsDown), has(transposes)).map(shape.points);

    const QPointF size = source.of("texture_region_size").point({16, 16});
    const QPointF gap = source.of("separation").point();
    const QPointF span = source.of(inAtlas + "size_in_atlas").point({1, 1});
    tile.region = {
        source.of("margins").point() +
            QPointF(placed.column * (size + gap).x(), placed.row * (size + gap).y()),
        QSizeF(span.x() * (size + gap).x() - gap.x(), span.y() * (size + gap).y() - gap.y())};
    // A tile's own flips turn its picture, but not its polygons.
    const QPointF origin = source.of(key + "/texture_origin").point();
    tile.frame = flipOf(has(flipsAcross) != source.of(key + "/flip_h").flag(),
                        has(flipsDown) != source.of(key + "/flip_v").flag(),
                        has(transposes) != source.of(key + "/transpose").flag()) *
                 QTransform::fromTranslate(-origin.x(), -origin.y());
    return tile;
}

void TileSet::describe(Tile& tile, const Values& source, const std::string& key) const {
    SourceProperties& properties = tile.description.properties;
    forEachWithPrefix(*values_, "custom_data_layer_",
                      [&](std::string_view rest, const Value& name) {
                          if (!rest.ends_with("/name")) return;
                          constexpr int flagType = 1;
                          const std::string number = std::to_string(numberAtStartOf(rest));
                          const Value own = source.of(key + "custom_data_" + number);
                          if (!own.text().isEmpty())
                              properties[name.text().toStdString()] = own.text().toStdString();
                          // A flag that was never set does not switch a polygon off.
                          if (own.isAbsent() && tile.shapes.empty() &&
                              setting("custom_data_layer_" + number + "/type").number() == flagType)
                              properties[name.text().toStdString()] = "false";
                      });
    const Value terrain =
        setting("terrain_set_" + source.of(key + "terrain_set").text().toStdString() + "/terrain_" +
                source.of(key + "terrain").text().toStdString() + "/name");
    if (!terrain.isAbsent()) properties.emplace("terrain set", terrain.text().toStdString());
    if (setting("navigation_layer_0/layers").isAbsent()) return;
    bool hasPolygon = false;
    forEachWithPrefix(source, key + "navigation_layer_",
                      [&](std::string_view /*rest*/, const Value& value) {
                          hasPolygon = hasPolygon || !value.isAbsent();
                      });
    properties.emplace("navigation polygon", hasPolygon ? "some" : "missing");
}

std::vector<tile_maps::Outline> TileSet::shapesOf(const Values& source,
                                                  const std::string& key) const {
    std::vector<tile_maps::Outline> shapes;
    const std::string prefix = key + "physics_layer_";
    forEachWithPrefix(source, prefix, [&](std::string_view rest, const Value& value) {
        constexpr std::string_view ending = "points";
        const auto layer = physicsLayers_.find(numberAtStartOf(rest));
        if (!rest.ends_with(ending) || layer == physicsLayers_.end() || !layer->second) return;
        tile_maps::Outline shape{SourceForm::Area, value.points()};
        if (source.of(prefix + std::string(rest.substr(0, rest.size() - ending.size())) + "one_way")
                .flag())
            shape.properties["one_way"] = "true";
        if (physicsLayers_.size() > 1)
            shape.properties["physics layer"] = std::to_string(layer->first);
        if (shape.points.size() >= 3) shapes.push_back(std::move(shape));
    });
    return shapes;
}

} // namespace waysmith::godot
