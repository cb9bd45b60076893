// Reading a table as spreadsheets save it: any separator, quotes, titles above the header, empty
// rows, and decimal commas.
#pragma once

#include <waysmith/base/result.hpp>
#include <waysmith/tools/exchange/csv.hpp>

#include <optional>
#include <span>
#include <vector>

namespace waysmith {

class CsvTable {
public:
    /// The header is the early line that names the most of `names`. The text must outlive it.
    static Result<CsvTable> open(std::string_view text, const std::string& fileName,
                                 std::span<const std::string_view> names);

    /// In any letter case, and with any unit in brackets. An error if there are two.
    [[nodiscard]] Result<std::optional<std::size_t>> column(std::string_view name) const;
    /// Goes to the next row that is not empty. False at the end.
    bool next();
    /// If the row has more values than the header has columns, or a quote that never ends.
    [[nodiscard]] std::optional<Error> rowFault() const;
    /// Whether the row starts with a label such as "Total", and so sums up the others.
    [[nodiscard]] bool isSummary() const;
    /// Trimmed; empty past the row's end.
    [[nodiscard]] std::string_view entry(std::size_t column) const;
    /// Finite. The error's cause follows the column's name: "is empty".
    [[nodiscard]] Result<double> number(std::size_t column) const;
    /// At the current row.
    [[nodiscard]] Error error(const std::string& cause) const {
        return {cause, fileName_, rows_.line()};
    }

private:
    CsvTable(std::string_view text, std::string fileName, char separator, int headerLine);

    CsvRows rows_;
    std::string fileName_;
    char separator_;
    std::vector<std::string> header_;
    std::vector<std::string> values_;
    char decimalMark_ = 0;
};

} // namespace waysmith
