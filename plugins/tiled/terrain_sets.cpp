#include "terrain_sets.hpp"

namespace waysmith::tiled {
namespace {

std::vector<QString> namesIn(const Element& parent, std::initializer_list<const char*> kinds) {
    std::vector<QString> names;
    for (const Element& child : parent.children) {
        if (std::ranges::count(kinds, child.name) > 0) names.push_back(child["name"]);
    }
    return names;
}

QString nameAt(const std::vector<QString>& names, qint64 index) {
    return index >= 0 && index < std::ssize(names) ? names[index] : QString();
}

/// Before Tiled 1.5, a set numbered its edges' and its corners' terrains apart, and XML packed a
/// tile's eight into hex digits from the lowest up.
TileTerrains terrainsOf(const QString& wangId, const std::vector<QString>& edges,
                        const std::vector<QString>& corners) {
    const std::uint32_t packed = wangId.toUInt(nullptr, 0);
    const QStringList listed = wangId.split(',');
    TileTerrains terrains;
    for (int place = 0; place < 8; ++place) {
        const qint64 number =
            listed.size() == 1 ? packed >> 4 * place & 15 : listed.value(place).toUInt();
        terrains.at(place) = nameAt(place % 2 == 1 ? corners : edges, number - 1);
    }
    return terrains;
}

/// Older still, a tile listed its corners in reading order.
TileTerrains cornerTerrainsOf(const QString& numbers, const std::vector<QString>& names) {
    const QStringList listed = numbers.split(',');
    TileTerrains terrains;
    int index = 0;
    for (const int place : {7, 1, 5, 3}) {
        const QString number = listed.value(index++);
        if (!number.isEmpty()) terrains.at(place) = nameAt(names, number.toInt());
    }
    return terrains;
}

} // namespace

std::unordered_map<int, TileTerrains> terrainSetsOf(const Element& tileset) {
    const auto within = [&](const char* list) -> const Element& {
        return tileset.child(list) != nullptr ? *tileset.child(list) : tileset;
    };
    std::unordered_map<int, TileTerrains> all;
    const auto offer = [&](const QString& tile, const TileTerrains& terrains) {
        if (terrains != TileTerrains()) all.try_emplace(tile.toInt(), terrains);
    };
    for (const Element& set : within("wangsets").children) {
        const auto edges = namesIn(set, {"wangcolor", "color", "wangedgecolor", "edgecolor"});
        const auto corners = namesIn(set, {"wangcolor", "color", "wangcornercolor", "cornercolor"});
        for (const Element& tile : set.children) {
            if (tile.name == "wangtile")
                offer(tile["tileid"], terrainsOf(tile["wangid"], edges, corners));
        }
    }
    const std::vector<QString> names = namesIn(within("terraintypes"), {"terrain"});
    for (const Element& tile : tileset.children)
        offer(tile["id"], cornerTerrainsOf(tile["terrain"], names));
    return all;
}

std::vector<std::pair<Point, std::string>> partsOf(const TileTerrains& terrains) {
    constexpr std::array<Point, 8> places{{{0, -0.5},
                                           {0.5, -0.5},
                                           {0.5, 0},
                                           {0.5, 0.5},
                                           {0, 0.5},
                                           {-0.5, 0.5},
                                           {-0.5, 0},
                                           {-0.5, -0.5}}};
    const bool hasCorners = !(terrains[1] + terrains[3] + terrains[5] + terrains[7]).isEmpty();
    std::vector<std::pair<Point, std::string>> parts;
    for (std::size_t place = 0; place < places.size(); ++place) {
        if (!terrains.at(place).isEmpty() || (hasCorners && place % 2 == 1))
            parts.emplace_back(places.at(place), terrains.at(place).toStdString());
    }
    return parts;
}

} // namespace waysmith::tiled
