#include "exchange/csv_table.hpp"

#include <waysmith/base/text.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <functional>

namespace waysmith {
namespace {

constexpr int mostLinesAboveHeader = 30;
constexpr std::size_t mostCsvColumns = 4096;

std::string_view trimmed(std::string_view text) {
    for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
        for (const std::string_view space : {" ", "\t", "\u00a0"}) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

bool isHeading(std::string_view heading, std::string_view name) {
    return equalsIgnoringCase(trimmed(heading.substr(0, heading.find_first_of("(["))), name);
}

/// With plain signs, and without the spaces or apostrophes that group digits.
std::string plainDigits(std::string_view entry) {
    std::string text(entry.starts_with('+') ? entry.substr(1) : entry);
    if (text.starts_with("\u2212")) text.replace(0, 3, "-");
    for (const std::string_view gap : {" ", "'", "\u00a0", "\u202f"}) {
        for (std::size_t at = text.find(gap); at != std::string::npos;
             at = text.find(gap, at + 1)) {
            const std::size_t end =
                std::min(text.find_first_not_of("0123456789", at + gap.size()), text.size());
            if (end == at + gap.size() + 3) text.erase(at, gap.size());
        }
    }
    return text;
}

/// 1,234 or 1.234: its mark may be a decimal mark, or may group thousands.
bool isAmbiguous(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    const std::size_t mark = text.find_first_not_of("0123456789");
    return mark >= 1 && mark <= 3 && text[0] != '0' && text.size() == mark + 4 &&
           (text[mark] == '.' || text[mark] == ',') &&
           text.find_first_not_of("0123456789", mark + 1) == std::string_view::npos;
}

/// `mark` is the decimal mark. The other may only group thousands before it.
std::optional<double> numberWithMark(std::string text, char mark) {
    const char group = mark == '.' ? ',' : '.';
    for (std::size_t at = text.find(group); at != std::string::npos; at = text.find(group, at)) {
        const std::size_t end = std::min(text.find_first_not_of("0123456789", at + 1), text.size());
        if (end != at + 4 || text.find(mark) < at || at == 0 || text.starts_with('0'))
            return std::nullopt;
        text.erase(at, 1);
    }
    std::ranges::replace(text, mark, '.');
    double value = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
    return fault == std::errc() && end == text.data() + text.size() && std::isfinite(value)
               ? std::optional(value)
               : std::nullopt;
}

} // namespace

CsvTable::CsvTable(std::string_view text, std::string fileName, char separator, int headerLine)
    : rows_(text, separator, mostCsvColumns),
      fileName_(std::move(fileName)),
      separator_(separator) {
    while (rows_.line() < headerLine && next())
        header_ = values_;
}

Result<CsvTable> CsvTable::open(std::string_view text, const std::string& fileName,
                                std::span<const std::string_view> names) {
    std::pair<char, int> best; // A separator, and the header's line.
    std::ptrdiff_t mostNamed = 0;
    for (const char separator : {',', ';', '\t', '|'}) {
        CsvTable reader(text, fileName, separator, 0);
        for (int rows = 0; rows < mostLinesAboveHeader && reader.next(); ++rows) {
            const auto named = std::ranges::count_if(names, [&](std::string_view name) {
                return std::ranges::any_of(reader.values_, [&](const std::string& entry) {
                    return isHeading(entry, name);
                });
            });
            if (named > mostNamed) best = {separator, reader.rows_.line()};
            mostNamed = std::max(mostNamed, named);
        }
    }
    if (mostNamed == 0) {
        return Error{"there is no header that names the columns: " +
                         joined(std::vector<std::string>(names.begin(), names.end()), ", "),
                     fileName, 1};
    }
    CsvTable reader(text, fileName, best.first, best.second);
    CsvTable ahead(text, fileName, best.first, best.second);
    // The decimal mark is that of the first number that can be read only one way.
    constexpr int mostRows = 1000;
    for (int rows = 0; rows < mostRows && reader.decimalMark_ == 0 && ahead.next(); ++rows) {
        for (const std::string& entry : ahead.values_) {
            const std::string digits = plainDigits(entry);
            const bool byPoint = numberWithMark(digits, '.').has_value();
            if (reader.decimalMark_ == 0 && byPoint != numberWithMark(digits, ',').has_value())
                reader.decimalMark_ = byPoint ? '.' : ',';
        }
    }
    return reader;
}

Result<std::optional<std::size_t>> CsvTable::column(std::string_view name) const {
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < header_.size(); ++index) {
        if (!isHeading(header_[index], name)) continue;
        if (found) return error("two columns are named " + inQuotes(name));
        found = index;
    }
    return found;
}

bool CsvTable::next() {
    while (rows_.next()) {
        values_.clear();
        for (const std::string& value : rows_.values())
            values_.emplace_back(trimmed(value));
        if (!std::ranges::all_of(values_, &std::string::empty)) return true;
    }
    return false;
}

std::optional<Error> CsvTable::rowFault() const {
    if (rows_.isUnfinished()) return error("a quote is never closed");
    if (std::all_of(values_.begin() + std::min(std::ssize(header_), std::ssize(values_)),
                    values_.end(), std::mem_fn(&std::string::empty)))
        return std::nullopt;
    return error("this row has more values than the header has columns; with decimal commas, part "
                 "the columns by semicolons");
}

bool CsvTable::isSummary() const {
    const std::string& label = *std::ranges::find_if_not(values_, &std::string::empty);
    return std::isdigit(static_cast<unsigned char>(label.front())) == 0 && labelsTotals(label);
}

std::string_view CsvTable::entry(std::size_t column) const {
    return column < values_.size() ? values_[column] : std::string_view();
}

Result<double> CsvTable::number(std::size_t column) const {
    const std::string text = plainDigits(entry(column));
    if (text.empty()) return error("is empty");
    char mark = decimalMark_;
    if (mark == 0 && isAmbiguous(text)) {
        mark = text.find(',') != std::string::npos ? ',' : '.';
        if (mark == separator_)
            return error(
                inQuotes(entry(column)) +
                " may have a decimal comma or a thousands mark; write it with a point or no mark");
    }
    for (const char tried : {mark != 0 ? mark : '.', mark == ',' ? '.' : ','}) {
        if (const auto value = numberWithMark(text, tried)) return *value;
    }
    return error("is not a finite number: " + inQuotes(entry(column)));
}

} // namespace waysmith
