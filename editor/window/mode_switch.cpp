#include "window/mode_switch.hpp"

#include "inspect/action_keys.hpp"
#include "inspect/actions.hpp"

#include <QActionGroup>
#include <QDockWidget>
#include <QMenu>
#include <QStackedWidget>
#include <QToolBar>
#include <QToolButton>

namespace waysmith::editor {

ModeSwitch::ModeSwitch(const ModeContext& context, std::span<const ModeFactory> factories)
    : view_(context.view),
      path_(context.workspace),
      ends_(context.workspace),
      routeTool_(context.workspace, ends_),
      switches_(new QActionGroup(this)),
      panels_(new QStackedWidget),
      dock_(new QDockWidget),
      inspectors_(new QStackedWidget),
      inspectorDock_(new QDockWidget(tr("Inspector"))) {
    inspectorDock_->setObjectName("inspectorDock");
    inspectorDock_->setWidget(inspectors_);
    inspectorDock_->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetFloatable);
    dock_->setObjectName("modeDock");
    dock_->setWidget(panels_);
    for (const ModeFactory& make : factories)
        add(make(context));
}

void ModeSwitch::add(std::unique_ptr<Mode> mode) {
    const std::size_t index = entries_.size();
    const auto activateIt = [this, index] { activate(index); };
    ModeParts parts = mode->makeParts();
    const QKeySequence key(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index));
    QAction* chooser =
        makeAction(this, {tr("%1 Mode").arg(parts.name), parts.icon, {key}}, activateIt);
    chooser->setIconText(parts.name);
    chooser->setCheckable(true);
    switches_->addAction(chooser);
    panels_->addWidget(parts.panel);
    if (parts.inspector != nullptr) inspectors_->addWidget(parts.inspector);
    const QList<QAction*> commands =
        commandsAmong(parts.actions + parts.inEditMenu + parts.inMapMenu);
    for (QAction* action : commands)
        connect(action, &QAction::triggered, this, activateIt);
    connect(mode.get(), &Mode::canvasChanged, this, &ModeSwitch::showCanvas);
    connect(mode.get(), &Mode::wanted, this, activateIt);
    mode->setParent(this);
    entries_.push_back({std::move(mode), std::move(parts), chooser, commands});
}

const ModeSwitch::Entry* ModeSwitch::ownerOf(const QAction* action) const {
    const auto owner = std::ranges::find_if(
        entries_, [action](const Entry& entry) { return entry.commands.contains(action); });
    return owner != entries_.end() ? &*owner : nullptr;
}

bool ModeSwitch::areOfDifferentModes(const QAction* one, const QAction* other) const {
    return ownerOf(one) != nullptr && ownerOf(other) != nullptr && ownerOf(one) != ownerOf(other);
}

void ModeSwitch::shareKeys(const QList<QAction*>& actions) {
    std::ranges::copy_if(actions, std::back_inserter(shell_.commands),
                         [this](const QAction* action) { return ownerOf(action) == nullptr; });
}

void ModeSwitch::dealKeys() {
    QSet<QKeySequence> taken;
    const auto deal = [&](const Entry& entry) {
        // Where nothing of the other modes shows, a stray letter must not lead off to one.
        const bool isAside = standsAlone() && &entry != active_ && &entry != &shell_;
        for (QAction* action : entry.commands) {
            Keys keys = keysOf(*action);
            keys.removeIf([&](const QKeySequence& key) {
                return taken.contains(key) ||
                       (isAside && !key[0].keyboardModifiers().testFlag(Qt::ControlModifier));
            });
            action->setShortcuts(keys);
            taken += QSet(keys.begin(), keys.end());
        }
    };
    deal(*active_);
    deal(shell_);
    for (const Entry& entry : entries_) {
        if (&entry != active_) deal(entry);
    }
}

QList<QWidget*> ModeSwitch::widgets(QWidget* ModeParts::*place) const {
    QList<QWidget*> found;
    for (const Entry& entry : entries_) {
        if (entry.parts.*place != nullptr) found << entry.parts.*place;
    }
    return found;
}

QList<QAction*> ModeSwitch::actions(QList<QAction*> ModeParts::*menu) const {
    QList<QAction*> found;
    for (const Entry& entry : entries_)
        found << entry.parts.*menu;
    return found;
}

QAction* ModeSwitch::makeInspectorToggle() {
    QAction* toggle =
        makeAction(this, {tr("&Inspector"), {}, {Qt::CTRL | Qt::Key_I}}, [this](bool on) {
            wantsInspector_ = on;
            showInspector();
        });
    toggle->setCheckable(true);
    toggle->setChecked(wantsInspector_);
    return toggle;
}

void ModeSwitch::showInspector() {
    QWidget* inspector = active_->parts.inspector;
    if (inspector != nullptr) inspectors_->setCurrentWidget(inspector);
    inspectorDock_->setVisible(wantsInspector_ && inspector != nullptr);
}

QList<QMenu*> ModeSwitch::makeMenus(QWidget* parent) const {
    QList<QMenu*> menus;
    QString mnemonics = tr("FEVMH", "the mnemonics of File, Edit, View, Map and Help");
    for (const Entry& entry : entries_) {
        QString title = entry.parts.name;
        const auto* free = std::find_if(title.cbegin(), title.cend(), [&](QChar letter) {
            return !mnemonics.contains(letter, Qt::CaseInsensitive);
        });
        if (free != title.cend()) {
            mnemonics += *free;
            title.insert(free - title.cbegin(), '&');
        }
        auto* menu = new QMenu(title, parent);
        addToMenu(*menu, entry.parts.actions);
        menu->addActions(entry.parts.settings);
        menus << menu;
    }
    return menus;
}

void ModeSwitch::fill(QToolBar& bar) {
    for (QAction* chooser : switches())
        bar.addWidget(buttonFor(chooser));
    bar.addSeparator();
    bar_ = &bar;
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    endOfTools_ = bar.addWidget(spacer);
}

QList<QAction*> ModeSwitch::switches() const {
    return switches_->actions();
}

void ModeSwitch::activate(std::size_t index) {
    Entry& next = entries_.at(index);
    emit chosen();
    if (&next == active_) return;
    const QPointer<QWidget> focus = view_.window()->focusWidget();
    const bool wasFocusShown = focus != nullptr && focus->isVisible();
    if (active_ != nullptr) {
        active_->mode->setActive(false);
        for (QAction* action : active_->parts.toolBar)
            bar_->removeAction(action);
    }
    active_ = &next;
    dealKeys();
    for (const Entry& entry : entries_) {
        if (entry.parts.footer != nullptr) entry.parts.footer->setVisible(&entry == active_);
        if (entry.parts.centre != nullptr) entry.parts.centre->setVisible(&entry == active_);
    }
    view_.setVisible(next.parts.centre == nullptr);
    view_.setFocusProxy(next.parts.centre);
    bar_->insertActions(endOfTools_, next.parts.toolBar);
    next.chooser->setChecked(true);
    panels_->setCurrentWidget(next.parts.panel);
    dock_->setWindowTitle(next.parts.name);
    showInspector();
    emit activated();
    next.mode->setActive(true);
    showCanvas();
    // Qt would pass it to whichever field is next, and that would swallow the tools' keys.
    if (wasFocusShown && (focus == nullptr || !focus->isVisible())) view_.setFocus();
}

void ModeSwitch::showCanvas() {
    if (active_ == nullptr) return;
    std::vector<const Overlay*> overlays = active_->mode->overlays();
    std::vector<Tool*> tools{active_->mode->tool()};
    if (!standsAlone()) {
        for (const Entry& entry : entries_) {
            if (&entry == active_) continue;
            for (const Overlay* guest : entry.mode->overlaysElsewhere(active_->parts)) {
                // A map has one tint, and the legend must not speak of another.
                const auto tints = [this](const Overlay* overlay) {
                    return overlay->tint(view_.scene()) != nullptr;
                };
                if (!tints(guest) ||
                    (active_->parts.showsOthersTints && std::ranges::none_of(overlays, tints)))
                    overlays.push_back(guest);
            }
        }
        if (active_->parts.showsLivePath) overlays.push_back(&path_);
        std::ranges::stable_partition(overlays, std::not_fn(&Overlay::coversPath));
        overlays.insert(overlays.end(), {&objects_, &ends_});
        std::ranges::stable_partition(overlays, std::not_fn(&Overlay::holdsHandles));
        tools.push_back(&routeTool_);
    }
    view_.setOverlays(std::move(overlays));
    std::erase(tools, nullptr);
    view_.setTools(std::move(tools));
}

} // namespace waysmith::editor
