// A running world's state as bytes. The same calls save it and load it.
//
// A save is "WSSV", a CBOR array of the version and then each value in the order of the calls, and
// the checksum of a baked file. A later version must still read what each earlier one wrote.
#pragma once

#include <waysmith/level/level.hpp>

#include <cstring>
#include <set>

namespace waysmith {

class Archive {
public:
    /// For saving.
    Archive();
    static Result<Archive> open(std::span<const std::byte> saved);
    Archive(Archive&& other) noexcept;
    Archive& operator=(Archive&& other) noexcept;
    ~Archive();

    [[nodiscard]] Result<std::vector<std::byte>> bytes() const;
    [[nodiscard]] bool isLoading() const { return isLoading_; }
    [[nodiscard]] bool isAtEnd() const;
    /// A save has the oldest version that can hold it: 2 once an agent has picked up a key.
    [[nodiscard]] std::int64_t version() const;
    void raiseVersion(std::int64_t version);
    /// After the first, all that is loaded is zero or empty.
    [[nodiscard]] const std::optional<Error>& fault() const { return fault_; }
    void fail(const std::string& cause);
    /// For what a sound save never breaks.
    bool expect(bool holds) {
        if (!holds) fail("its contents do not follow the format");
        return !fault_;
    }

    /// A value of a class has `describe(Archive&)`, or else a `describe(Archive&, Value&)` beside
    /// it.
    template <class... Values>
    void operator()(Values&... values) {
        (keep(values), ...);
    }
    /// Values that are plain bytes, with no padding, and whose number is known.
    template <class Value>
    void keepBytes(std::span<Value> values) {
        std::string text(reinterpret_cast<const char*>(values.data()),
                         isLoading_ ? 0 : values.size_bytes());
        keep(text);
        if (isLoading_ && expect(text.size() == values.size_bytes()) && !text.empty())
            std::memcpy(static_cast<void*>(values.data()), text.data(), text.size());
    }
    template <class Value>
    void keepCells(Layer<Value>& layer, CellRect area, Value blank) {
        std::vector<Value> row(area.width());
        for (int y = area.top; y < area.bottom && !fault_; ++y) {
            layer.readRow({area.left, y}, row);
            bool isBlank = std::ranges::count(row, blank) == area.width();
            keep(isBlank);
            if (isBlank) continue;
            keepBytes(std::span(row));
            if (isLoading_) layer.writeRow({area.left, y}, row);
        }
    }

private:
    struct Values;

    void keep(std::int64_t& number);
    void keep(double& number);
    void keep(std::string& bytes);
    /// Without what only the editor needs.
    void keep(Level& level);
    /// No count can pass the values that are left.
    std::size_t keepCount(std::size_t count);

    template <class Value>
    void keep(Value& value) {
        if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
            auto wide = static_cast<
                std::conditional_t<std::is_floating_point_v<Value>, double, std::int64_t>>(value);
            keep(wide);
            if (isLoading_) value = static_cast<Value>(wide);
        } else if constexpr (requires { value.describe(*this); }) {
            value.describe(*this);
        } else {
            describe(*this, value);
        }
    }
    void keep(Cell& cell) { (*this)(cell.x, cell.y); }
    void keep(Point& point) { (*this)(point.x, point.y); }
    void keep(CellRect& area) { (*this)(area.left, area.top, area.right, area.bottom); }
    template <class First, class Second>
    void keep(std::pair<First, Second>& pair) {
        (*this)(pair.first, pair.second);
    }
    template <class Value, std::size_t Count>
    void keep(std::array<Value, Count>& values) {
        for (Value& value : values)
            keep(value);
    }
    template <class Value>
    void keep(std::optional<Value>& value) {
        if (keepCount(value ? 1 : 0) == 0) {
            value.reset();
        } else {
            // Clang 14 cannot emplace a nested type.
            if (!value) value = Value{};
            keep(*value);
        }
    }
    template <class Value>
    void keep(std::shared_ptr<const Value>& shared) {
        std::optional<Value> value = shared ? std::optional(*shared) : std::nullopt;
        keep(value);
        if (isLoading_) shared = value ? std::make_shared<Value>(*std::move(value)) : nullptr;
    }
    template <class Value>
    void keep(std::vector<Value>& values) {
        values.resize(keepCount(values.size()));
        for (Value& value : values)
            keep(value);
    }
    template <class Key, class Value>
    void keep(std::map<Key, Value>& values) {
        keepAs<std::pair<Key, Value>>(values);
    }
    template <class Value>
    void keep(std::set<Value>& values) {
        keepAs<Value>(values);
    }
    template <class Entry, class Sorted>
    void keepAs(Sorted& values) {
        std::vector<Entry> entries(values.begin(), values.end());
        keep(entries);
        if (isLoading_) values = Sorted(entries.begin(), entries.end());
    }

    std::unique_ptr<Values> values_;
    bool isLoading_ = false;
    std::optional<Error> fault_;
};

} // namespace waysmith
