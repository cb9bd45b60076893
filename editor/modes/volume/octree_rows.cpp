#include "modes/volume/octree_rows.hpp"

namespace waysmith::editor {
namespace {

class OctreeRows final : public TreeSource {
public:
    explicit OctreeRows(Octree octree)
        : octree_(std::move(octree)), root_(frameOf(octree_).root()) {}

    [[nodiscard]] int rowCount(std::optional<std::size_t> parent) const override {
        if (!parent) return 1;
        return fillOf(cubeOfNumber(*parent)) == Fill::Mixed ? 8 : 0;
    }
    [[nodiscard]] std::optional<std::size_t> nodeAt(TreePlace place) const override {
        return numberOfCube(place.parent ? cubeOfNumber(*place.parent).child(place.row) : root_);
    }
    [[nodiscard]] TreePlace placeOf(std::size_t node) const override {
        const Cube cube = cubeOfNumber(node);
        if (cube == root_) return {};
        return {numberOfCube(Cube::holding(cube.corner, cube.level + 1)),
                Cube::indexOfChild(cube.corner, cube.level)};
    }
    [[nodiscard]] QStringList texts(TreePlace place) const override {
        const Cube cube = cubeOfNumber(*nodeAt(place));
        return {place.parent ? fillText(fillOf(cube)) : NodeTree::tr("Root"),
                QString::number(root_.level - cube.level)};
    }

private:
    [[nodiscard]] Fill fillOf(const Cube& cube) const { return nodeOf(octree_, cube).fill; }

    Octree octree_;
    Cube root_;
};

} // namespace

std::shared_ptr<const TreeSource> rowsOf(Octree octree) {
    return std::make_shared<const OctreeRows>(std::move(octree));
}

std::size_t numberOfCube(const Cube& cube) {
    std::size_t number = cube.level;
    for (const int place : cube.corner)
        number = number << maxOctreeDepth | place;
    return number;
}

Cube cubeOfNumber(std::size_t number) {
    Cube cube;
    for (int axis = 3; axis-- > 0; number >>= maxOctreeDepth)
        cube.corner.at(axis) = static_cast<int>(number % (1U << maxOctreeDepth));
    cube.level = static_cast<int>(number);
    return cube;
}

QString fillText(Fill fill) {
    return QStringList{NodeTree::tr("Free leaf"), NodeTree::tr("Blocked leaf"),
                       NodeTree::tr("Branch")}
        .at(static_cast<int>(fill));
}

} // namespace waysmith::editor
