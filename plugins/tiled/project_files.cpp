#include "project_files.hpp"

#include "plugin.hpp"

#include <waysmith/plugin/map_art.hpp>

#include <QColor>

namespace waysmith::tiled {

QString classOf(const Element& element) {
    const bool mayBeType = element.name == "object" || element.name == "tile";
    return element["class"].isEmpty() && mayBeType ? element["type"] : element["class"];
}

ProjectFiles::ProjectFiles(const SourceFile& file, SourceMap& map) : file_(file), map_(map) {
    findClasses();
}

QString ProjectFiles::pathOf(const QString& namedBy, const QString& named) const {
    return namedFile(file_, namedBy, named, map_);
}

/// A map does not name its project, so it is the nearest one above it, within its repository.
void ProjectFiles::findClasses() {
    constexpr int mostFoldersUp = 6;
    QDir folder = QFileInfo(file_.path).absoluteDir();
    for (int up = 0; up <= mostFoldersUp; ++up) {
        const QStringList names = folder.entryList(
            {"*.tiled-project", "objecttypes.xml", "propertytypes.json"}, QDir::Files, QDir::Name);
        for (const QString& name : names)
            addClassesIn(folder.filePath(name));
        if (!names.isEmpty() || folder.exists(".git") || !folder.cdUp()) return;
    }
}

void ProjectFiles::addClassesIn(const QString& path) {
    const bool isNew = !files_.contains(path);
    const Element* root = load(path);
    if (root == nullptr || !isNew) return;
    for (const Element& type : root->children)
        classes_.try_emplace(type["name"], &type);
    // Before Tiled 1.9 they were in a file of their own.
    if (const QString other = (*root)["objecttypesfile"]; !other.isEmpty())
        addClassesIn(pathOf(path, other));
}

const Element* ProjectFiles::load(const QString& path) {
    const auto [place, isNew] = files_.try_emplace(path);
    if (isNew) {
        try {
            place->second = Element::parse(tile_maps::orRefuse(file_.readText(path)));
            noteImagesIn(*place->second, path);
        } catch (const Refusal& refusal) {
            const Error error{refusal.error.cause, path.toStdString(), refusal.error.line};
            map_.warnings
                << Plugin::tr("%1; it is left out").arg(QString::fromStdString(error.text()));
        }
    }
    return place->second ? &*place->second : nullptr;
}

void ProjectFiles::noteImagesIn(const Element& element, const QString& path) const {
    if (element.name == "image" && !element["source"].isEmpty())
        std::ignore = pathOf(path, element["source"]);
    for (const Element& child : element.children)
        noteImagesIn(child, path);
}

QImage ProjectFiles::imageOf(const Element* image, const QString& namedBy) {
    if (image == nullptr) return {};
    const Element* embedded = image->child("data");
    if (embedded == nullptr && (*image)["source"].isEmpty()) return {};
    const QString path =
        embedded != nullptr ? QString(embedded->text) : pathOf(namedBy, (*image)["source"]);
    const auto [place, isNew] = images_.try_emplace(path);
    if (!isNew) return place->second;
    place->second = embedded != nullptr ? QImage::fromData(QByteArray::fromBase64(embedded->text))
                                        : readImage(path, map_.warnings);
    if (const QColor clear('#' + (*image)["trans"].remove('#'));
        clear.isValid() && !place->second.isNull()) {
        QImage& keyed = place->second = place->second.convertToFormat(QImage::Format_ARGB32);
        std::ranges::replace(
            std::span(reinterpret_cast<QRgb*>(keyed.bits()), keyed.sizeInBytes() / 4), clear.rgb(),
            QRgb{0});
    }
    return place->second;
}

SourceProperties ProjectFiles::propertiesOf(const Element& element) const {
    SourceProperties all;
    addMembers(all, {}, classOf(element), 0);
    addProperties(all, {}, element.child("properties"), 0);
    return all;
}

void ProjectFiles::inherit(SourceProperties& properties, const std::string& prefix,
                           const SourceProperties& outer) const {
    for (const auto& [key, value] : outer) {
        charge(prefix.size() + key.size() + value.size());
        properties.emplace(prefix + key, value);
    }
}

void ProjectFiles::charge(std::size_t bytes) const {
    constexpr std::size_t forEachEntry = 100;
    constexpr std::size_t most = 300'000'000;
    bytesOfProperties_ += bytes + forEachEntry;
    if (bytesOfProperties_ > most)
        tile_maps::refuse(
            Plugin::tr("its properties, with those that are inherited, pass the limit of 300 MB"));
}

void ProjectFiles::addMembers(SourceProperties& all, const std::string& prefix, const QString& type,
                              int depth) const {
    const auto found = type.isEmpty() ? classes_.end() : classes_.find(type);
    if (found == classes_.end()) return;
    addProperties(all, prefix, found->second, depth);
    addProperties(all, prefix, found->second->child("properties"), depth);
}

void ProjectFiles::addProperties(SourceProperties& all, const std::string& prefix,
                                 const Element* list, int depth) const {
    constexpr int deepestClass = 8;
    if (list == nullptr || depth > deepestClass) return;
    for (const Element& property : list->children) {
        if (property.name != "property" && property.name != "member") continue;
        charge(prefix.size() + property["name"].size() + property["value"].size() +
               property["default"].size() + property.text.size());
        const std::string name = prefix + property["name"].toStdString();
        if (property["type"] == "class" || property.child("properties") != nullptr) {
            addMembers(all, name + '.', property["propertytype"], depth + 1);
            addProperties(all, name + '.', property.child("properties"), depth + 1);
            continue;
        }
        QStringList values{property.attributes.value(
            "value", property.attributes.value("default", property.text))};
        for (const Element& item : property.children)
            values << item["value"];
        values.removeAll(QString());
        // Only a flag that is typed as one is false for having no value.
        all[name] = values.isEmpty() && property["type"] == "bool" ? "false"
                                                                   : values.join(',').toStdString();
    }
}

} // namespace waysmith::tiled
