#include "modes/volume/scene_model.hpp"

#include "canvas/cell_colours.hpp"
#include "modes/volume/scene_shapes.hpp"
#include "overlays/ink.hpp"

#include <waysmith/level/floors.hpp>
#include <waysmith/tools/inspection/level_model.hpp>
#include <waysmith/volume/level_scene.hpp>

#include <QCoreApplication>

#include <set>

namespace waysmith::editor {
namespace {

class ModelPainter {
    Q_DECLARE_TR_FUNCTIONS(ModelPainter)

public:
    static SceneModel byTerrain(const Level& level, LevelModel& model) {
        const ColourTable terrains = cellColours(level, {}, Colouring::Terrain, 0);
        std::vector<QRgb> colours;
        colours.reserve(3 * model.faces.size());
        std::array<bool, 256> usesTerrain{};
        std::set<Kind> things;
        for (const ModelFace& face : model.faces) {
            const auto terrain = static_cast<std::size_t>(face.terrain);
            colours.insert(colours.end(), 3, colourOfFace(face, terrains.at(terrain)));
            if (face.kind >= Kind::ThinWall) {
                things.insert(face.kind);
            } else {
                usesTerrain.at(terrain) = true;
            }
        }
        Legend legend;
        for (const Kind kind : things) {
            const QStringList names{tr("thin wall"), tr("prop"), tr("door")};
            legend.push_back({names.at(static_cast<int>(kind) - static_cast<int>(Kind::ThinWall)),
                              colourOfFace({kind}, 0)});
        }
        for (std::size_t terrain = 0; terrain < level.terrains.size(); ++terrain) {
            if (usesTerrain.at(terrain))
                legend.push_back(
                    {QString::fromStdString(level.terrains[terrain].name), terrains.at(terrain)});
        }
        std::vector<QRgb> fading;
        for (const Triangle& triangle : model.overhead) {
            const float top = std::max({triangle[0][2], triangle[1][2], triangle[2][2]});
            for (const Vertex& corner : triangle)
                fading.push_back(qRgba(150, 160, 185, corner[2] < top ? 52 : 0));
        }
        return {verticesOf(model.triangles),
                std::make_shared<const std::vector<QRgb>>(std::move(colours)),
                sharedVertices(std::move(model.rims)),
                std::move(legend),
                verticesOf(model.overhead),
                std::make_shared<const std::vector<QRgb>>(std::move(fading))};
    }

    static SceneModel bySlope(std::span<const Triangle> triangles, const Box3& extent, int up) {
        constexpr QRgb low = 0xfff0e6c8;
        constexpr QRgb high = 0xff8fbf7a;
        constexpr QRgb steep = 0xff9aa6bd;
        constexpr double cosineOfSteepest = 0.64;
        const double rise = std::max(extent.high.at(up) - extent.low.at(up), 1e-9);
        std::vector<QRgb> colours;
        colours.reserve(3 * triangles.size());
        for (const Triangle& triangle : triangles) {
            const Point3 normal = normalOf(triangle);
            const double share = std::clamp((triangle[0].at(up) + triangle[1].at(up) +
                                             triangle[2].at(up) - 3 * extent.low.at(up)) /
                                                (3 * rise),
                                            0.0, 1.0);
            const bool isLevel = std::abs(normal.at(up)) > cosineOfSteepest * normOf(normal);
            colours.insert(colours.end(), 3,
                           isLevel ? mix(low, high, static_cast<unsigned>(256 * share)) : steep);
        }
        return {verticesOf(triangles),
                std::make_shared<const std::vector<QRgb>>(std::move(colours)),
                {},
                {{tr("low floor"), low}, {tr("high floor"), high}, {tr("wall"), steep}}};
    }

private:
    using Kind = ModelFace::Kind;

    /// The map's dark walls are made lighter, or the light would have nothing to shade.
    static QRgb colourOfFace(const ModelFace& face, QRgb terrain) {
        constexpr QRgb white = 0xffffffff;
        constexpr QRgb earth = 0xff8a7355;
        const auto darkness = static_cast<unsigned>(std::max(170 - qGray(terrain), 0));
        switch (face.kind) {
        case Kind::Ground: return raised(terrain, face.height);
        case Kind::Bank: return mix(terrain, earth, 130);
        case Kind::Roof: return mix(terrain, white, 24 + darkness * 3 / 4);
        case Kind::Wall: return mix(terrain, white, darkness / 2);
        case Kind::ThinWall: return mix(ink::thinWall.rgb(), white, 90);
        case Kind::Prop: return mix(ink::prop.rgb(), white, 40);
        case Kind::Door: break;
        }
        return mix(ink::door.rgb(), white, 40);
    }
};

} // namespace

std::pair<SceneModel, std::vector<Triangle>>
modelOfScene(const Level& level, const VolumeScene& scene, const Box3& extent, int upAxis) {
    constexpr std::size_t mostPaintedTriangles = 2'000'000;
    constexpr double wallHeight = 2;
    const bool isPainted = level.volume.scene.empty();
    if (auto model = isPainted ? modelOf(level, extent.high[2], wallHeight, mostPaintedTriangles)
                               : std::nullopt)
        return {ModelPainter::byTerrain(level, *model), std::move(model->triangles)};
    std::vector<Triangle> triangles = surfaceOf(scene);
    if (isPainted) {
        if (level.grid.isHex()) triangles.resize(scene.parts.back().first);
        const double base = extent.low[2];
        addSurface(solidOf(Box3{{0, 0, base - 0.25}, {extent.high[0], extent.high[1], base}}),
                   triangles);
    }
    return {ModelPainter::bySlope(triangles, extent, upAxis), std::move(triangles)};
}

bool liesInScene(const Level& level) {
    return level.volume.scene.empty() || level.world.step > 0;
}

Point3 placeInScene(const Level& level, Point position) {
    const Point at = level.grid.pointOnFloor(position, 0);
    const double height = surfaceOf(level, level.grid.cellAt(position));
    return level.volume.scene.empty() ? Point3{at.x, at.y, height}
                                      : level.world.toWorld(level.grid, at, height);
}

Point3 placeInScene(const Level& level, Cell cell) {
    return placeInScene(level, level.grid.centre(cell));
}

} // namespace waysmith::editor
