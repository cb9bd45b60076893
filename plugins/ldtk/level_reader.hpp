// The layers and entities of LDtk's levels.
#pragma once

#include "tile_maps/map_sheet.hpp"

#include <QCoreApplication>
#include <QJsonObject>

namespace waysmith::ldtk {

struct PlacedLevel {
    QString name{};
    QRectF box{};                ///< In the pixels of all that is read.
    QList<QJsonObject> layers{}; ///< The lowest first.
};

/// 0 if it is absent, and refused if it is anything else but a number.
double numberOf(const QJsonValue& value, const char* what);
/// In the level.
QPointF offsetOf(const QJsonObject& layer);

class LevelReader {
    Q_DECLARE_TR_FUNCTIONS(LevelReader)

public:
    LevelReader(const QJsonObject& project, const SourceFile& file, SourceMap& map,
                tile_maps::MapSheet& sheet);

    void add(const PlacedLevel& level);
    void paintArt(const std::vector<PlacedLevel>& levels, double pixelsForACell);

private:
    /// Puts the entry in the cells whose centres a square of the layer holds.
    void fill(QPointF corner, double side, std::uint32_t entry);
    template <class Describe>
    std::uint32_t entryOf(const QString& name, const Describe& describe);
    void addValues(const QJsonObject& layer, QPointF corner);
    void addTiles(const QJsonObject& layer, QPointF corner);
    void addEntity(const QJsonObject& entity, const QJsonObject& layer, QPointF corner);

    const QJsonObject definitions_;
    const SourceFile& file_;
    SourceMap& map_;
    tile_maps::MapSheet& sheet_;
    CellRect cells_; ///< Of the level that is being read.
    std::size_t filled_ = 0;
    std::map<QString, std::uint32_t> entries_;
};

/// The block of the lattice's cells whose centres a box holds.
CellRect cellsWithin(const QRectF& box, const tile_maps::Lattice& lattice);
/// The same, and any last column or row that an integer grid has.
CellRect cellsOf(const PlacedLevel& level, const tile_maps::Lattice& lattice);

} // namespace waysmith::ldtk
