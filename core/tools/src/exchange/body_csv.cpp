#include "exchange/csv_table.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/tools/exchange/body_csv.hpp>

#include <cmath>

namespace waysmith::spatial {
namespace {

enum Column : std::uint8_t { X, Y, Z, Width, Height, Depth, Radius, ColumnCount };
constexpr std::array<std::string_view, ColumnCount> columnNames{"x",      "y",     "z",     "width",
                                                                "height", "depth", "radius"};

class BodyReader {
public:
    explicit BodyReader(CsvTable& rows) : rows_(rows) {}

    Result<BodyList> read() {
        for (std::size_t column = 0; column < ColumnCount; ++column) {
            const auto found = rows_.column(columnNames[column]);
            if (!found) return found.error();
            places_[column] = *found;
        }
        const bool is3d = places_[Z] || (places_[Depth] && !places_[Radius]);
        const std::vector<Column> sides =
            is3d ? std::vector{Width, Height, Depth} : std::vector{Width, Height};
        std::vector<Column> needed{X, Y};
        if (is3d) needed.push_back(Z);
        if (!places_[Radius]) needed.insert(needed.end(), sides.begin(), sides.end());
        for (const Column column : needed) {
            if (places_[column]) continue;
            if (column == Width && !places_[Height])
                return rows_.error(R"(there is no "radius" column, nor "width" and "height")");
            return rows_.error("there is no " + inQuotes(columnNames[column]) + " column");
        }
        return is3d ? readRows<3>() : readRows<2>();
    }

private:
    [[nodiscard]] bool isFilled(Column column) const {
        return places_[column] && !rows_.entry(*places_[column]).empty();
    }

    /// Keeps the first fault.
    double number(int column) {
        const std::string name = inQuotes(columnNames[column]);
        const auto value =
            places_[column] ? rows_.number(*places_[column]) : rows_.error("is missing");
        if (fault_) return 0;
        if (!value) {
            fault_ = rows_.error(name + " " + value.error().cause);
        } else if (std::abs(*value) > maxCoordinate) {
            fault_ = rows_.error(name + " is past the limit of 1e15");
        } else if (column >= Width && *value < 0) {
            fault_ = rows_.error(name + " is negative: " + shortNumber(*value));
        }
        return fault_ ? 0 : *value;
    }

    template <int N>
    Result<BodyList> readRows() {
        std::vector<Body<N>> bodies;
        while (!fault_ && rows_.next()) {
            if (bodies.size() == maxCsvBodies)
                return rows_.error("there are over 1,000,000 objects");
            if (auto fault = rows_.rowFault()) return *fault;
            if (rows_.isSummary()) continue;
            Shape<N> shape{Form::Box};
            for (int axis = 0; axis < N; ++axis)
                shape.centre[axis] = number(X + axis);
            const bool isBall = isFilled(Radius) || (places_[Radius] && !isFilled(Width));
            for (int axis = 0; axis < N && !isBall; ++axis)
                shape.half[axis] = number(Width + axis) / 2;
            bodies.push_back({isBall ? Shape<N>::ball(shape.centre, number(Radius)) : shape});
        }
        if (fault_) return *fault_;
        return BodyList(std::move(bodies));
    }

    CsvTable& rows_;
    std::array<std::optional<std::size_t>, ColumnCount> places_{};
    std::optional<Error> fault_;
};

} // namespace

Result<BodyList> parseBodies(std::string_view text, const std::string& fileName) {
    auto rows = CsvTable::open(text, fileName, columnNames);
    if (!rows) return rows.error();
    if (static_cast<std::size_t>(std::ranges::count(text, '\n')) > 4 * maxCsvBodies)
        return rows->error("there are over 1,000,000 objects");
    return BodyReader(*rows).read();
}

} // namespace waysmith::spatial
