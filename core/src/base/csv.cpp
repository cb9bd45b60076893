#include "base/csv.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <functional>
#include <utility>

namespace waysmith {
namespace {

constexpr int mostLinesAboveHeader = 30;
constexpr std::size_t mostCsvColumns = 4096;

std::string_view trimmedField(std::string_view text) {
    for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
        for (const std::string_view space : {" ", "\t", "\u00a0"}) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

bool isHeading(std::string_view heading, std::string_view name) {
    return equalsIgnoringCase(trimmedField(heading.substr(0, heading.find_first_of("(["))), name);
}

/// With plain signs, and without the spaces or apostrophes that group digits.
std::string plainDigits(std::string_view field) {
    std::string text(field.starts_with('+') ? field.substr(1) : field);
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

Result<CsvReader> CsvReader::open(std::string_view text, const std::string& fileName,
                                  std::span<const std::string_view> names) {
    std::optional<CsvReader> best;
    std::ptrdiff_t mostNamed = 0;
    for (const char separator : {',', ';', '\t', '|'}) {
        CsvReader reader(text, fileName, separator);
        for (int rows = 0; rows < mostLinesAboveHeader && reader.next(); ++rows) {
            const auto named = std::ranges::count_if(names, [&](std::string_view name) {
                return std::ranges::any_of(reader.fields_, [&](const std::string& field) {
                    return isHeading(field, name);
                });
            });
            if (named <= mostNamed) continue;
            mostNamed = named;
            best = reader;
        }
    }
    if (!best) {
        return Error{"there is no header that names the columns: " +
                         joined(std::vector<std::string>(names.begin(), names.end()), ", "),
                     fileName, 1};
    }
    best->header_ = best->fields_;
    best->decimalMark_ = best->usualDecimalMark();
    return *std::move(best);
}

char CsvReader::usualDecimalMark() const {
    constexpr int mostRows = 1000;
    CsvReader ahead = *this;
    for (int rows = 0; rows < mostRows && ahead.next(); ++rows) {
        for (const std::string& field : ahead.fields_) {
            const std::string text = plainDigits(field);
            const bool byPoint = numberWithMark(text, '.').has_value();
            if (byPoint != numberWithMark(text, ',').has_value()) return byPoint ? '.' : ',';
        }
    }
    return 0;
}

Result<std::optional<std::size_t>> CsvReader::column(std::string_view name) const {
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < header_.size(); ++index) {
        if (!isHeading(header_[index], name)) continue;
        if (found) return error("two columns are named " + inQuotes(name));
        found = index;
    }
    return found;
}

void CsvReader::readRow() {
    line_ = nextLine_;
    fields_.assign(1, {});
    std::size_t at = 0;
    for (; at < rest_.size(); ++at) {
        const char byte = rest_[at];
        const char following = at + 1 < rest_.size() ? rest_[at + 1] : '\0';
        const bool endsLine = byte == '\n' || (byte == '\r' && following != '\n');
        nextLine_ += endsLine ? 1 : 0;
        if (byte == '"' && isQuoteOpen_ && following == '"') {
            fields_.back() += rest_[at++];
        } else if (byte == '"' && (isQuoteOpen_ || trimmedField(fields_.back()).empty())) {
            isQuoteOpen_ = !isQuoteOpen_;
        } else if (endsLine && !isQuoteOpen_) {
            break;
        } else if (byte == separator_ && !isQuoteOpen_ && fields_.size() < mostCsvColumns) {
            fields_.emplace_back();
        } else if (byte != '\r') {
            fields_.back() += byte;
        }
    }
    rest_.remove_prefix(std::min(at + 1, rest_.size()));
    for (std::string& text : fields_)
        text = trimmedField(text);
}

bool CsvReader::next() {
    while (!rest_.empty()) {
        readRow();
        if (!std::ranges::all_of(fields_, &std::string::empty)) return true;
    }
    return false;
}

std::size_t CsvReader::linesLeft() const {
    return static_cast<std::size_t>(std::ranges::count(rest_, '\n'));
}

std::optional<Error> CsvReader::rowFault() const {
    if (isQuoteOpen_) return error("a quote is never closed");
    if (std::all_of(fields_.begin() + std::min(std::ssize(header_), std::ssize(fields_)),
                    fields_.end(), std::mem_fn(&std::string::empty)))
        return std::nullopt;
    return error("this row has more values than the header has columns; with decimal commas, part "
                 "the columns by semicolons");
}

bool CsvReader::isSummary() const {
    const auto first = std::ranges::find_if_not(fields_, &std::string::empty);
    std::string_view label = *first;
    if (std::isdigit(static_cast<unsigned char>(label.front())) != 0) return false;
    if (label.ends_with(':')) label.remove_suffix(1);
    constexpr std::array labels{"total",  "totals", "grand total", "subtotal", "sum",   "average",
                                "mean",   "summe",  "gesamt",      "ergebnis", "somme", "suma",
                                "totale", "totaal", "Итого",       "合計",     "合计"};
    return std::ranges::any_of(labels, [&](const char* own) { return isHeading(label, own); });
}

std::string_view CsvReader::field(std::size_t column) const {
    return column < fields_.size() ? fields_[column] : std::string_view();
}

Result<double> CsvReader::number(std::size_t column) const {
    const std::string text = plainDigits(field(column));
    if (text.empty()) return error("is empty");
    char mark = decimalMark_;
    if (mark == 0 && isAmbiguous(text)) {
        mark = text.find(',') != std::string::npos ? ',' : '.';
        if (mark == separator_)
            return error(
                inQuotes(field(column)) +
                " may have a decimal comma or a thousands mark; write it with a point or no mark");
    }
    for (const char tried : {mark != 0 ? mark : '.', mark == ',' ? '.' : ','}) {
        if (const auto value = numberWithMark(text, tried)) return *value;
    }
    return error("is not a finite number: " + inQuotes(field(column)));
}

} // namespace waysmith
