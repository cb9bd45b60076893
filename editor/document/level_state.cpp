#include "document/level_state.hpp"

#include <waysmith/tools/authoring/reshape.hpp>

#include <QFileInfo>
#include <QPoint>
#include <QSettings>
#include <QSize>

namespace waysmith::editor {

namespace {

constexpr QLatin1StringView setUpsKey{"levels/setUps"};

bool isOf(const QVariant& setUp, const QString& file) {
    return !file.isEmpty() && setUp.toMap()["file"] == QFileInfo(file).canonicalFilePath();
}

} // namespace

QVariantMap SetUp::load(const QString& file) {
    const QVariantList all = QSettings().value(setUpsKey).toList();
    const auto own =
        std::ranges::find_if(all, [&](const QVariant& one) { return isOf(one, file); });
    return own != all.end() ? own->toMap() : QVariantMap();
}

void SetUp::store(const QString& file, QVariantMap values) {
    constexpr int mostFiles = 100;
    if (!QFileInfo::exists(file)) return;
    QVariantList all = QSettings().value(setUpsKey).toList();
    all.removeIf([&](const QVariant& one) { return isOf(one, file); });
    values["file"] = QFileInfo(file).canonicalFilePath();
    all.prepend(values);
    QSettings().setValue(setUpsKey, all.mid(0, mostFiles));
}

void SetUp::keep(const QString& key, std::string& text) {
    text = exchange(key, QString::fromStdString(text)).toString().toStdString();
}

void SetUp::keep(const QString& key, AlgorithmChoice& algorithm) {
    std::string id = algorithm.info.id;
    keep(key, id);
    if (const auto known = algorithms_.find(id)) algorithm = *known;
}

void SetUp::keep(const QString& key, std::vector<Cell>& cells) {
    const Grid& grid = level_.grid;
    QStringList floors;
    for (const FloorSource& source : floorSourcesOf(level_))
        floors << QString::fromStdString(source.floor.name);
    const QSize size(grid.oneFloor().width, grid.oneFloor().height);
    QVariantList list{size};
    QStringList names;
    for (const Cell cell : cells) {
        list << QPoint(grid.onFloor(cell, 0).x, grid.onFloor(cell, 0).y);
        names << floors.value(grid.floorOf(cell));
    }
    list = exchange(key, list).toList();
    names = exchange(key + "Floors", names).toStringList();
    if (list.value(0) != size) return;
    cells.clear();
    for (qsizetype index = 1; index < list.size(); ++index) {
        const QPoint place = list[index].toPoint();
        const qsizetype floor = std::max<qsizetype>(floors.indexOf(names.value(index - 1)), 0);
        if (const auto cell = grid.cellOn({place.x(), place.y()}, static_cast<int>(floor)))
            cells.push_back(*cell);
    }
}

} // namespace waysmith::editor
