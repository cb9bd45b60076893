// A widget for each type of property.
#pragma once

#include "inspect/property_words.hpp"

#include <waysmith/level/properties.hpp>

#include <QWidget>

namespace waysmith::editor {

struct PropertyEditor {
    QWidget* widget = nullptr;
    std::function<void(const Property&, const Level&)> show{};
    /// Returns why what was typed cannot be stored, if it cannot.
    std::function<QString(const Property&)> store{};

    /// `onEdit` is called when the user has changed it.
    static PropertyEditor of(const Property& property, const PropertyWords& words,
                             const std::function<void()>& onEdit);
};

} // namespace waysmith::editor
