#include "support/catch_qt.hpp"
#include "support/public_data.hpp"
#include "support/reference_volume.hpp"
#include "support/scratch_folder.hpp"

#include <waysmith/volume/level_scene.hpp>
#include <waysmith/volume/points.hpp>

#include <QStringEncoder>

namespace waysmith::test {
namespace {

struct SceneFiles {
    [[nodiscard]] Result<VolumeScene> read(const QString& name, std::string_view contents) const {
        return formats.readScene(folder.write(name, contents));
    }

    ScratchFolder folder;
    Formats formats{loadPlugins(pluginFolders())};
};

constexpr std::string_view squareObj =
    "o yard\nv 0 0 0\nv 8 0 0\nv 8 0 8\nv 0 0 8\nusemtl Road\nf 1 2 3 4\n";

} // namespace

TEST_CASE_METHOD(SceneFiles, "meshes are read in each format, however their text was saved",
                 "[scenes]") {
    const VolumeScene clean = valueOf(read("a.obj", squareObj));
    CHECK(clean.triangles.size() == 2);
    CHECK(clean.parts.back().name == "Road");
    const QString text = QString::fromUtf8(squareObj.substr(7));
    const QByteArray wide =
        QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(text);
    for (const QByteArray& saved :
         {"\xEF\xBB\xBF" + text.toUtf8(), QString(text).replace("\n", "\r\n\r\n").toUtf8(),
          QString(text).replace('\n', '\r').toUtf8(), wide})
        CHECK(valueOf(read("B.OBJ", saved.toStdString())).triangles == clean.triangles);

    const std::vector<Triangle> one{{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}}}};
    CHECK(valueOf(read("a.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 "
                                "0\nvertex 0 2 0\nendloop\nendfacet\nendsolid a\n"))
              .triangles == one);
    CHECK(valueOf(read("a.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float "
                                "x\nproperty float y\nproperty float z\nelement face 1\n"
                                "property list uchar int vertex_indices\nend_header\n0 0 0\n1 0 "
                                "0\n0 2 0\n3 0 1 2\n"))
              .triangles == one);
    // It states no unit, and so is in centimetres.
    CHECK(
        valueOf(read("a.fbx",
                     "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: "
                     "7400\n}\nObjects: {\nGeometry: 1, \"Geometry::a\", \"Mesh\" {\nVertices: *9 "
                     "{\na: 0,0,0,100,0,0,0,200,0\n}\n"
                     "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, \"Model::a\", \"Mesh\" "
                     "{\nVersion: 232\n}\n}\nConnections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n"))
            .triangles == one);
    folder.write("a.bin", {reinterpret_cast<const char*>(one.data()), sizeof(Triangle)});
    const VolumeScene moved = valueOf(
        read("a.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [5, 0, 0], "children": [1]}, {"name": "sail", "mesh": 0, "scale": [2, 2, 2]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]})"));
    CHECK(extentOf(moved) == Box3{{5, 0, 0}, {7, 4, 0}});
    CHECK(moved.parts.back().name == "sail");
}

TEST_CASE_METHOD(SceneFiles,
                 "an FBX file comes in metres with y up, unless an older level names it",
                 "[scenes]") {
    const QString file = folder.write("a.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
FBXVersion: 7400
}
GlobalSettings: {
Properties70: {
P: "UpAxis", "int", "Integer", "",2
P: "UpAxisSign", "int", "Integer", "",1
P: "FrontAxis", "int", "Integer", "",1
P: "FrontAxisSign", "int", "Integer", "",-1
P: "CoordAxis", "int", "Integer", "",0
P: "CoordAxisSign", "int", "Integer", "",1
P: "UnitScaleFactor", "double", "Number", "",50
}
}
Objects: {
Geometry: 1, "Geometry::a", "Mesh" {
Vertices: *9 {
a: 0,0,0,2,0,0,0,4,6
}
PolygonVertexIndex: *3 {
a: 0,1,-3
}
}
Model: 2, "Model::a", "Mesh" {
Version: 232
}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
}
)");
    Level level = valueOf(Level::create({1, 1}));
    level.volume = Formats::volumeNaming(file);
    CHECK(extentOf(valueOf(formats.sceneOf(level))) == Box3{{0, 0, -2}, {1, 3, 0}});
    level.volume = {.scene = file.toStdString()};
    CHECK(extentOf(valueOf(formats.sceneOf(level))) == Box3{{0, 0, 0}, {2, 4, 6}});
}

TEST_CASE_METHOD(SceneFiles, "glTF may have instances, quantised positions and an escaped URI",
                 "[scenes]") {
    struct Buffer {
        std::array<std::uint16_t, 12> corners{0, 0, 0, 0, 65535, 0, 0, 0, 0, 0, 65535, 0};
        std::array<float, 6> shifts{0, 0, 0, 10, 1, 0};
    } const buffer;
    folder.write("my tiles.bin", {reinterpret_cast<const char*>(&buffer), sizeof buffer});
    const VolumeScene scene = valueOf(read("a.gltf", R"({"asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing"],
        "extensionsRequired": ["KHR_mesh_quantization"], "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "scale": [2, 2, 2],
                   "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [
          {"bufferView": 0, "componentType": 5123, "normalized": true, "count": 3, "type": "VEC3"},
          {"bufferView": 1, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 24, "byteStride": 8},
                        {"buffer": 0, "byteOffset": 24, "byteLength": 24}],
        "buffers": [{"uri": "my%20tiles.bin", "byteLength": 48}]})"));
    CHECK(scene.triangles.size() == 2);
    CHECK(extentOf(scene) == Box3{{0, 0, 0}, {22, 2, 2}});
}

TEST_CASE_METHOD(SceneFiles, "an empty or broken scene is refused with its name and the cause",
                 "[scenes]") {
    CHECK_THAT(errorOf(read("a.obj", " \n")), has("a.obj: the file is empty"));
    CHECK_THAT(errorOf(read("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n")),
               has("a.obj") && has("no triangles"));
    CHECK_THAT(errorOf(read("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n")),
               has("a.obj") && has("out of range"));
    CHECK_THAT(errorOf(read("a.obj", "v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n")),
               has("triangle 0 has the vertex 1,nan,0"));
    CHECK_THAT(errorOf(read("a.glb", "glTF and then nothing of use")),
               has("a.glb: this is not a mesh"));
    CHECK_THAT(errorOf(read("a.3dmap", "voxel 4 4 4\n1 1 1\n\n1 4 1\n")),
               has("a.3dmap:4") && has("outside the map"));
    CHECK_THAT(errorOf(read("a.3dmap", "voxel 4 4 5000\n")), has("from 1 to 4096"));
    CHECK_THAT(errorOf(formats.readFlights(
                   folder.write("a.3dscen", "version 1\na.3dmap\n0 0 0 1 1 x 2 1\n"))),
               has("a.3dscen:3") && has("\"x\""));
}

TEST_CASE_METHOD(SceneFiles, "a voxel map blocks just its voxels, and all beyond its size",
                 "[scenes]") {
    const Octree octree =
        valueOf(Octree::build(valueOf(read("a.3dmap", "voxel 3 4 5\n1 1 1\n1 1 2\n"))));
    CHECK(valueOf(Octree::build(valueOf(
              read("b.3DMAP", "\xEF\xBB\xBFVoxel;3;4;5\r\n\r\n1,1,2\r\n1\t1\t1\r\n1, 1, 2")))) ==
          octree);
    int free = 0;
    for (int index = 0; index < 512; ++index)
        free +=
            octree.leafAt({(index & 7) + 0.5, (index >> 3 & 7) + 0.5, (index >> 6) + 0.5})->isFree
                ? 1
                : 0;
    CHECK(free == 3 * 4 * 5 - 2);
    CHECK_FALSE(octree.leafAt({1.01, 1.99, 2.99})->isFree);
}

TEST_CASE_METHOD(SceneFiles, "a level names its mesh by a path from its own folder", "[scenes]") {
    const QString mesh = folder.write("yard.obj", squareObj);
    Level level = valueOf(formats.readLevel(mesh)).level;
    CHECK(level.terrainAt({10, 10})->name == "road");
    level.volume.scale = 2;
    REQUIRE(QDir(folder.path()).mkdir("levels"));
    REQUIRE(formats.writeLevel(level, folder.pathOf("levels/a.wslevel")));
    CHECK_THAT(folder.read("levels/a.wslevel"), has(R"("scene": "../yard.obj")"));
    CHECK(valueOf(formats.readLevel(folder.pathOf("levels/a.wslevel"))).level == level);
    CHECK(extentOf(valueOf(formats.sceneOf(level))).high == Point3{16, 0, 16});
}

TEST_CASE_METHOD(SceneFiles, "flights through the public meshes keep their distance",
                 "[public-meshes]") {
    if (!hasPublicData()) {
        SUCCEED();
        WARN("Skipped: " << missingDataMessage().toStdString());
        return;
    }
    const auto [name, triangles, radius] =
        GENERATE(std::tuple("recast/dungeon.obj", 10'133U, 0.5),
                 std::tuple("recast/nav_test.obj", 1612U, 0.0),
                 std::tuple("three-pathfinding/level.glb", 1612U, 0.2));
    CAPTURE(name);
    VolumeScene scene = valueOf(formats.readScene(publicDataFolder() + "/editors/" + name));
    CHECK(scene.triangles.size() == triangles);
    CHECK_THAT(linkFault(valueOf(Octree::build(scene, {.depthLimit = 6, .radius = radius})), 0),
               Catch::Matchers::Equals(""));

    const OctreeSettings settings{.depthLimit = 8, .radius = radius};
    OctreeUpdater updater(valueOf(Octree::build(scene, settings)));
    const Box3 extent = extentOf(scene);
    const double size = longestSideOf(extent) / 40;
    Dice dice(1);
    FlightFinder finder;
    scene.solids.emplace_back();
    int bent = 0;
    for (int move = 0; move < 4; ++move) {
        scene.solids[0] = randomSolid(dice, grownBy(extent, -size), size);
        const Octree octree = valueOf(updater.update(scene.solids));
        CHECK(octree == valueOf(Octree::build(scene, settings)));
        for (int round = 0; round < 25; ++round) {
            const FlightQuery query{pointIn(dice, extent), pointIn(dice, extent),
                                    static_cast<FlightQuery::Algorithm>(round % 2), round % 5 > 0};
            const Flight& flight = finder.find(octree, query);
            bent += query.smooths && flight.points.size() > 2 ? 1 : 0;
            CHECK_THAT(flightFault(scene, octree, query, flight), Catch::Matchers::Equals(""));
        }
    }
    CHECK(bent > 15);
}

} // namespace waysmith::test
