// An octree as the rows of the inspector's tree. A node's number spells out its cube.
#pragma once

#include "inspect/node_tree.hpp"

#include <waysmith/tools/inspection/octrees.hpp>

namespace waysmith::editor {

std::shared_ptr<const TreeSource> rowsOf(Octree octree);
std::size_t numberOfCube(const Cube& cube);
Cube cubeOfNumber(std::size_t number);
QString fillText(Fill fill);

} // namespace waysmith::editor
