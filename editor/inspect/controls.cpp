#include "inspect/controls.hpp"

#include "inspect/actions.hpp"

#include <QLabel>

namespace waysmith::editor {
namespace {

/// The wheel scrolls the form, and changes a field only once that has been clicked.
class WheelGuard final : public QObject {
public:
    explicit WheelGuard(QWidget& field) : QObject(&field), field_(field) {
        field.setFocusPolicy(Qt::StrongFocus);
        field.installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::Wheel || field_.hasFocus()) return false;
        event->ignore();
        return true;
    }

private:
    const QWidget& field_;
};

void prepareSpinBox(QAbstractSpinBox& box, const QString& name) {
    new WheelGuard(box);
    box.setAccessibleName(name);
    box.setKeyboardTracking(false);
    box.setGroupSeparatorShown(true);
    box.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    box.setMinimumWidth(44);
}

} // namespace

ControlForm::ControlForm(std::function<void()> onChange) : onChange_(std::move(onChange)) {
    setFieldGrowthPolicy(AllNonFixedFieldsGrow);
    setVerticalSpacing(4);
}

void ControlForm::changed() const {
    if (onChange_) onChange_();
}

QComboBox* ControlForm::addChoice(const QString& name, const QStringList& items) {
    QComboBox* box = narrowBox(items);
    new WheelGuard(*box);
    box->setAccessibleName(name);
    connect(box, &QComboBox::activated, this, [this] { changed(); });
    // The name may be a user's.
    auto* label = new QLabel(box->fontMetrics().elidedText(name, Qt::ElideMiddle, 170));
    label->setTextFormat(Qt::PlainText);
    addRow(label, box);
    return box;
}

void ControlForm::addRange(const QString& name, QSpinBox* from, QSpinBox* to) {
    QBoxLayout* row = rowOf(nullptr, {{from, 1}, new QLabel(tr("to")), {to, 1}});
    addRow(name, row);
}

QSpinBox* ControlForm::makeWhole(const QString& name, int lowest, int highest, int value) {
    auto* box = new QSpinBox;
    prepareSpinBox(*box, name);
    box->setRange(lowest, highest);
    box->setValue(value);
    connect(box, &QSpinBox::valueChanged, this, [this] { changed(); });
    return box;
}

QSpinBox* ControlForm::addWhole(const QString& name, int lowest, int highest, int value) {
    QSpinBox* box = makeWhole(name, lowest, highest, value);
    addRow(name, box);
    return box;
}

QDoubleSpinBox* ControlForm::addNumber(const QString& name, double lowest, double highest,
                                       double value, int decimals) {
    auto* box = new QDoubleSpinBox;
    prepareSpinBox(*box, name);
    box->setDecimals(decimals);
    box->setRange(lowest, highest);
    box->setValue(value);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this] { changed(); });
    addRow(name, box);
    return box;
}

QCheckBox* ControlForm::addTick(const QString& name, bool isOn) {
    auto* box = new QCheckBox(name);
    box->setAccessibleName(name);
    box->setChecked(isOn);
    connect(box, &QCheckBox::clicked, this, [this] { changed(); });
    addRow(box);
    return box;
}

void showRow(QFormLayout& form, QWidget& field, bool isShown) {
    const bool wasShown = !field.isHidden();
    if (QWidget* label = form.labelForField(&field)) label->setVisible(isShown);
    field.setVisible(isShown);
    if (wasShown == isShown) return;
    // Qt 6.4 leaves a row with no height if it is shown while its form is out of sight.
    form.invalidate();
    form.activate();
}

} // namespace waysmith::editor
