// A running world's state as bytes. The same calls save it and load it.
//
// A save is "WSSV", a CBOR array of the version and then each value in the order of the calls, and
// the checksum of a baked file. A later version must still read what each earlier one wrote. The
// values are only numbers and byte strings, and are streamed: a tree of them would cost a game that
// records several frames.
#pragma once

#include <waysmith/level/level.hpp>

#include <cstring>
#include <map>
#include <set>
#include <variant>

namespace waysmith {

inline constexpr std::int64_t saveFormatVersion = 2;

class Archive {
public:
    /// For saving.
    Archive() = default;
    /// For loading bare values, which must outlive it.
    explicit Archive(std::string_view values) : left_(values), isLoading_(true) {}
    /// For a save.
    static Archive ofSave();
    static Result<Archive> open(std::span<const std::byte> saved);

    [[nodiscard]] Result<std::vector<std::byte>> bytes() const;
    /// Those that it has saved, with nothing round them.
    [[nodiscard]] std::string_view values() const { return written_; }
    void clear() { written_.clear(); }
    [[nodiscard]] bool isLoading() const { return isLoading_; }
    [[nodiscard]] bool isAtEnd() const { return left_.empty(); }
    /// A save has the oldest version that can hold it: 2 if a unit patrols, or has picked up a key.
    [[nodiscard]] std::int64_t version() const { return version_; }
    void raiseVersion(std::int64_t version) { version_ = std::max(version_, version); }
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
    /// An enumerator up to the last.
    template <class Choice>
    void keepChoice(Choice& choice, Choice last) {
        keep(choice);
        if (isLoading_ && !expect(choice <= last)) choice = {};
    }
    /// All of a level but its cells, and without what only the editor needs.
    void keepOutline(Level& level);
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
            if (isBlank) {
                std::ranges::fill(row, blank);
            } else {
                keepBytes(std::span(row));
            }
            if (isLoading_) layer.writeRow({area.left, y}, row);
        }
    }

private:
    /// The first byte of a CBOR value, less its argument.
    enum class Type : std::uint8_t {
        Whole = 0,
        Negative = 0x20,
        Bytes = 0x40,
        Array = 0x80,
        Float = 0xe0
    };
    struct Head {
        Type type = Type::Whole;
        std::size_t width = 0; ///< Of the argument, in bytes after the first.
        std::uint64_t argument = 0;
    };

    void write(Type type, std::uint64_t argument);
    void write(Head head);
    Head read();

    void keep(std::int64_t& number);
    void keep(double& number);
    void keep(std::string& bytes);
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
        } else if constexpr (!std::is_empty_v<Value>) {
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
        const bool isThere = keepCount(shared ? 1 : 0) > 0;
        if (isLoading_) shared = isThere ? std::make_shared<Value>() : nullptr;
        // Saving changes nothing.
        if (isThere) keep(const_cast<Value&>(*shared));
    }
    template <class Value>
    void keep(std::vector<Value>& values) {
        const std::size_t count = keepCount(values.size());
        if (isLoading_) values.resize(std::min(count, values.size()));
        for (std::size_t index = 0; index < count && !fault_; ++index)
            keep(index < values.size() ? values[index] : values.emplace_back());
    }
    template <class... Kinds>
    void keep(std::variant<Kinds...>& value) {
        std::size_t kind = value.index();
        keep(kind);
        if (isLoading_ && expect(kind < sizeof...(Kinds)))
            ((kind-- == 0 ? (void)value.template emplace<Kinds>() : (void)0), ...);
        std::visit([this](auto& own) { this->keep(own); }, value);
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

    std::int64_t version_ = saveFormatVersion;
    std::string written_;
    std::string_view left_;
    std::size_t count_ = 0; ///< Of the values so far.
    bool isLoading_ = false;
    std::optional<Error> fault_;
};

} // namespace waysmith
