#include "text_lines.hpp"

#include <algorithm>
#include <cmath>

namespace waysmith::movingai {

std::optional<std::string_view> TextLines::next() {
    const auto isBreak = [](char byte) { return byte == '\n' || byte == '\r'; };
    // Ctrl+Z is how DOS tools end a file.
    const auto isPadding = [](char byte) { return byte == ' ' || byte == '\t' || byte == '\x1a'; };
    while (!rest_.empty()) {
        const auto length = std::ranges::find_if(rest_, isBreak) - rest_.begin();
        std::string_view line = rest_.substr(0, length);
        rest_.remove_prefix(length);
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
        ++linesPassed_;
        while (!line.empty() && isPadding(line.front()))
            line.remove_prefix(1);
        while (!line.empty() && isPadding(line.back()))
            line.remove_suffix(1);
        if (line.empty()) continue;
        number_ = linesPassed_;
        return line;
    }
    return std::nullopt;
}

QString excerpt(std::string_view text) {
    constexpr std::size_t longest = 32;
    QString shown = QString::fromStdString(std::string(text.substr(0, longest)));
    for (QChar& character : shown) {
        if (!character.isPrint()) character = character.isSpace() ? u' ' : u'?';
    }
    return '"' + shown + (text.size() > longest ? "...\"" : "\"");
}

std::optional<double> toNumber(QString text) {
    bool valid = false;
    const double value = text.replace(',', '.').toDouble(&valid);
    return valid && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<int> toWholeNumber(const QString& text) {
    // "1,024" and "1.024" may mean a thousand, so only one or two decimal zeros are let through.
    const bool hasZeros = text.endsWith(".0") || text.endsWith(".00");
    bool valid = false;
    const int value = (hasZeros ? text.section('.', 0, -2) : text).toInt(&valid);
    return valid ? std::optional(value) : std::nullopt;
}

} // namespace waysmith::movingai
