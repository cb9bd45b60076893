// A Tiled file as a tree. Its JSON is read into the shape of its XML, so one reader serves both.
#pragma once

#include "tile_maps/refusal.hpp"

#include <waysmith/plugin/map_format.hpp>

#include <QHash>

namespace waysmith::tiled {

using tile_maps::Refusal;

struct Element {
    QString name{};
    int line = 0; ///< 0 in JSON.
    QHash<QString, QString> attributes{};
    QByteArray text{};
    std::vector<std::uint32_t> tiles{}; ///< Those that were listed one by one.
    std::vector<Element> children{};

    /// XML or JSON, whichever it is.
    static Element parse(std::string_view contents);

    [[noreturn]] void refuse(const QString& cause) const { tile_maps::refuse(cause, line); }

    [[nodiscard]] const Element* child(const char* wanted) const;
    [[nodiscard]] QString operator[](const char* attribute) const {
        return attributes.value(attribute);
    }
    /// Refuses what is not a number, or is past 10¹⁰.
    [[nodiscard]] double number(const char* attribute, double usual = 0) const;
    [[nodiscard]] int whole(const char* attribute, int lowest, int highest, int usual = 0) const;
    [[nodiscard]] bool flag(const char* attribute, bool usual = false) const;
};

/// The `count` global tile ids of a layer's data or of a chunk. `data` says how they are encoded.
std::vector<std::uint32_t> decodeTiles(const Element& holder, const Element& data,
                                       std::size_t count);

} // namespace waysmith::tiled
