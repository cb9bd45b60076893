// Telling a grid's cells from what a spreadsheet or a script puts round them.
#pragma once

#include "plugin.hpp"

namespace waysmith::grids {

struct GridRow {
    int line = 0;
    /// 0 for an empty value, or 1 + an index into the values. Without the empty ones that end it.
    std::vector<std::uint32_t> entries{};
};

/// Takes out a title, the columns' headings, the rows' numbers and a row of totals, with a warning
/// for each. An error if a row or a column may as well be cells as labels.
[[nodiscard]] std::optional<Error> removeLabels(std::vector<GridRow>& rows,
                                                const std::vector<std::string>& values,
                                                QStringList& warnings);

} // namespace waysmith::grids
