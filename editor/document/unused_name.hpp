// Names for new terrains, profiles, markers and objects.
#pragma once

#include <QString>

#include <set>
#include <string>

namespace waysmith::editor {

/// `pattern` with the lowest number for its %1 that gives a name that no entry has.
template <class Entries>
std::string unusedName(const Entries& entries, const QString& pattern) {
    std::set<std::string_view> used;
    for (const auto& entry : entries)
        used.insert(entry.name);
    for (int number = 1;; ++number) {
        std::string name = pattern.arg(number).toStdString();
        if (!used.contains(name)) return name;
    }
}

} // namespace waysmith::editor
