// What the names in another editor's maps suggest. Only whole words count, however they are joined:
// "SolidWalls_2" speaks of walls, and "Waterproof" not of water.
#pragma once

#include <waysmith/level/level.hpp>

#include <QString>

namespace waysmith {

class Words {
public:
    explicit Words(std::string_view name);

    /// `pattern` is a literal: a regular expression of lower-case words. Plurals count too.
    [[nodiscard]] bool has(const char* pattern) const;
    [[nodiscard]] bool is(const char* pattern) const;
    /// Without those that change no flag's meaning, such as the "is" and "cell" of "IsCellBlocked".
    [[nodiscard]] Words bare() const;
    /// The thing itself, without what describes it: the torch of "WallTorch".
    [[nodiscard]] Words last() const;

    /// Such as "Collisions" or "is_solid", which say what the game does.
    [[nodiscard]] bool speakOfCollision() const;
    /// The opposite, such as "walkable" or "NoCollision".
    [[nodiscard]] bool speakOfPassing() const;
    /// Either of collision, or of something that looks like a wall.
    [[nodiscard]] bool speakOfWalls() const;
    /// Of ladders, one-way platforms and sensors, which have shapes but do not block.
    [[nodiscard]] bool speakOfAWayThrough() const;
    /// One of the usual terrains' names, or nothing.
    [[nodiscard]] std::string terrain() const;
    /// Bits in the order of `sideNames`.
    [[nodiscard]] unsigned sides() const;

private:
    [[nodiscard]] bool matches(const char* pattern, bool isWhole) const;
    [[nodiscard]] bool mentionCollision() const;

    QString text_;
};

/// Nothing if the value is no flag. Old files mark a flag by giving it no value.
std::optional<bool> truthOf(const std::string& value);

/// Without the class, tileset or group that it comes from.
inline std::string ownPartOf(const std::string& key) {
    return key.substr(key.rfind('.') + 1);
}

/// As a rule names it.
inline std::string propertyText(const std::string& key, const std::string& value) {
    return key + '=' + value;
}

/// `many` has %1 for the count.
QString counted(std::size_t count, const QString& one, const QString& many);
/// In quotes, and only the first few.
QString someOf(const std::vector<std::string>& names);

} // namespace waysmith
