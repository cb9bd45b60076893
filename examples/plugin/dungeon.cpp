// Reads .dng files: one row of the map a line, with '#' for a wall and '.' for floor.
#include <waysmith/plugin/level_format.hpp>

#include <QObject>

class Dungeon final : public QObject, public waysmith::LevelFormat {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID WAYSMITH_LEVEL_FORMAT_IID)
    Q_INTERFACES(waysmith::LevelFormat)

public:
    [[nodiscard]] waysmith::FormatInfo levelFormatInfo() const override {
        return {"Dungeon", {"dng"}};
    }
    [[nodiscard]] waysmith::Result<waysmith::ImportedLevel>
    readLevel(const waysmith::SourceFile& file) const override;
};

waysmith::Result<waysmith::ImportedLevel>
Dungeon::readLevel(const waysmith::SourceFile& file) const {
    const QList<QByteArray> rows =
        QByteArrayView(file.contents).trimmed().toByteArray().split('\n');
    const auto width = static_cast<int>(rows.front().trimmed().size());
    auto level = waysmith::Level::create({width, static_cast<int>(rows.size())});
    if (!level) return level.error();
    const waysmith::TerrainId wall = *level->findTerrain("wall");
    for (int y = 0; y < level->grid.height; ++y) {
        const QByteArray row = rows[y].trimmed();
        if (row.size() != width || row.count('#') + row.count('.') != width)
            return waysmith::Error{
                "a row must be '#' and '.', and as long as the first", {}, y + 1};
        for (int x = 0; x < width; ++x) {
            if (row[x] == '#') level->cells.set({x, y}, wall);
        }
    }
    return waysmith::ImportedLevel{*std::move(level)};
}

#include "dungeon.moc"
