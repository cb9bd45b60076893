// What forms call each property of a level file.
#pragma once

#include <QCoreApplication>

namespace waysmith::editor {

struct PropertyWords {
    Q_DECLARE_TR_FUNCTIONS(PropertyWords)

public:
    QString label{};
    QString suffix{};
    QString help{};
    QString heading{}; ///< Of the group that the property starts, if it does.
    QString lowest{};  ///< Shown in place of a number's lowest value, or of nothing.
    int decimals = 2;
    QStringList choices{}; ///< For an enumeration, in its order.

    /// A key that it does not know is its own label.
    static PropertyWords of(std::string_view key);

    friend bool operator==(const PropertyWords&, const PropertyWords&) = default;
};

} // namespace waysmith::editor
