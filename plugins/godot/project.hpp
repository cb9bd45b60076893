// The files of a Godot project that a scene refers to.
#pragma once

#include "text_resource.hpp"

#include <waysmith/plugin/map_format.hpp>

#include <QCoreApplication>

#include <memory>

namespace waysmith::godot {

struct Resource {
    QString type{};
    const Section* section = nullptr; ///< Null if it cannot be read.
    QString file{};                   ///< If it has one of its own.
};

/// Each file is read once. What cannot be read adds a warning to the map.
class Project {
    Q_DECLARE_TR_FUNCTIONS(Project)

public:
    Project(const SourceFile& file, SourceMap& map);

    /// Of the file that an `ExtResource(…)` names. Empty for any other value.
    QString pathOf(const Value& reference);
    /// Null if it cannot be read.
    const TextResource* load(const Value& reference);
    /// What an `ExtResource(…)` or a `SubResource(…)` stands for.
    Resource resourceOf(const Value& reference);
    QImage imageOf(const Value& reference);
    /// Once, however often it is said.
    void warn(const QString& warning);

private:
    const SourceFile& file_;
    SourceMap& map_;
    QString root_;
    std::map<QString, QString> paths_;
    std::map<QString, std::unique_ptr<TextResource>> files_;
    std::map<QString, QImage> images_;
};

} // namespace waysmith::godot
