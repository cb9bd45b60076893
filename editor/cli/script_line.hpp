// One line of a script for `waysmith run`, read key by key.
#pragma once

#include <waysmith/level/level.hpp>
#include <waysmith/level/situation.hpp>

#include <QJsonArray>
#include <QJsonObject>

#include <set>

namespace waysmith::cli {

/// It keeps the first fault, and gives harmless values after it. A key without a usual value is
/// required.
class ScriptLine {
public:
    /// The level must outlive it.
    ScriptLine(std::string_view text, const Level& level);

    [[nodiscard]] bool has(const QString& key);
    std::string text(const QString& key, const std::optional<std::string>& usual = {});
    bool flag(const QString& key, std::optional<bool> usual = {});
    double number(const QString& key, double lowest, double highest,
                  std::optional<double> usual = {});
    std::int64_t whole(const QString& key, double highest, std::optional<double> usual = {});
    Point position(const QString& key);
    /// `[x, y]` or a marker's name.
    Cell cell(const QString& key) { return cellIn(take(key), key); }
    std::vector<Cell> cells(const QString& key);
    /// Empty if it is absent.
    std::vector<std::string> names(const QString& key);
    std::optional<Situation> situation();

    void fail(const std::string& cause);
    /// The first fault, which may be a key that was never asked for.
    [[nodiscard]] std::optional<Error> fault() const;

private:
    QJsonValue take(const QString& key);
    bool expect(bool holds, const QString& key, const std::string& wanted);
    QJsonArray list(const QString& key);
    Cell cellIn(const QJsonValue& value, const QString& key);

    const Level& level_;
    QJsonObject object_;
    std::set<std::string> known_;
    std::optional<Error> fault_;
};

} // namespace waysmith::cli
