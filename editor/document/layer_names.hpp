// What the layers are called.
#pragma once

#include <waysmith/tools/authoring/map_layers.hpp>

#include <QCoreApplication>

#include <array>

namespace waysmith::editor {

inline QString layerName(MapLayer layer) {
    constexpr std::array<const char*, mapLayerCount> names{
        QT_TRANSLATE_NOOP("Layers", "Objects"),
        QT_TRANSLATE_NOOP("Layers", "Markers"),
        QT_TRANSLATE_NOOP("Layers", "Links"),
        QT_TRANSLATE_NOOP("Layers", "Thin walls and ledges"),
        QT_TRANSLATE_NOOP("Layers", "Extra cost"),
        QT_TRANSLATE_NOOP("Layers", "Heights"),
        QT_TRANSLATE_NOOP("Layers", "Terrain"),
        QT_TRANSLATE_NOOP("Layers", "Art")};
    return QCoreApplication::translate("Layers", names.at(static_cast<std::size_t>(layer)));
}

} // namespace waysmith::editor
