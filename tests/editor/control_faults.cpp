#include "editor/control_faults.hpp"

#include "monkey/hands.hpp"

#include <QAbstractSpinBox>
#include <QAccessible>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QStyleOption>
#include <QTabBar>
#include <QToolButton>

namespace waysmith::test {
namespace {

bool overflows(const QWidget& widget, const QString& text, int room) {
    return widget.fontMetrics().horizontalAdvance(text) > room;
}

QString clippedTextOf(const QLabel& label) {
    const bool isCut = label.wordWrap()
                           ? label.heightForWidth(label.width()) > label.height()
                           : overflows(label, label.text().remove('&').section('\n', 0, 0),
                                       label.contentsRect().width());
    return isCut && label.textFormat() != Qt::RichText ? label.text() : QString();
}

QString clippedTextOf(const QComboBox& box) {
    QStyleOptionComboBox option;
    option.initFrom(&box);
    const QRect field = box.style()->subControlRect(QStyle::CC_ComboBox, &option,
                                                    QStyle::SC_ComboBoxEditField, &box);
    return overflows(box, box.currentText(), field.width()) ? box.currentText() : QString();
}

QString clippedTextOf(const QHeaderView& header) {
    for (int section = 0; section < header.count(); ++section) {
        const QString text = header.model()->headerData(section, header.orientation()).toString();
        if (header.orientation() == Qt::Horizontal && !header.isSectionHidden(section) &&
            (overflows(header, text, header.sectionSize(section) - 4) ||
             header.sectionPosition(section) + header.sectionSize(section) > header.width() + 1))
            return text;
    }
    return {};
}

/// Empty if all of it shows.
QString clippedPartOf(const QWidget& widget) {
    if (const auto* label = qobject_cast<const QLabel*>(&widget)) return clippedTextOf(*label);
    if (const auto* box = qobject_cast<const QComboBox*>(&widget)) return clippedTextOf(*box);
    if (const auto* header = qobject_cast<const QHeaderView*>(&widget))
        return clippedTextOf(*header);
    if (const auto* field = qobject_cast<const QLineEdit*>(&widget);
        field != nullptr && field->parent()->inherits("QAbstractSpinBox"))
        return overflows(*field, field->text(), field->width() - 4) ? field->text() : QString();
    if (widget.inherits("QToolBarExtension")) return "some tools";
    if (const auto* button = qobject_cast<const QAbstractButton*>(&widget))
        return button->width() < button->sizeHint().width() - 2 ? button->text() : QString();
    if (const auto* tabs = qobject_cast<const QTabBar*>(&widget))
        return tabs->sizeHint().width() > tabs->width() ? "some tabs" : QString();
    if (const auto* area = qobject_cast<const QScrollArea*>(&widget))
        return area->widget()->width() > area->viewport()->width() ? "its right side" : QString();
    return {};
}

bool isReachable(const QWidget& control, const QList<QAction*>& commands) {
    const auto* button = qobject_cast<const QToolButton*>(&control);
    return (control.focusPolicy() & Qt::TabFocus) != 0 ||
           (button != nullptr && commands.contains(button->defaultAction()));
}

/// Qt's own parts of a control, and closing buttons that have a command.
bool isPartOfAnother(const QWidget& control) {
    const QObject& parent = *control.parent();
    return control.inherits("QHeaderView") || control.inherits("QTableCornerButton") ||
           std::ranges::any_of(std::array{"QAbstractSpinBox", "QComboBox", "QLineEdit", "QTabBar",
                                          "QKeySequenceEdit", "QAbstractItemView"},
                               [&](const char* kind) { return parent.inherits(kind); }) ||
           control.inherits("QDockWidgetTitleButton") || control.accessibleName() == "Open levels";
}

} // namespace

QStringList clippedIn(const QWidget& window) {
    QStringList faults;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible() || widget->window() != &window) continue;
        if (const QString part = clippedPartOf(*widget); !part.isEmpty())
            faults << hands::nameOf(*widget) + " cuts off: " + part;
    }
    return faults;
}

QStringList unreachableIn(const QWidget& window, const QList<QAction*>& commands) {
    QStringList faults;
    for (QWidget* control : hands::controlsIn(window)) {
        if (isPartOfAnother(*control)) continue;
        const QString name =
            hands::nameOf(*control) + " in " + hands::nameOf(*control->parentWidget());
        // A box is read out by its value unless it has a name.
        const bool needsOwnName = control->inherits("QComboBox") || control->inherits("QTabBar");
        if (needsOwnName
                ? control->accessibleName().isEmpty()
                : QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name).isEmpty())
            faults << name + " has no name";
        if (!isReachable(*control, commands)) faults << name + " takes no keys";
    }
    return faults;
}

} // namespace waysmith::test
