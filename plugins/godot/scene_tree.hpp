// A scene's nodes, with those of the scenes that it instances, and where each one is.
#pragma once

#include "project.hpp"

#include <QTransform>

namespace waysmith::godot {

struct Node {
    QStringList path{}; ///< Of names, from below the root. Empty for the root.
    QString name{};
    QString type{};
    std::optional<std::size_t> parent{};
    bool isInner = false; ///< Below the root of an instanced scene.
    Values values{};
    QTransform placing{}; ///< From its own pixels to the scene's.
    bool isVisible = true;
    double depth = 0; ///< Higher ones are drawn later.
};

/// Each after its parent.
std::vector<Node> nodesOf(const TextResource& scene, Project& project);

} // namespace waysmith::godot
