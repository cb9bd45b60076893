// A widget for each type of field.
#pragma once

#include "inspect/field_words.hpp"
#include "level/fields.hpp"

#include <QWidget>

namespace waysmith::editor {

struct FieldEditor {
    QWidget* widget = nullptr;
    std::function<void(const Field&, const Level&)> show{};
    /// Returns why what was typed cannot be stored, if it cannot.
    std::function<QString(const Field&)> store{};

    /// `onEdit` is called when the user has changed it.
    static FieldEditor of(const Field& field, const FieldWords& words,
                          const std::function<void()>& onEdit);
};

} // namespace waysmith::editor
