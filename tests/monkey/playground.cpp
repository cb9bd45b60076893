#include "monkey/playground.hpp"

#include <QFileDialog>
#include <QLineEdit>
#include <QRegularExpression>

namespace waysmith::test {

Playground::Playground() : formerFolder_(QDir::currentPath()) {
    if (!folder_.isValid() || !QDir::setCurrent(folder_.path()))
        throw std::runtime_error("no scratch folder could be made");
    restock();
}

Playground::~Playground() {
    QDir::setCurrent(formerFolder_);
}

void Playground::restock() const {
    const QDir source(WAYSMITH_SOURCE_DIR);
    for (const char* place :
         {"resources/samples", "tests/data", "tests/data/maps", "tests/fuzz/seeds"}) {
        for (const QFileInfo& file : QDir(source.filePath(place)).entryInfoList(QDir::Files)) {
            const QString copy = folder_.filePath(file.fileName().replace(".objects", ".csv"));
            QFile::remove(copy);
            QFile::copy(file.filePath(), copy);
            QFile::setPermissions(copy, QFile::ReadOwner | QFile::WriteOwner);
        }
    }
    QFile mesh(folder_.filePath("ramp.obj"));
    if (mesh.open(QIODevice::WriteOnly))
        mesh.write("v 0 0 0\nv 12 0 0\nv 12 0 9\nv 0 0 9\nv 3 2 4\nf 1 4 3 2\nf 1 5 2\n");
}

QString Playground::anyFile(Dice& dice, const QStringList& patterns) const {
    const QStringList names = QDir(folder_.path()).entryList(patterns, QDir::Files, QDir::Name);
    return folder_.filePath(names.isEmpty() ? "absent" : anyOf(names, dice));
}

QString Playground::answer(QFileDialog& dialog, Dice& dice) const {
    if (dialog.nameFilters().size() > 1 && dice.chance(30))
        dialog.selectNameFilter(anyOf(dialog.nameFilters(), dice));
    QStringList patterns;
    for (const auto& match :
         QRegularExpression(R"(\*\.\w+)").globalMatch(dialog.selectedNameFilter()))
        patterns << match.captured();
    const QString path = dialog.acceptMode() == QFileDialog::AcceptSave
                             ? folder_.filePath("saved-" + QString::number(dice.between(1, 3)) +
                                                patterns.value(0).mid(1))
                             : anyFile(dice, dice.chance(85) ? patterns : QStringList());
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
    const bool canBeTaken = dialog.acceptMode() == QFileDialog::AcceptSave || QFile::exists(path);
    if (canBeTaken) static_cast<QDialog&>(dialog).accept();
    if (dialog.isVisible()) dialog.reject();
    return QFileInfo(path).fileName();
}

void Playground::disturb(const QString& path, Dice& dice) const {
    if (QFileInfo(path).absolutePath() != folder_.path()) return;
    QFile file(path);
    if (dice.chance(20)) {
        file.remove();
    } else if (dice.chance(25)) {
        file.resize(file.size() / 2);
    } else if (file.open(QIODevice::Append)) {
        file.write("\n");
    }
}

} // namespace waysmith::test
