// Names for new objects.
#pragma once

#include <waysmith/level/object_kinds.hpp>
#include <waysmith/tools/authoring/shared_names.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

/// Gives out names such as "guard 3" that no object has, nor any lock, as a new key's name
/// becomes its lock's too.
class ObjectNamer {
public:
    explicit ObjectNamer(const Level& level) : used_(keyNamesIn(level)) {
        for (const LevelObject& object : level.objects)
            used_.insert(object.name);
    }

    std::string next(ObjectKind kind) {
        const QString pattern =
            QCoreApplication::translate("Objects", patterns.at(static_cast<std::size_t>(kind)));
        for (;;) {
            std::string name = pattern.arg(++latest_[kind]).toStdString();
            if (!used_.contains(name)) return name;
        }
    }

private:
    static constexpr std::array patterns{
        QT_TRANSLATE_NOOP("Objects", "guard %1"),  QT_TRANSLATE_NOOP("Objects", "player %1"),
        QT_TRANSLATE_NOOP("Objects", "pillar %1"), QT_TRANSLATE_NOOP("Objects", "crate %1"),
        QT_TRANSLATE_NOOP("Objects", "rock %1"),   QT_TRANSLATE_NOOP("Objects", "door %1"),
        QT_TRANSLATE_NOOP("Objects", "lamp %1"),   QT_TRANSLATE_NOOP("Objects", "spawn %1"),
        QT_TRANSLATE_NOOP("Objects", "chest %1"),  QT_TRANSLATE_NOOP("Objects", "cart %1"),
        QT_TRANSLATE_NOOP("Objects", "area %1"),   QT_TRANSLATE_NOOP("Objects", "key %1")};
    std::set<std::string> used_;
    std::map<ObjectKind, int> latest_;
};

} // namespace waysmith::editor
