// The rows and values of CSV, as spreadsheets save them.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace waysmith {

class CsvRows {
public:
    /// The text must outlive it. A row is cut short soon after it passes `mostValues`.
    CsvRows(std::string_view text, char separator, std::size_t mostValues);
    CsvRows(CsvRows&& other) noexcept;
    ~CsvRows();

    /// Goes to the next row, past blank lines. False at the end.
    bool next();
    /// Without their quotes, and without the spaces round them.
    [[nodiscard]] const std::vector<std::string>& values() const;
    /// From 1: where the row starts.
    [[nodiscard]] int line() const;
    /// Whether a quote in the row is never closed.
    [[nodiscard]] bool isUnfinished() const;

private:
    struct Parser;
    std::unique_ptr<Parser> parser_;
};

/// Whether a row that starts with this value sums up the others: "Total", "Sum:" and the like.
bool labelsTotals(std::string_view value);

/// Quoted where CSV needs it, and with an apostrophe before what a spreadsheet would run.
std::string csvValue(std::string_view text);

} // namespace waysmith
