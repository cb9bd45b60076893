// Lines and numbers, whichever way an editor or a spreadsheet has saved them.
#pragma once

#include <waysmith/base/result.hpp>

#include <QString>

#include <optional>
#include <string_view>

namespace waysmith::movingai {

/// Hands out the lines that are not blank, trimmed, with LF, CRLF or CR ends.
class TextLines {
public:
    explicit TextLines(std::string_view text) : rest_(text) {}

    std::optional<std::string_view> next();

    /// The number of the line last handed out, or 1 before the first.
    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] Error error(const QString& cause) const {
        return {cause.toStdString(), {}, number_};
    }

private:
    std::string_view rest_;
    int linesPassed_ = 0;
    int number_ = 1;
};

/// The start of some text, safe to show in a one-line message.
QString excerpt(std::string_view text);

/// Accepts a decimal comma, and never NaN or infinity.
std::optional<double> toNumber(QString text);
std::optional<int> toWholeNumber(const QString& text);

} // namespace waysmith::movingai
