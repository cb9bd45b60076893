// What belongs to an open level but not in its file, and the part of that which outlasts a restart.
#pragma once

#include "host/algorithms.hpp"

#include <QVariantMap>

namespace waysmith::editor {

/// The same calls save a level's set-up and restore it. A saved value that is absent or no longer
/// fits leaves the variable as it is.
class SetUp {
public:
    enum class Way : std::uint8_t { Save, Restore };

    SetUp(Way way, QVariantMap& values, const Level& level, const Algorithms& algorithms)
        : way_(way), values_(values), level_(level), algorithms_(algorithms) {}

    /// From the user's settings, which hold those of the last hundred files.
    static QVariantMap load(const QString& file);
    static void store(const QString& file, QVariantMap values);

    /// A number or an enumeration.
    template <class Value>
    void keep(const QString& key, Value& value, Value highest, Value lowest = {}) {
        const double saved = exchange(key, static_cast<double>(value)).toDouble();
        using Number = std::conditional_t<std::is_floating_point_v<Value>, double, std::int64_t>;
        if (saved >= static_cast<double>(lowest) && saved <= static_cast<double>(highest))
            value = static_cast<Value>(static_cast<Number>(saved));
    }
    void keep(const QString& key, bool& flag) { flag = exchange(key, flag).toBool(); }
    void keep(const QString& key, std::string& text);
    void keep(const QString& key, AlgorithmChoice& algorithm);
    /// They fit only a map of the same size, and follow the names of their floors.
    void keep(const QString& key, std::vector<Cell>& cells);
    /// Whether there is one, and then `keepParts(*value)` if there is.
    template <class Value, class KeepParts>
    void keep(const QString& key, std::optional<Value>& value, const KeepParts& keepParts) {
        if (exchange(key, value.has_value()).toBool()) keepParts(value ? *value : value.emplace());
    }

private:
    /// Returns what the variable is to hold.
    QVariant exchange(const QString& key, const QVariant& now) {
        return way_ == Way::Restore ? values_.value(key, now) : values_[key] = now;
    }

    Way way_;
    QVariantMap& values_;
    const Level& level_;
    const Algorithms& algorithms_;
};

/// Each open level has its own of each kind, from `Workspace::state`.
class LevelState {
public:
    virtual ~LevelState() = default;

    /// Names what comes back when the level's file is opened again.
    virtual void describe(SetUp& /*setUp*/) {}
    /// If not, it is made anew from its set-up when the map changes its size.
    [[nodiscard]] virtual bool outlastsResize() const { return false; }
};

} // namespace waysmith::editor
