// Plain grids: an image with a pixel for each cell, and CSV with a value for each.
#pragma once

#include <waysmith/plugin/map_format.hpp>

#include <QObject>

namespace waysmith::grids {

Result<SourceMap> readPixels(const SourceFile& file);
Result<ExportedLevel> writePixels(const MapExport& map);
Result<SourceMap> readCsvGrid(const SourceFile& file);
Result<ExportedLevel> writeCsvGrid(const MapExport& map);

class Plugin final : public QObject, public MapFormat {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID WAYSMITH_MAP_FORMAT_IID)
    Q_INTERFACES(waysmith::MapFormat)

public:
    [[nodiscard]] std::vector<FormatInfo> mapFormatInfos() const override {
        return {{tr("PNG image"), {"png"}, true, false},
                {tr("Other image"), {"bmp", "jpg", "jpeg", "gif", "pgm", "ppm"}, false, false},
                {tr("CSV grid"), {"csv"}, true},
                {tr("Grid with tabs"), {"tsv"}}};
    }
    [[nodiscard]] Result<SourceMap> readMap(const SourceFile& file) const override {
        const bool isText = file.path.endsWith(".csv", Qt::CaseInsensitive) ||
                            file.path.endsWith(".tsv", Qt::CaseInsensitive);
        return isText ? readCsvGrid(file) : readPixels(file);
    }
    [[nodiscard]] Result<ExportedLevel> writeMap(const MapExport& map) const override {
        return map.extension == "csv" ? writeCsvGrid(map) : writePixels(map);
    }
};

} // namespace waysmith::grids
