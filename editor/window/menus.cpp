#include "window/menus.hpp"

#include "files/grid_dialog.hpp"
#include "host/sight_providers.hpp"
#include "inspect/actions.hpp"
#include "window/samples.hpp"
#include "window/theme.hpp"

#include <waysmith/tools/authoring/floor_edits.hpp>

#include <QDir>
#include <QMenu>
#include <QSettings>

namespace waysmith::editor {
namespace {

template <class Handler>
QAction* addAction(QMenu* menu, const ActionSpec& spec, Handler handler) {
    QAction* action = makeAction(menu, spec, std::move(handler));
    menu->addAction(action);
    return action;
}

/// A check mark that is kept in the settings. `apply` is also called at once.
QAction* addSetting(QMenu* menu, const ActionSpec& spec, const QString& key, bool initially,
                    const std::function<void(bool)>& apply) {
    QAction* action = addAction(menu, spec, [key, apply](bool on) {
        QSettings().setValue(key, on);
        apply(on);
    });
    action->setCheckable(true);
    action->setChecked(QSettings().value(key, initially).toBool());
    apply(action->isChecked());
    return action;
}

void listRecentFiles(QMenu* menu, LevelFiles& files) {
    constexpr int widest = 520;
    menu->clear();
    const QStringList paths = FilePrompts::recentFiles();
    for (const QString& path : paths) {
        const QString shown =
            menu->fontMetrics().elidedText(QDir::toNativeSeparators(path), Qt::ElideMiddle, widest);
        addAction(menu, {plainMenuText(shown)}, [&files, path] { files.open(path); });
    }
    menu->addSeparator();
    addAction(menu,
              {paths.isEmpty() ? Menus::tr("No Recent Files") : Menus::tr("&Clear This List")},
              &FilePrompts::clearRecentFiles)
        ->setEnabled(!paths.isEmpty());
}

void listSamplesIn(QMenu* menu, LevelFiles& files) {
    menu->setProperty(menuIconSizeProperty, 60);
    for (const Sample& sample : listSamples()) {
        // Find a Command knows it by its title and by its file.
        QAction* action = addAction(
            menu, {Menus::tr("%1 · %2").arg(sample.title, sample.file), {}, {}, sample.purpose},
            [&files, file = sample.file] { files.openSample(file); });
        action->setObjectName(sample.file);
        action->setText(sample.title + '\t' + sample.purpose);
        action->setIcon(sample.picture());
    }
}

void showText(QWidget& window, const QString& title, const QString& text) {
    QMessageBox box(QMessageBox::NoIcon, title, text, QMessageBox::Close, &window);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

QString describePlugins(const Plugins& plugins) {
    QStringList lines{Menus::tr("Formats:")};
    const Formats formats(plugins);
    for (const auto& kind : {formats.levelFormats(), formats.sceneFormats()}) {
        for (const FormatInfo& format : kind)
            lines << "    " + format.name + " (." + format.extensions.join(", .") + ')';
    }
    lines << QString() << Menus::tr("Searches:");
    for (const SearchAlgorithm* algorithm : plugins.offering<SearchAlgorithm>())
        lines << "    " + algorithm->algorithmInfo().name;
    lines << QString() << Menus::tr("Sight providers:");
    const SightProviders providers(plugins);
    for (const SightProvider* provider : providers.extra())
        lines << "    " + QString::fromStdString(provider->providerInfo().name);
    lines << QString() << Menus::tr("Plugins are loaded from:");
    for (const QString& folder : pluginFolders())
        lines << "    " + QDir::toNativeSeparators(folder);
    for (const Error& problem : plugins.problems)
        lines << QString() << QString::fromStdString(problem.text());
    return lines.join('\n');
}

} // namespace

Commands Menus::file(QWidget& window, Workspace& workspace, LevelFiles& files, MapView& view) {
    // Moving the focus first commits whatever is half typed in a panel.
    const auto run = [&files, &view](bool (LevelFiles::*command)()) {
        return [&files, &view, command] {
            view.setFocus();
            (files.*command)();
        };
    };
    auto* menu = new QMenu(tr("&File"), &window);
    Commands commands{menu};
    commands.toolBar << addAction(menu, {tr("&New…"), "new", {QKeySequence::New}},
                                  run(&LevelFiles::createLevel))
                     << addAction(menu, {tr("&Open…"), "open", {QKeySequence::Open}},
                                  run(&LevelFiles::chooseAndOpen));
    addAction(menu, {tr("&Import a Map…"), "import", {}, tr("From Tiled, LDtk, an image or CSV")},
              run(&LevelFiles::chooseAndImport));
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    QObject::connect(recent, &QMenu::aboutToShow, recent,
                     [recent, &files] { listRecentFiles(recent, files); });
    listSamplesIn(menu->addMenu(tr("Open Sa&mple")), files);
    menu->addSeparator();
    commands.toolBar << addAction(menu, {tr("&Save"), "save", {QKeySequence::Save}},
                                  run(&LevelFiles::save));
    addAction(menu, {tr("Save &As…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
              run(&LevelFiles::saveAs));
    menu->addSeparator();
    commands.toolBar << addAction(menu,
                                  {tr("&Export Baked Data"),
                                   "export",
                                   {Qt::CTRL | Qt::Key_E},
                                   tr("Write the .wsnav file that a game loads")},
                                  run(&LevelFiles::exportBake));
    commands.toolBar.back()->setIconText(tr("Export"));
    addAction(menu, {tr("Export &Baked Data As…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_E}},
              run(&LevelFiles::exportBakeAs));
    addAction(menu, {tr("Export a &Copy in Another Format…")}, run(&LevelFiles::exportMap));
    menu->addSeparator();
    QAction* reload = addAction(menu, {tr("Re&load from Disk")}, run(&LevelFiles::reload));
    QObject::connect(&workspace, &Workspace::statusChanged, reload, [reload, &workspace] {
        reload->setEnabled(workspace.document().origin().isWritable);
    });
    addAction(menu, {tr("Close Le&vel"), {}, {Qt::CTRL | Qt::Key_W}}, run(&LevelFiles::close));
    addAction(menu, {tr("&Quit"), {}, {Qt::CTRL | Qt::Key_Q}}, [&window] { window.close(); });
    return commands;
}

Commands Menus::edit(QWidget& window, Workspace& workspace, const MapView& view,
                     const QList<QAction*>& ofModes) {
    // Taking back what cannot be seen would look like doing nothing.
    const auto showing = [&workspace, &view](void (Document::*step)()) {
        return [&workspace, &view, step] {
            // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the step changes it.
            const Level before = workspace.level();
            (workspace.document().*step)();
            const std::vector<int> floors = floorsRepainted(before, workspace.level());
            if (!floors.empty() && std::ranges::count(floors, view.camera().floor()) == 0)
                view.camera().showFloor(floors.front());
        };
    };
    auto* menu = new QMenu(tr("&Edit"), &window);
    QAction* undo =
        addAction(menu, {tr("&Undo"), "undo", {QKeySequence::Undo}}, showing(&Document::undo));
    QAction* redo = addAction(
        menu, {tr("&Redo"), "redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}},
        showing(&Document::redo));
    const auto showHistory = [&workspace, undo, redo] {
        const QUndoStack& history = workspace.document().history();
        undo->setEnabled(history.canUndo());
        undo->setText(tr("&Undo %1").arg(plainMenuText(history.undoText())).trimmed());
        redo->setEnabled(history.canRedo());
        redo->setText(tr("&Redo %1").arg(plainMenuText(history.redoText())).trimmed());
    };
    QObject::connect(&workspace, &Workspace::statusChanged, menu, showHistory);
    showHistory();
    menu->addSeparator();
    addToMenu(*menu, ofModes);

    menu->addSeparator();
    const auto putEnd = [&workspace, &view](End end) {
        return [&workspace, &view, end] { workspace.route().setEnd(end, view.lastHoveredCell()); };
    };
    addAction(menu, {tr("Put &Start at the Mouse"), {}, {Qt::Key_1}}, putEnd(End::Start));
    addAction(menu, {tr("Put &Goal at the Mouse"), {}, {Qt::Key_2}}, putEnd(End::Goal));
    addAction(menu, {tr("S&wap Start and Goal"), {}, {Qt::Key_3}}, [&workspace] {
        const auto ends = workspace.route().ends();
        if (ends) workspace.route().setEnds({ends->goal, ends->start});
    });
    const QList<QAction*> ends = menu->actions().last(3);
    menu->addSeparator();
    addAction(menu, {tr("&Level Settings…")}, [&window, &workspace] {
        GridDialog dialog(workspace.level().grid, GridDialog::Purpose::Settings, &window);
        if (dialog.exec() != QDialog::Accepted) return;
        workspace.document().edit(tr("Level Settings"),
                                  [&](Level& level) { level.grid = dialog.grid(); });
    });
    return {menu, {undo, redo}, ends};
}

Commands Menus::view(QWidget& window, MapView& view) {
    Camera& camera = view.camera();
    const auto zoomBy = [&camera](double factor) {
        return [&camera, factor] { camera.zoomTo(camera.viewport().scale * factor); };
    };
    auto* menu = new QMenu(tr("&View"), &window);
    addAction(menu, {tr("Zoom &In"), {}, {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal}},
              zoomBy(1.5));
    addAction(menu, {tr("Zoom &Out"), {}, {Qt::CTRL | Qt::Key_Minus}}, zoomBy(1 / 1.5));
    addAction(menu, {tr("&Normal Size"), {}, {Qt::CTRL | Qt::Key_0}},
              [&camera] { camera.zoomTo(Camera::naturalScale); });
    QAction* fit = addAction(menu, {tr("&Fit Map in View"), "fit", {Qt::CTRL | Qt::Key_Slash}},
                             [&camera] { camera.fit(); });
    addAction(menu, {tr("Go to &Cell…"), {}, {Qt::CTRL | Qt::Key_L}},
              [&window, &view] { goToCell(window, view.scene().level, view); });
    menu->addSeparator();
    addAction(menu, {tr("Floor A&bove"), {}, {Qt::Key_PageUp}},
              [&camera] { camera.showFloor(camera.floor() + 1); });
    addAction(menu, {tr("Floor Be&low"), {}, {Qt::Key_PageDown}},
              [&camera] { camera.showFloor(camera.floor() - 1); });
    QAction* sideBySide =
        addAction(menu, {tr("Floors Side by Sid&e"), "side-by-side", {Qt::CTRL | Qt::Key_B}},
                  [&camera](bool isOn) { camera.setSideBySide(isOn); });
    sideBySide->setCheckable(true);
    QObject::connect(&camera, &Camera::floorChanged, sideBySide,
                     [&camera, sideBySide] { sideBySide->setChecked(camera.isSideBySide()); });
    menu->addSeparator();
    QAction* grid = addSetting(
        menu, {tr("&Grid Lines"), "grid", {Qt::CTRL | Qt::Key_G}}, "view/grid", true,
        [&view](bool on) { view.setGridLines(on ? GridLines::Shown : GridLines::Hidden); });
    QAction* heat = addSetting(menu,
                               {tr("&Heat Map"),
                                "heat",
                                {Qt::Key_H},
                                tr("Colour cells by their cost to the chosen profile")},
                               "view/heat", false, [&view](bool on) {
                                   view.setColouring(on ? Colouring::Heat : Colouring::Terrain);
                               });
    const QList<QAction*> ofMap = menu->actions();
    addSetting(menu, {tr("&Dark Theme"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_D}}, "view/dark", true,
               [](bool on) { applyTheme(on ? Theme::Dark : Theme::Light); });
    return {menu, {grid, heat, fit}, ofMap};
}

QMenu* Menus::help(QWidget& window, const Plugins& plugins) {
    auto* menu = new QMenu(tr("&Help"), &window);
    addAction(menu, {tr("&Mouse and Pointer"), {}, {Qt::Key_F1}}, [&window] {
        showText(window, tr("Mouse and Pointer"),
                 tr("Left button: use the tool, or drag S or G\n"
                    "Right button: pick a terrain or drag out a stamp in Paint mode,\n"
                    "    set a breakpoint in Search mode, aim the chosen unit in Sight mode\n"
                    "Middle button, or Space and the left button: pan\n"
                    "Wheel: zoom at the mouse\n"
                    "In 3D: drag to orbit; the right button looks about, and the arrow keys fly\n"
                    "Escape: give up a drag, a stamp or a selection\n\n"
                    "Without a mouse: Enter shows a pointer that the arrow keys move.\n"
                    "    Then Enter is the left button, and Backspace the right.\n\n"
                    "The menus show every key."));
    });
    addAction(menu, {tr("&Plugins")},
              [&window, plugins] { showText(window, tr("Plugins"), describePlugins(plugins)); });
    addAction(menu, {tr("&About Waysmith")}, [&window] {
        showText(window, tr("About Waysmith"),
                 tr("Waysmith %1\nA level editor and debugger for game navigation.\n\n"
                    "Under the MIT licence. Built with Qt %2.")
                     .arg(WAYSMITH_VERSION, qVersion()));
    });
    return menu;
}

} // namespace waysmith::editor
