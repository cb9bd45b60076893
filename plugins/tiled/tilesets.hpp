// A map's tilesets, and the other files that it names.
#pragma once

#include "element.hpp"

#include <unordered_map>

namespace waysmith::tiled {

/// The top bits of a global tile id flip and turn the tile.
inline constexpr std::uint32_t tileIdBits = 0x0fff'ffff;

class Tilesets {
public:
    /// What cannot be read adds a warning to the map.
    Tilesets(const Element& root, const SourceFile& file, SourceMap& map);

    /// A tile's entry in a `SourceLayer`. It is added to the map when it is first met.
    std::uint32_t entryOf(std::uint32_t id);

    struct Picture {
        QImage image{};
        QRect part{};
        QPointF offset{};
    };
    /// Its image is null if it has none.
    Picture pictureOf(std::uint32_t id);
    QImage imageOf(const Element* image, const QString& namedBy);

    /// A template's object with the instance's own values over it. Its tile's id is this map's.
    Element withTemplate(const Element& object);

private:
    struct Tileset {
        QString path{}; ///< Of the file that defines it.
        Element element{};
        std::unordered_map<int, std::size_t> tiles{}; ///< For an id, which child describes it.
        std::unordered_map<int, QString> terrains{};
    };

    /// Null, with one warning, if it cannot be read.
    const Element* load(const QString& path);
    [[nodiscard]] std::pair<const Tileset*, int> find(std::uint32_t id) const;

    const SourceFile& file_;
    SourceMap& map_;
    std::map<std::uint32_t, Tileset> byFirstId_;
    std::unordered_map<std::uint32_t, std::uint32_t> entries_;
    std::map<QString, std::optional<Element>> files_;
    std::map<QString, QImage> images_;
};

} // namespace waysmith::tiled
