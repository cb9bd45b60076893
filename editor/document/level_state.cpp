#include "document/level_state.hpp"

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
    const QSize size(grid_.width, grid_.height);
    QVariantList list{size};
    for (const Cell cell : cells)
        list << QPoint(cell.x, cell.y);
    list = exchange(key, list).toList();
    if (list.value(0) != size) return;
    cells.clear();
    for (const QVariant& entry : list.mid(1)) {
        if (const Cell cell{entry.toPoint().x(), entry.toPoint().y()}; grid_.contains(cell))
            cells.push_back(cell);
    }
}

} // namespace waysmith::editor
