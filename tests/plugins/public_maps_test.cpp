// Real Tiled and LDtk files, against what expected.json beside them says that they hold.
#include "support/catch_qt.hpp"
#include "support/public_data.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <zlib.h>

#include <set>

namespace waysmith::test {
namespace {

/// As Tiled numbers them, by row and then by column.
std::vector<std::array<std::int32_t, 2>> tilePositions(const SourceMap& map,
                                                       const SourceLayer& layer, bool isStaggered) {
    std::vector<std::array<std::int32_t, 2>> positions;
    for (int index = 0; index < std::ssize(layer.tiles); ++index) {
        const auto [x, y] = Cell{index % map.grid.width, index / map.grid.width} + map.origin;
        // The one staggered map shifts its odd rows.
        if (layer.tiles[index] != 0)
            positions.push_back(isStaggered ? std::array{(x - y - ((x + y) & 1)) / 2, x + y}
                                            : std::array{x, y});
    }
    std::ranges::sort(positions, {},
                      [](const auto& position) { return std::pair(position[1], position[0]); });
    return positions;
}

void checkTiledGrid(const SourceMap& map, const QJsonObject& expected) {
    const QJsonValue size = expected["infinite"].toBool() ? expected["tight_bounds"] : expected;
    if (expected["orientation"] != "staggered") {
        CHECK(Cell{map.grid.width, map.grid.height} ==
              Cell{size["width"].toInt(), size["height"].toInt()});
        CHECK(map.origin == Cell{size["x"].toInt(), size["y"].toInt()});
    }
    Layout layout = Layout::Square;
    if (expected["orientation"] == "hexagonal") {
        const bool isFlat = expected["staggeraxis"] == "x";
        const bool isEven = (expected["staggerindex"] == "even") !=
                            ((isFlat ? map.origin.x : map.origin.y) % 2 != 0);
        layout = static_cast<Layout>(1 + (isFlat ? 2 : 0) + (isEven ? 1 : 0));
    }
    CHECK(map.grid.layout == layout);
}

/// The expected places are those in the file, which `isMoved` says that a layer's offset changes.
void checkTiled(const SourceMap& map, const QJsonObject& expected, bool isMoved) {
    if (!isMoved) checkTiledGrid(map, expected);
    const QJsonArray layers = expected["tile_layers"].toArray();
    REQUIRE(std::ssize(map.layers) == layers.size());
    for (int index = 0; index < layers.size(); ++index) {
        const SourceLayer& layer = map.layers[index];
        const auto positions = tilePositions(map, layer, expected["orientation"] == "staggered");
        QJsonArray groups;
        for (const std::string& group : layer.groups)
            groups << QString::fromStdString(group);
        CHECK(layer.name == layers[index]["name"].toString().toStdString());
        CHECK(groups == layers[index]["groups"].toArray());
        CHECK(std::ssize(positions) == layers[index]["non_empty"].toInt());
        if (isMoved) continue;
        CHECK(crc32_z(0, reinterpret_cast<const Bytef*>(positions.data()), 8 * positions.size()) ==
              static_cast<uLong>(layers[index]["position_crc32"].toInteger()));
    }
    std::map<std::string, int> objects;
    for (const QJsonValue layer : expected["object_layers"].toArray())
        objects[layer["name"].toString().toStdString()] += layer["objects"].toInt();
    for (const SourceObject& object : map.objects)
        objects[object.layer] -= object.isScenery && object.tile != 0 ? 0 : 1;
    CHECK(std::ranges::all_of(objects, [](const auto& layer) { return layer.second == 0; }));
    // Only the tiles that a map uses are listed.
    std::set<std::string> colliding;
    for (const SourceTile& tile : map.tiles) {
        if (tile.collides) colliding.insert(tile.name);
    }
    CHECK(std::ssize(colliding) <= expected["tiles_with_collision_shapes"].toInt());
}

void checkLdtk(const SourceMap& map, const QJsonValue& expected) {
    for (const QJsonValue grid : expected["intgrid_layers"].toArray()) {
        const auto layer = std::ranges::find(map.layers, grid["name"].toString().toStdString(),
                                             &SourceLayer::name);
        REQUIRE(layer != map.layers.end());
        CHECK(Cell{map.grid.width, map.grid.height} ==
              Cell{grid["width"].toInt(), grid["height"].toInt()});
        QJsonObject counts;
        for (const std::uint32_t tile : layer->tiles) {
            const QString value =
                tile == 0 ? "0" : QString::fromStdString(map.tiles[tile - 1].name).section(':', -1);
            counts[value] = counts[value].toInt() + 1;
        }
        CHECK(counts == grid["counts"].toObject());
    }
}

} // namespace

TEST_CASE("every public Tiled and LDtk file reads as expected", "[public-editors]") {
    const QDir folder(publicDataFolder() + "/editors");
    QFile list(folder.filePath("expected.json"));
    if (!list.open(QIODevice::ReadOnly)) {
        WARN("Skipped: there is no " << list.fileName().toStdString());
        SUCCEED();
        return;
    }
    const Formats formats(loadPlugins(pluginFolders()));
    const QJsonObject all = QJsonDocument::fromJson(list.readAll()).object();
    for (const QString& name : all.keys()) {
        INFO(name.toStdString());
        const QJsonObject expected = all[name].toObject();
        const QString path = folder.filePath(name);
        if (expected["kind"] == "tiled")
            checkTiled(valueOf(formats.readMap(path, {}, true)), expected,
                       name.contains("layer_tests/infinite_map/"));
        for (const QJsonValue level : expected["levels"].toArray())
            checkLdtk(valueOf(formats.readMap(path, level["name"].toString().toStdString(), true)),
                      level);
        if (expected["kind"] == "mesh") {
            CHECK(std::ssize(valueOf(formats.readScene(path)).triangles) ==
                  expected["triangles"].toInt());
        } else {
            CHECK_FALSE(valueOf(formats.readLevel(path)).level.fault());
        }
    }
}

} // namespace waysmith::test
