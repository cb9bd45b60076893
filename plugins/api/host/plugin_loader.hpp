// Finding and loading plugins. One that is broken is reported and skipped.
#pragma once

#include <waysmith/base/result.hpp>

#include <QObject>
#include <QStringList>

#include <vector>

namespace waysmith {

struct Plugins {
    /// The root object of each plugin. Plugins stay loaded until the program ends.
    std::vector<QObject*> roots{};
    std::vector<Error> problems{};

    template <class Interface>
    [[nodiscard]] std::vector<const Interface*> offering() const {
        std::vector<const Interface*> found;
        for (QObject* root : roots) {
            if (const auto* offered = qobject_cast<Interface*>(root)) found.push_back(offered);
        }
        return found;
    }
};

/// Those in WAYSMITH_PLUGIN_PATH, then the one that comes with the program.
QStringList pluginFolders();

/// Loads folder by folder, and by name within each.
Plugins loadPlugins(const QStringList& folders);

} // namespace waysmith
