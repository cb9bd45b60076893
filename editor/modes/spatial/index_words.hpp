// What Spatial mode calls indexes and their nodes.
#pragma once

#include "modes/spatial/spatial_session.hpp"

#include <QCoreApplication>

namespace waysmith::editor {

struct IndexWords {
    Q_DECLARE_TR_FUNCTIONS(IndexWords)

public:
    /// In the order of their enumerators.
    static QStringList kinds();
    static QStringList builds();
    /// Short, with the settings that tell it from others of its kind: "BVH, SAH".
    static QString brief(const spatial::IndexSettings& settings);

    static QString node(const spatial::IndexMap& map, std::size_t node);
    static QString bounds(const spatial::Bounds<2>& box);
    /// Several lines.
    static QString details(const IndexSnapshot& snapshot, const IndexChoice& choice);
};

} // namespace waysmith::editor
