// Form controls that are named for screen readers and call back when they change.
#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

#include <functional>

namespace waysmith::editor {

class ControlForm final : public QFormLayout {
public:
    /// Numbers that are typed count on Enter, or on leaving the box.
    explicit ControlForm(std::function<void()> onChange = {});

    QComboBox* addChoice(const QString& name, const QStringList& items);
    QSpinBox* addWhole(const QString& name, int lowest, int highest, int value);
    QDoubleSpinBox* addNumber(const QString& name, double lowest, double highest, double value,
                              int decimals = 2);
    QCheckBox* addTick(const QString& name, bool isOn = false);
    /// "From … to …", of two boxes from `makeWhole`.
    void addRange(const QString& name, QSpinBox* from, QSpinBox* to);
    QSpinBox* makeWhole(const QString& name, int lowest, int highest, int value);

private:
    void changed() const;

    std::function<void()> onChange_;
};

/// With its label.
void showRow(QFormLayout& form, QWidget& field, bool isShown);

} // namespace waysmith::editor
