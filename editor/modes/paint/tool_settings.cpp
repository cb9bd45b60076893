#include "modes/paint/tool_settings.hpp"

#include <QMenu>
#include <QSpinBox>
#include <QToolButton>
#include <QWidgetAction>

namespace waysmith::editor {

namespace {

/// `parts` of the setting make 1 in the box.
template <class SpinBox, class Number>
SpinBox* spinBoxShowing(PaintBox& box, const NumberSetting& setting, SpinBox* spin, Number parts) {
    spin->setRange(setting.lowest / parts, setting.highest / parts);
    spin->setValue(setting.read() / parts);
    spin->setPrefix(setting.prefix);
    QObject::connect(spin, &SpinBox::valueChanged, &box,
                     [&box, parts, write = setting.write](double value) {
                         (box.*write)(qRound(value * parts));
                     });
    QObject::connect(&box, &PaintBox::changed, spin, [spin, parts, read = setting.read] {
        // Or it would undo what is being typed.
        if (qRound(1.0 * spin->value() * parts) != read()) spin->setValue(read() / parts);
    });
    return spin;
}

} // namespace

QWidget* spinBoxFor(PaintBox& box, const NumberSetting& setting) {
    QWidget* spin = nullptr;
    if (setting.isInTenths) {
        auto* tenths = new QDoubleSpinBox;
        tenths->setDecimals(1);
        tenths->setSingleStep(0.5);
        spin = spinBoxShowing(box, setting, tenths, 10.0);
    } else {
        spin = spinBoxShowing(box, setting, new QSpinBox, 1);
    }
    spin->setAccessibleName(setting.name);
    spin->setToolTip(setting.help);
    spin->setFocusPolicy(Qt::StrongFocus);
    return spin;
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
