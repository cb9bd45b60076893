// Names for new objects.
#pragma once

#include "document/unused_name.hpp"

#include <waysmith/level/object_kinds.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

/// A name such as "guard 3" that no object has.
inline std::string unusedObjectName(const Level& level, ObjectKind kind) {
    constexpr std::array patterns{
        QT_TRANSLATE_NOOP("Objects", "guard %1"),  QT_TRANSLATE_NOOP("Objects", "player %1"),
        QT_TRANSLATE_NOOP("Objects", "pillar %1"), QT_TRANSLATE_NOOP("Objects", "crate %1"),
        QT_TRANSLATE_NOOP("Objects", "rock %1"),   QT_TRANSLATE_NOOP("Objects", "door %1"),
        QT_TRANSLATE_NOOP("Objects", "lamp %1"),   QT_TRANSLATE_NOOP("Objects", "spawn %1"),
        QT_TRANSLATE_NOOP("Objects", "chest %1"),  QT_TRANSLATE_NOOP("Objects", "cart %1")};
    return unusedName(level.objects, QCoreApplication::translate(
                                         "Objects", patterns.at(static_cast<std::size_t>(kind))));
}

} // namespace waysmith::editor
