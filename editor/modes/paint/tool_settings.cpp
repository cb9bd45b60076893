#include "modes/paint/tool_settings.hpp"

#include <QMenu>
#include <QSpinBox>
#include <QToolButton>
#include <QWidgetAction>

namespace waysmith::editor {

QAction* spinBoxFor(PaintBox& box, const NumberSetting& setting) {
    auto* spin = new QSpinBox;
    spin->setRange(setting.lowest, setting.highest);
    spin->setValue(setting.read());
    spin->setPrefix(setting.prefix);
    spin->setAccessibleName(setting.name);
    spin->setToolTip(setting.help);
    spin->setFocusPolicy(Qt::StrongFocus);
    QObject::connect(spin, &QSpinBox::valueChanged, &box, setting.write);
    QObject::connect(&box, &PaintBox::changed, spin,
                     [spin, read = setting.read] { spin->setValue(read()); });
    auto* action = new QWidgetAction(&box);
    action->setDefaultWidget(spin);
    return action;
}

QAction* dropDownOf(const QList<QAction*>& tools, const QList<QAction*>& settings) {
    auto* button = new QToolButton;
    auto* menu = new QMenu(button);
    menu->addActions(tools);
    menu->addSeparator();
    menu->addActions(settings);
    button->setAutoRaise(true);
    button->setIconSize({20, 20});
    button->setFocusPolicy(Qt::NoFocus);
    button->setDefaultAction(tools.front());
    button->setMenu(menu);
    button->setPopupMode(QToolButton::MenuButtonPopup);
    for (QAction* tool : tools)
        QObject::connect(tool, &QAction::triggered, button,
                         [button, tool] { button->setDefaultAction(tool); });
    auto* action = new QWidgetAction(tools.front()->parent());
    action->setDefaultWidget(button);
    return action;
}

} // namespace waysmith::editor
