// Where collision shapes lie, and which cells and steps they block.
#include "host/import/shape_cover.hpp"
#include "plugins/map_files.hpp"
#include "plugins/tiled_text.hpp"

#include <waysmith/geometry/figure.hpp>

#include <QPainter>
#include <QProcess>
#include <QStandardPaths>

namespace waysmith::test {
namespace {

/// Often exactly on a centre or an edge.
SourceShape randomShape(Dice& dice, const Grid& grid) {
    SourceShape shape{dice.chance(50) ? SourceForm::Area : SourceForm::Line};
    const int steps = dice.chance(50) ? 2 : 97;
    const int reach = dice.chance(50) ? 2 : 14;
    const Point middle = grid.centre(dice.cellIn(grid));
    for (int corners = dice.between(2, 7); corners > 0; --corners) {
        const double x = dice.between(-reach * steps, reach * steps);
        shape.points.push_back(
            middle + Point{x, 1.0 * dice.between(-reach * steps, reach * steps)} * (1.0 / steps));
    }
    return shape;
}

double distanceToOutline(const SourceShape& shape, Point a, Point b) {
    double least = shape.form == SourceForm::Area
                       ? distanceBetweenSegments(a, b, shape.points.back(), shape.points[0])
                       : 1e9;
    for (std::size_t index = 1; index < shape.points.size(); ++index)
        least = std::min(
            least, distanceBetweenSegments(a, b, shape.points[index - 1], shape.points[index]));
    return least;
}

bool holdsPlace(const SourceShape& shape, Point place) {
    return shape.form == SourceForm::Area && Figure{.corners = shape.points}.contains(place);
}

/// Asks every cell and every step.
Cover slowCoverOf(const SourceShape& shape, const Grid& grid) {
    const auto covers = [&](Cell cell) {
        return holdsPlace(shape, grid.centre(cell)) ||
               distanceToOutline(shape, grid.centre(cell), grid.centre(cell)) <= 1e-5;
    };
    const Compass compass(grid.layout);
    Cover cover;
    for (const Cell cell : cellsOf(grid)) {
        if (covers(cell)) cover.cells.push_back({cell.y, cell.x, cell.x + 1});
        for (Direction direction = 0; direction < compass.edges() / 2; ++direction) {
            const Cell next = compass.beyond(cell, direction);
            if (grid.contains(next) && !covers(cell) && !covers(next) &&
                distanceToOutline(shape, grid.centre(cell), grid.centre(next)) <= 1e-5)
                cover.steps.emplace_back(cell, direction);
        }
    }
    cover.cells = tidied(grid, cover.cells);
    return cover;
}

/// A map whose one tile is pictured as its own collision shape, in red, so that Tiled draws where
/// the shapes are. Three dots on top show where it draws the cells.
class ShapedMap {
public:
    static constexpr std::array<QRgb, 3> dots{0xff00ff00, 0xff0000ff, 0xff00ffff};

    ShapedMap(const ScratchFolder& folder, int seed) : dice_(seed), isHex_(seed % 6 >= 4) {
        const QStringList orientations{"orthogonal", "isometric", "staggered",
                                       "staggered",  "hexagonal", "hexagonal"};
        const QSize tile(seed % 6 == 0 ? 32 : 64, 32);
        const int odd = isHex_ ? dice_.between(0, 1) : 0;
        const QString size = R"(width="9" height="9" )";
        QString inner = tileset(folder) + dotTileset(folder, tile);
        inner += QString(R"(<group name="g" %1>)").arg(offset()) +
                 tmxLayer("a", tiles(), {}, size + offset());
        inner += QString(R"(<objectgroup name="b" %1>)").arg(offset()) + object() + object() +
                 "</objectgroup></group>";
        inner += tmxLayer("dots",
                          "2," + QString("0,").repeated(7) + "3," + QString("0,").repeated(63) +
                              "4" + QString(",0").repeated(8),
                          {}, size);
        folder.write(
            "shaped.tmx",
            tmxMap(
                9, 9, inner,
                QString(
                    R"(orientation="%1" tilewidth="%2" tileheight="%3" hexsidelength="%4" staggeraxis="%5" staggerindex="%6")")
                    .arg(orientations[seed % 6])
                    .arg(tile.width() + odd)
                    .arg(tile.height() + odd)
                    .arg(2 * dice_.between(4, 10))
                    .arg(seed % 2 == 0 ? "x" : "y", seed % 4 < 2 ? "odd" : "even"))
                .toStdString());
    }

private:
    QString tileset(const ScratchFolder& folder) {
        const int width = dice_.between(20, 60);
        const int height = dice_.between(20, 60);
        const QPolygon shape(
            {{2, 3}, {width - 3, 1}, {width / 2, height / 2}, {width / 3, height - 2}});
        QImage picture(width, height, QImage::Format_ARGB32);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::red);
        painter.drawPolygon(shape);
        painter.end();
        REQUIRE(picture.save(folder.pathOf("shape.png")));
        QString points;
        for (const QPoint corner : shape)
            points += QString("%1,%2 ").arg(corner.x() - 2).arg(corner.y() - 3);
        const QStringList alignments{"unspecified", "topleft", "center",
                                     "bottomright", "top",     "left"};
        const QString& alignment = alignments[dice_.between(0, 5)];
        const int across = dice_.between(-9, 9);
        return QString(
                   R"(<tileset firstgid="1" name="s" tilewidth="%1" tileheight="%2" objectalignment="%3"><tileoffset x="%4" y="%5"/>)"
                   R"(<tile id="0"><image source="shape.png" width="%1" height="%2"/>)"
                   R"(<objectgroup><object x="2" y="3"><polygon points="%6"/></object></objectgroup></tile></tileset>)")
            .arg(width)
            .arg(height)
            .arg(alignment)
            .arg(across)
            .arg(dice_.between(-9, 9))
            .arg(points.trimmed());
    }

    static QString dotTileset(const ScratchFolder& folder, QSize tile) {
        QImage picture(3 * tile.width(), tile.height(), QImage::Format_ARGB32);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        for (int dot = 0; dot < 3; ++dot)
            painter.fillRect(dot * tile.width() + tile.width() / 2 - 1, tile.height() / 2 - 1, 2, 2,
                             dots.at(dot));
        painter.end();
        REQUIRE(picture.save(folder.pathOf("dots.png")));
        return QString(
                   R"(<tileset firstgid="2" name="d" tilewidth="%1" tileheight="%2"><image source="dots.png"/></tileset>)")
            .arg(tile.width())
            .arg(tile.height());
    }

    QString offset() {
        const int across = dice_.between(-20, 20);
        return QString(R"(offsetx="%1" offsety="%2")").arg(across).arg(dice_.between(-20, 20));
    }

    QString tiles() {
        QStringList ids;
        for (int index = 0; index < 81; ++index) {
            const auto flips = static_cast<quint32>(dice_.between(0, 15) & (isHex_ ? 15 : 14));
            ids << QString::number(dice_.chance(15) ? flips << 28U | 1U : 0);
        }
        return ids.join(',');
    }

    QString object() {
        QString text = QString(R"(<object gid="%1")")
                           .arg(static_cast<quint32>(dice_.between(0, 3)) << 30U | 1U);
        for (const auto& [key, lowest, highest] : {std::tuple("x", 60, 200),
                                                   {"y", 60, 150},
                                                   {"width", 20, 70},
                                                   {"height", 20, 70},
                                                   {"rotation", -180, 180}})
            text += QString(R"( %1="%2")").arg(key).arg(dice_.between(lowest, highest));
        return text + "/>";
    }

    Dice dice_;
    bool isHex_;
};

/// Of the layers and the objects, as positions on the grid.
std::vector<SourceShape> allShapesOf(const SourceMap& map) {
    std::vector<SourceShape> shapes;
    for (const SourceLayer& layer : map.layers) {
        for (const Cell cell : cellsOf(map.grid)) {
            const std::uint32_t tile = layer.tiles[cell.y * map.grid.width + cell.x];
            for (SourceShape shape :
                 tile != 0 ? map.tiles[tile - 1].shapes : std::vector<SourceShape>()) {
                std::ranges::transform(shape.points, shape.points.begin(), [&](Point point) {
                    return point + map.grid.centre(cell) + layer.offset;
                });
                shapes.push_back(shape);
            }
        }
    }
    for (const SourceObject& object : map.objects)
        shapes.insert(shapes.end(), object.shapes.begin(), object.shapes.end());
    return shapes;
}

/// From the grid's positions to the picture's pixels, by the three dots.
QTransform ontoPicture(const SourceMap& map, const QImage& picture) {
    std::array<QPointF, 3> drawn{};
    std::array<QPointF, 3> read{};
    for (int dot = 0; dot < 3; ++dot) {
        const std::span pixels(reinterpret_cast<const QRgb*>(picture.constBits()),
                               picture.sizeInBytes() / 4);
        const auto [y, x] = std::div(
            static_cast<int>(std::ranges::find(pixels, ShapedMap::dots.at(dot)) - pixels.begin()),
            picture.width());
        REQUIRE(y < picture.height());
        drawn.at(dot) = QPointF(x + 1, y + 1);
        const auto& tiles = map.layers.back().tiles;
        const auto index =
            std::ranges::find_if(tiles,
                                 [&](std::uint32_t tile) {
                                     return tile != 0 &&
                                            map.tiles[tile - 1].name == "d:" + std::to_string(dot);
                                 }) -
            tiles.begin();
        const Point centre = map.grid.centre(
            {static_cast<int>(index) % map.grid.width, static_cast<int>(index) / map.grid.width});
        read.at(dot) = {centre.x, centre.y};
    }
    const auto frameOf = [](const std::array<QPointF, 3>& at) {
        return QTransform((at[1] - at[0]).x(), (at[1] - at[0]).y(), (at[2] - at[0]).x(),
                          (at[2] - at[0]).y(), at[0].x(), at[0].y());
    };
    return frameOf(read).inverted() * frameOf(drawn);
}

/// The shapes, a little thicker or thinner, since a scaled picture's edges are not exact.
QImage pictureOf(const std::vector<SourceShape>& shapes, const QTransform& onto, QSize size,
                 bool isThicker) {
    QImage picture(size, QImage::Format_RGB32);
    picture.fill(Qt::black);
    QPainter painter(&picture);
    painter.setPen(
        QPen(isThicker ? Qt::white : Qt::black, 7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(Qt::white);
    for (const SourceShape& shape : shapes) {
        QPolygonF outline;
        for (const Point point : shape.points)
            outline << onto.map(QPointF(point.x, point.y));
        painter.drawPolygon(outline);
    }
    painter.end();
    return picture;
}

QString shapesIn(const QString& objects) {
    return "<objectgroup>" + objects + "</objectgroup>";
}

} // namespace

TEST_CASE("a shape covers the centres in it, and the steps that cross it", "[maps]") {
    for (int seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Grid grid = sized(gridKinds.at(3 + seed % 5), 11, 9);
        const SourceShape shape = randomShape(dice, grid);
        std::int64_t budget = 1'000'000;
        const Cover cover = coverOf(shape, grid, grid.bounds(), budget);
        const Cover expected = slowCoverOf(shape, grid);
        REQUIRE((cover.cells == expected.cells));
        REQUIRE((cover.steps == expected.steps));
    }
}

TEST_CASE_METHOD(MapFiles, "collision shapes lie where Tiled draws their tiles", "[tiled]") {
    if (QStandardPaths::findExecutable("tmxrasterizer").isEmpty()) {
        WARN("Skipped: Tiled is not installed");
        SUCCEED();
        return;
    }
    const int seed = GENERATE(range(0, 36));
    CAPTURE(seed);
    const ShapedMap made(folder, seed);
    REQUIRE(QProcess::execute("tmxrasterizer",
                              {"-platform", "offscreen", "--no-smoothing",
                               folder.pathOf("shaped.tmx"), folder.pathOf("drawn.png")}) == 0);
    const QImage drawn = QImage(folder.pathOf("drawn.png")).convertToFormat(QImage::Format_ARGB32);
    const SourceMap map = valueOf(formats.readMap(folder.pathOf("shaped.tmx")));
    const QTransform onto = ontoPicture(map, drawn);
    const QImage most = pictureOf(allShapesOf(map), onto, drawn.size(), true);
    const QImage least = pictureOf(allShapesOf(map), onto, drawn.size(), false);
    int red = 0;
    int wrong = 0;
    forEachCell({0, 0, drawn.width(), drawn.height()}, [&](Cell at) {
        const QRgb pixel = drawn.pixel(at.x, at.y);
        red += pixel == 0xffff0000 ? 1 : 0;
        if (pixel == 0xffff0000 ? qRed(most.pixel(at.x, at.y)) == 0
                                : qAlpha(pixel) == 0 && qRed(least.pixel(at.x, at.y)) > 0)
            ++wrong;
    });
    CHECK(red > 500);
    CHECK(wrong == 0);
}

TEST_CASE_METHOD(MapFiles, "a sliver along a tile's edge is a thin wall, however it is flipped",
                 "[maps]") {
    const auto [flips, expected] =
        GENERATE(std::pair(0U, "0,1|1,1"), std::pair(4U, "1,1|2,1"), std::pair(2U, "0,1|1,1"),
                 std::pair(1U, "1,0|1,1"), std::pair(3U, "1,1|1,2"));
    const QString shape =
        GENERATE(tmxBox(0, 0, 3, 16), tmxBox(0, 0, 0, 0, R"(<polyline points="0,0 0,16"/>)"));
    write("a.tmx", tmxMap(3, 3,
                          tmxTileset({shapesIn(shape)}) +
                              tmxLayer("a", QString("0,0,0,0,%1,0,0,0,0").arg(flips << 29U | 1U))));
    CHECK(rowsOf(levelIn("a.tmx")) == MapRows{"...", "...", "..."});
    CHECK(barriersOf(levelIn("a.tmx")) == expected);
}

TEST_CASE_METHOD(MapFiles, "a point blocks nothing, and a pebble is told of until it is subdivided",
                 "[maps]") {
    write("a.tmx", tmxMap(2, 1,
                          tmxTileset({shapesIn(tmxBox(8, 8, 0, 0, "<point/>")),
                                      shapesIn(tmxBox(1, 1, 5, 5))}) +
                              tmxLayer("a", "1,2")));
    CHECK(rowsOf(levelIn("a.tmx")) == MapRows{".."});
    CHECK_THAT(warningsOf("a.tmx"), has("1 collision shape blocks nothing"));
    const Level fine = levelIn("a.tmx", {.subdivision = 2});
    CHECK(rowsOf(fine) == MapRows{"..#.", "...."});
    CHECK(fine.grid.cellSize == 0.5);
    CHECK_THAT(errorOf(read("isles.tmj", {.subdivision = 2})),
               has("isles.tmj: hexes cannot be subdivided"));
}

TEST_CASE_METHOD(MapFiles, "a layer's offset moves its tiles and their shapes", "[maps]") {
    const QString tile = GENERATE(shapesIn(tmxBox(0, 0, 15, 16)), tmxProperties({"solid=true"}));
    const auto rowWith = [&](int offset, int subdivision) {
        write("a.tmx",
              tmxMap(3, 1,
                     tmxTileset({tile}) +
                         tmxLayer("a", "1,0,0", {}, QString(R"(offsetx="%1")").arg(offset))));
        return rowsOf(levelIn("a.tmx", {.subdivision = subdivision}))[0];
    };
    CHECK(rowWith(32, 1) == "..#");
    CHECK(rowWith(8, 1) == "#..");
    CHECK(rowWith(12, 1) == ".#.");
    CHECK(rowWith(8, 2) == ".##...");
    CHECK(rowWith(-16, 1) == "...");
}

TEST_CASE_METHOD(MapFiles, "shapes of any size are clipped to the map, and lines part it",
                 "[maps]") {
    const QString rule = GENERATE("Collisions", "Things");
    const QString kind = rule == "Things" ? R"(type="obstacle")" : "";
    write("a.tmx",
          tmxMap(3, 3,
                 tmxObjects(rule, tmxBox(-1e6, 32, 1e6 + 32, 1e6, {}, kind) +
                                      tmxBox(16, -500, 0, 0,
                                             R"(<polyline points="0,0 0,516 32,516"/>)", kind))));
    const Level level = levelIn("a.tmx");
    CHECK(rowsOf(level) == MapRows{"...", "...", "##."});
    CHECK(barriersOf(level) == "0,0|1,0 1,0|1,1 2,0|2,1");
    CHECK(level.objects.empty());
}

TEST_CASE_METHOD(MapFiles, "a tile that is placed as an object has its tile's properties",
                 "[maps]") {
    const QString objects = tmxBox(0, 16, 32, 16, {}, R"(gid="1" name="chest")") +
                            tmxBox(32, 16, 16, 16, tmxProperties({"solid=false"}), R"(gid="1")") +
                            R"(<object gid="1" x="48" y="16"/>)";
    write("a.tmx",
          tmxMap(5, 1, tmxTileset({tmxProperties({"solid=true"})}) + tmxObjects("a", objects)));
    CHECK(rowsOf(levelIn("a.tmx")) == MapRows{"##.#."});
    CHECK(levelIn("a.tmx").markers == std::vector<Marker>{{"chest", {1, 0}}});
}

TEST_CASE_METHOD(MapFiles, "an isometric tileset's shapes are measured along its grid", "[maps]") {
    const QString tileset =
        R"(<tileset firstgid="1" name="t" tilewidth="32" tileheight="48"><grid orientation="isometric" width="32" height="16"/><tile id="0">)" +
        shapesIn(tmxBox(0, 0, 32, 8)) + "</tile></tileset>";
    write("a.tmx", tmxMap(2, 1, tileset + tmxLayer("a", "1,0"),
                          R"(orientation="isometric" tilewidth="32" tileheight="16")"));
    CHECK(rowsOf(levelIn("a.tmx", {.subdivision = 2})) == MapRows{"####", "...."});
}

TEST_CASE_METHOD(MapFiles,
                 "an object finds its hex far out on a map of odd tiles, or an oblique one",
                 "[maps]") {
    const auto markerAt = [&](double x, double y, const QString& attributes) {
        write("a.tmx", tmxMap(60, 60, tmxObjects("a", tmxBox(x, y, 0, 0)), attributes));
        return levelIn("a.tmx").markers.at(0).at;
    };
    // Tiled draws them 14 pixels apart, in rows of 11.
    CHECK(
        markerAt(
            50 * 14 + 7, 40 * 11 + 7,
            R"(orientation="hexagonal" tilewidth="15" tileheight="15" hexsidelength="8" staggeraxis="y")") ==
        Cell{50, 40});
    CHECK(markerAt(808, 648,
                   R"(orientation="oblique" tilewidth="16" tileheight="16" skewx="8" skewy="4")") ==
          Cell{50, 40});
}

TEST_CASE_METHOD(MapFiles, "shapes past their limits are refused", "[limits]") {
    write("a.tmx",
          tmxMap(16'000, 1, tmxObjects("Collisions", tmxBox(0, 0, 256'000, 16).repeated(400))));
    CHECK_THAT(errorOf(read("a.tmx")), has("a.tmx: its collision shapes pass the limit"));
    const QString large = tmxProperties({"note=" + QString(100'000, 'x')});
    write("a.tmx", tmxMap(1, 1, tmxObjects("a", large + tmxBox(0, 0, 1, 1).repeated(3100))));
    CHECK_THAT(errorOf(read("a.tmx")), has("limit of 300 MB"));
    write("a.tmx",
          tmxMap(1, 1, "<group>" + large + tmxLayer("a", "0").repeated(3100) + "</group>"));
    CHECK_THAT(errorOf(read("a.tmx")), has("limit of 300 MB"));
    write("a.tmx", tmxMap(400, 400,
                          tmxTileset({shapesIn(tmxBox(0, 0, 2, 16))}) +
                              tmxLayer("a", QString("1,").repeated(160'000))));
    CHECK_THAT(errorOf(read("a.tmx")), has("100,000 thin walls"));
}

} // namespace waysmith::test
