#include "host/plugin_loader.hpp"

#include <waysmith/plugin/map_art.hpp>
#include <waysmith/plugin/map_format.hpp>
#include <waysmith/plugin/scenario_format.hpp>
#include <waysmith/plugin/scene_format.hpp>
#include <waysmith/plugin/search_algorithm.hpp>
#include <waysmith/plugin/sight_provider.hpp>

#include <QCoreApplication>
#include <QDir>
#include <QJsonObject>
#include <QLibrary>
#include <QPluginLoader>

namespace waysmith {
namespace {

Result<QObject*> loadPlugin(const QString& path) {
    const auto skipped = [&](const QString& reason) {
        const QString cause = QCoreApplication::translate("Plugins", "plugin skipped: %1");
        return Error{cause.arg(reason).toStdString(), path.toStdString()};
    };
    QPluginLoader loader(path);
    // Resolve every symbol now, so that a missing one is an error here and not a crash later.
    loader.setLoadHints(loader.loadHints() | QLibrary::ResolveAllSymbolsHint);
    // Reading the metadata runs none of the plugin's code.
    const QString interface = loader.metaData().value("IID").toString();
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): each is a name joined to the version.
    const QStringList known{WAYSMITH_LEVEL_FORMAT_IID,     WAYSMITH_SCENARIO_FORMAT_IID,
                            WAYSMITH_SEARCH_ALGORITHM_IID, WAYSMITH_SIGHT_PROVIDER_IID,
                            WAYSMITH_SCENE_FORMAT_IID,     WAYSMITH_FLIGHT_LIST_FORMAT_IID,
                            WAYSMITH_MAP_FORMAT_IID};
    // NOLINTEND(bugprone-suspicious-missing-comma)
    const QString version = interface.section('/', 1);
    if (interface.startsWith("waysmith.") && version != WAYSMITH_PLUGIN_VERSION) {
        // The first release numbered its interfaces instead.
        return skipped(
            QCoreApplication::translate(
                "Plugins", "it was built for Waysmith %1, and this is %2; build it again")
                .arg(version == "1" ? "0.1.0" : version, WAYSMITH_PLUGIN_VERSION));
    }
    if (!interface.isEmpty() && !known.contains(interface)) {
        return skipped(QCoreApplication::translate("Plugins", "this Waysmith has no interface %1")
                           .arg(interface));
    }
    try {
        QObject* root = loader.instance();
        if (root == nullptr) return skipped(loader.errorString());
        if (root->qt_metacast(qPrintable(interface)) != nullptr) return root;
        return skipped(
            QCoreApplication::translate("Plugins", "it does not implement %1").arg(interface));
    } catch (const std::exception& fault) {
        return skipped(QString::fromUtf8(fault.what()));
    } catch (...) {
        return skipped(QCoreApplication::translate("Plugins", "it failed while starting"));
    }
}

} // namespace

QStringList pluginFolders() {
    QStringList folders = qEnvironmentVariable("WAYSMITH_PLUGIN_PATH")
                              .split(QDir::listSeparator(), Qt::SkipEmptyParts);
    folders << QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../lib/waysmith/plugins");
    return folders;
}

Plugins loadPlugins(const QStringList& folders) {
    // Qt's own limit, in megabytes, would stop plugins at 5,792 pixels a side. A pixel may take 8
    // bytes.
    QImageReader::setAllocationLimit(8 * (maxImageSide / 1024) * (maxImageSide / 1024));
    Plugins plugins;
    for (const QString& folder : folders) {
        for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
            if (!QLibrary::isLibrary(file.fileName())) continue;
            const auto root = loadPlugin(file.absoluteFilePath());
            if (!root) {
                plugins.problems.push_back(root.error());
            } else if (std::ranges::count(plugins.roots, *root) == 0) {
                plugins.roots.push_back(*root);
            }
        }
    }
    return plugins;
}

} // namespace waysmith
