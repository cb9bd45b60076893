// Maps of the Tiled editor, as XML and as JSON.
#pragma once

#include <waysmith/plugin/map_format.hpp>

#include <QObject>

namespace waysmith::tiled {

/// The map's property that holds `MapExport::carried`.
inline constexpr const char* carriedProperty = "waysmith";

class Plugin final : public QObject, public MapFormat {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID WAYSMITH_MAP_FORMAT_IID)
    Q_INTERFACES(waysmith::MapFormat)

public:
    [[nodiscard]] std::vector<FormatInfo> mapFormatInfos() const override {
        return {{tr("Tiled map"), {"tmx"}, true},
                {tr("Tiled map in JSON"), {"tmj", "json"}, true},
                {tr("Tiled world"), {"world"}}};
    }
    [[nodiscard]] Result<SourceMap> readMap(const SourceFile& file) const override;
    [[nodiscard]] Result<ExportedLevel> writeMap(const MapExport& map) const override;
};

} // namespace waysmith::tiled
