#include "window/main_window.hpp"

#include "document/operating_system.hpp"
#include "inspect/action_keys.hpp"
#include "inspect/actions.hpp"
#include "inspect/floor_bar.hpp"
#include "inspect/legend_strip.hpp"
#include "inspect/long_task.hpp"
#include "inspect/notice_bar.hpp"
#include "route/route_panel.hpp"
#include "window/command_list.hpp"
#include "window/level_tabs.hpp"
#include "window/menus.hpp"
#include "window/problems_dock.hpp"
#include "window/shortcuts.hpp"
#include "window/status_line.hpp"
#include "window/welcome_page.hpp"

#include <QApplication>
#include <QCloseEvent>
#include <QComboBox>
#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace waysmith::editor {
namespace {

constexpr QLatin1StringView geometryKey{"window/geometry"};
constexpr QLatin1StringView layoutKey{"window/layout"};

QString droppedFile(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

/// Enter has queued its commit. If it lost the focus first, it would be closed twice.
bool isTableEditor(const QWidget& field) {
    for (const QWidget* above = &field; above != nullptr; above = above->parentWidget()) {
        if (above->inherits("QAbstractItemView")) return true;
    }
    return false;
}

} // namespace

MainWindow::MainWindow(const Plugins& plugins, std::span<const ModeFactory> modes)
    : providers_(plugins),
      workspace_(Algorithms(plugins)),
      files_(workspace_, Formats(plugins), this),
      view_(new MapView(workspace_, camera_)),
      notices_(new NoticeBar),
      link_(workspace_, files_, this),
      recoveryPrompts_(workspace_, files_, this),
      tabs_(new LevelTabs(workspace_, files_, camera_)),
      pages_(new QStackedWidget),
      routeDock_(new QDockWidget(tr("Path"))),
      problemsDock_(new ProblemsDock(problems_)),
      modes_({workspace_, *view_, files_, providers_, problems_}, modes) {
    modes_.setParent(this);
    setAcceptDrops(true);
    setStatusBar(new StatusLine(workspace_, *view_));
    addCentre();
    addDocks();
    addCommands(plugins);
    modes_.activate(0);
    restoreShortcuts(*menuBar(), modes_);
    view_->setFocus();

    connect(&workspace_, &Workspace::statusChanged, this, &MainWindow::showTitle);
    connect(
        &workspace_, &Workspace::opened, this, [] { longTaskPool().start(&returnFreedMemory); },
        Qt::QueuedConnection);
    connect(&workspace_, &Workspace::editRefused, this, [this](const QString& cause) {
        if (notices_->isHidden()) view_->holdStill();
        notices_->postUntilNextEdit(tr("That change was not made: %1.").arg(cause));
    });
    connect(&workspace_, &Workspace::statusChanged, notices_, [this] {
        const bool wasShown = !notices_->isHidden();
        notices_->noteEdit();
        if (wasShown && notices_->isHidden()) view_->holdStill();
    });
    QApplication::instance()->installEventFilter(this);
    connect(&files_, &LevelFiles::warned, notices_, &NoticeBar::postAboutLevel);
    connect(&workspace_, &Workspace::closing, notices_, &NoticeBar::leaveLevel);
    connect(&files_, &LevelFiles::done, this, &MainWindow::showStatus);
    connect(&files_, &LevelFiles::baked, this, [this] {
        if (problems_.all().empty()) return;
        showStatus(
            tr("The level has problems: see Ctrl+Shift+M. %1").arg(statusBar()->currentMessage()));
    });
    connect(&files_, &LevelFiles::created, this, [this] { modes_.activate(0); });
    connect(problemsDock_, &ProblemsDock::placeWanted, this, [this](Cell cell) {
        if (view_->isHidden()) modes_.activate(0);
        view_->pointOut(cell);
    });
    for (const Error& problem : plugins.problems)
        notices_->post(QString::fromStdString(problem.text()));
    showTitle();

    firstLayout_ = saveState();
    const QSettings settings;
    if (!restoreGeometry(settings.value(geometryKey).toByteArray())) {
        resize(QSize(1600, 1000).boundedTo(screen()->availableSize() - QSize(0, 32)));
    }
    restoreState(settings.value(layoutKey).toByteArray());
    modes_.showInspector();
}

MainWindow::~MainWindow() {
    QApplication::instance()->removeEventFilter(this);
    // The widgets use the members, which would otherwise go first.
    view_->setTools({});
    view_->setOverlays({});
    view_->setBackdrop(nullptr);
    delete modes_.inspectorDock();
    delete modes_.dock();
    delete routeDock_;
    delete problemsDock_;
    delete statusBar();
    delete centralWidget();
}

void MainWindow::addCentre() {
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* part : QList<QWidget*>{tabs_, notices_, link_.bar()} + recoveryPrompts_.bars())
        column->addWidget(part);
    column->addWidget(pages_, 1);
    pages_->addWidget(makeLevelPage());
    pages_->addWidget(new WelcomePage(files_));
    connect(tabs_, &LevelTabs::welcomeShown, this, &MainWindow::showWelcome);
    connect(&link_, &MapLink::artChanged, view_, qOverload<>(&QWidget::update));
    view_->setBackdrop(&link_);
    connect(&modes_, &ModeSwitch::chosen, tabs_, [this] { tabs_->showWelcome(false); });
}

void MainWindow::showWelcome(bool isShown) {
    pages_->setCurrentIndex(isShown ? 1 : 0);
    for (QDockWidget* dock : std::exchange(docksAway_, {}))
        dock->show();
    for (QDockWidget* dock :
         QList<QDockWidget*>{routeDock_, modes_.dock(), modes_.inspectorDock(), problemsDock_}) {
        if (!isShown || dock->isHidden()) continue;
        docksAway_ << dock;
        dock->hide();
    }
    if (!isShown) view_->setFocus();
}

QWidget* MainWindow::makeLevelPage() {
    auto* legend = new LegendStrip;
    const auto showLegend = [this, legend] {
        legend->setLegend(modes_.listsTerrains() ? view_->legend() : view_->overlayLegend());
    };
    connect(view_, &MapView::lookChanged, legend, showLegend);
    connect(view_, &MapView::legendDue, legend, showLegend);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(0);
    auto* floors = new FloorBar(workspace_, camera_);
    column->addWidget(floors);
    connect(&modes_, &ModeSwitch::activated, floors,
            [this, floors] { floors->setWanted(!view_->isHidden()); });
    auto* views = new QHBoxLayout;
    views->setSpacing(3);
    column->addLayout(views, 1);
    views->addWidget(view_, 1);
    for (QWidget* centre : modes_.widgets(&ModeParts::centre))
        views->addWidget(centre, 1);
    for (QWidget* beside : modes_.widgets(&ModeParts::beside))
        views->addWidget(beside, 1);
    for (QWidget* footer : modes_.widgets(&ModeParts::footer))
        column->addWidget(footer);
    column->addWidget(legend);
    return page;
}

void MainWindow::addDocks() {
    auto* route = new RoutePanel(workspace_);
    connect(route, &RoutePanel::refused, notices_, &NoticeBar::postUntilNextEdit);
    routeDock_->setObjectName("routeDock");
    routeDock_->setWidget(route);
    addDockWidget(Qt::RightDockWidgetArea, routeDock_);
    addDockWidget(Qt::RightDockWidgetArea, modes_.dock());
    addDockWidget(Qt::LeftDockWidgetArea, modes_.inspectorDock());
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addDockWidget(Qt::BottomDockWidgetArea, problemsDock_);
    resizeDocks({problemsDock_}, {fontMetrics().height() * 6}, Qt::Vertical);
    problemsDock_->hide();
    statusBar()->addPermanentWidget(problemsDock_->button());
    connect(&modes_, &ModeSwitch::activated, routeDock_, [this] {
        const bool isWanted = isRouteDockAway_ || !routeDock_->isHidden();
        isRouteDockAway_ = isWanted && modes_.standsAlone();
        if (isWanted) routeDock_->setVisible(!isRouteDockAway_);
    });
    resizeDocks({routeDock_}, {fontMetrics().horizontalAdvance('0') * 44}, Qt::Horizontal);
}

void MainWindow::addCommands(const Plugins& plugins) {
    Commands file = Menus::file(*this, workspace_, files_, *view_);
    const Commands edit =
        Menus::edit(*this, workspace_, *view_, modes_.actions(&ModeParts::inEditMenu));
    const Commands view = Menus::view(*this, *view_);
    connect(&modes_, &ModeSwitch::activated, view_, [this, ofMap = edit.ofMap + view.ofMap] {
        for (QAction* action : ofMap)
            action->setEnabled(!view_->isHidden());
    });
    view.menu->addSeparator();
    view.menu->addActions(modes_.switches());
    view.menu->addSeparator();
    view.menu->addActions(
        {makeAction(this,
                    {tr("Ne&xt Level"), {}, {Qt::CTRL | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageDown}},
                    [this] { tabs_->step(1); }),
         makeAction(this,
                    {tr("Pre&vious Level"),
                     {},
                     {Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageUp}},
                    [this] { tabs_->step(-1); }),
         makeAction(this, {tr("&Welcome Page")}, [this] { tabs_->showWelcome(true); })});
    edit.menu->addActions(
        {makeAction(this, {tr("Sh&ortcuts…")},
                    [this] { editShortcuts(*this, *menuBar(), modes_); }),
         makeAction(this, {tr("&Find a Command…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_P}},
                    [this] { searchActions(*this, *menuBar()); })});
    QMenu* panels = view.menu->addMenu(tr("&Panels"));
    panels->addActions({routeDock_->toggleViewAction(), modes_.dock()->toggleViewAction(),
                        modes_.makeInspectorToggle(), problemsDock_->toggle()});
    panels->addAction(makeAction(this, {tr("&Reset Layout")}, [this] {
        restoreState(firstLayout_);
        modes_.showInspector();
    }));

    QList<QMenu*> menus{
        file.menu, edit.menu, view.menu,
        makeMapMenu(*this, workspace_, link_, modes_.actions(&ModeParts::inMapMenu))};
    menus << modes_.makeMenus(this) << Menus::help(*this, plugins);
    for (QMenu* menu : menus)
        menuBar()->addMenu(menu);
    modes_.shareKeys(commandsAmong(menuBar()->actions()));

    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName("toolBar");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->toggleViewAction()->setVisible(false);
    QAction* exportBake = file.toolBar.takeLast();
    bar->addActions(file.toolBar);
    bar->addSeparator();
    bar->addActions(edit.toolBar);
    bar->addSeparator();
    modes_.fill(*bar);
    bar->addActions(view.toolBar);
    bar->addSeparator();
    bar->addWidget(buttonFor(exportBake));
}

void MainWindow::showStatus(const QString& message) {
    constexpr int milliseconds = 6000;
    statusBar()->showMessage(message, milliseconds);
}

void MainWindow::showTitle() {
    const Document& document = workspace_.document();
    // Qt reads "[*]" as the place of the unsaved mark, unless it is doubled.
    setWindowTitle(
        tr("%1[*] – Waysmith").arg(QString(document.origin().name).replace("[*]", "[*][*]")));
    setWindowModified(document.isModified());
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    // After Enter in a panel's field, letters and full stops are commands again.
    const auto* key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    if (key != nullptr && (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter)) {
        const auto* box = qobject_cast<QComboBox*>(watched);
        const bool isField =
            watched->inherits("QAbstractSpinBox") || (box != nullptr && box->isEditable());
        const auto* field = qobject_cast<QWidget*>(watched);
        if (isField && field->window() == this && !isTableEditor(*field))
            QTimer::singleShot(0, view_, qOverload<>(&QWidget::setFocus));
    }
    return QMainWindow::eventFilter(watched, event);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    // A panel had the focus, or the 3D view, and no use for the key.
    if (event->key() == Qt::Key_Escape) {
        if (view_->hasFocus()) emit view_->escaped();
        view_->setFocus();
    }
    QMainWindow::keyPressEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    view_->setFocus(); // Commits whatever is half typed in a panel.
    event->setAccepted(files_.mayQuit());
    if (!event->isAccepted()) return;
    workspace_.saveSetUp();
    tabs_->showWelcome(false); // Its docks are away.
    if (isRouteDockAway_) routeDock_->show();
    problemsDock_->leaveMode();
    QSettings settings;
    settings.setValue(geometryKey, saveGeometry());
    settings.setValue(layoutKey, saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // A file manager would delete the file after a move, and stays frozen until the drop returns.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    QTimer::singleShot(0, this, [this, path = droppedFile(*event)] { files_.open(path); });
}

} // namespace waysmith::editor
