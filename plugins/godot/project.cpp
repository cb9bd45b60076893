#include "project.hpp"

#include "tile_maps/refusal.hpp"

#include <waysmith/plugin/map_art.hpp>

namespace waysmith::godot {
namespace {

const Section* sectionOf(const Value& reference, std::string_view kind) {
    const auto found = reference.file->resources.find({kind, reference.argument().text()});
    if (found == reference.file->resources.end())
        reference.refuse(Project::tr("it has no resource with the id %1")
                             .arg(reference.argument().text().left(40)));
    return &reference.file->sections[found->second];
}

} // namespace

Project::Project(const SourceFile& file, SourceMap& map) : file_(file), map_(map) {
    QDir folder = QFileInfo(file.path).absoluteDir();
    root_ = folder.path();
    while (!folder.exists("project.godot")) {
        if (!folder.cdUp()) return;
    }
    root_ = folder.path();
}

QString Project::pathOf(const Value& reference) {
    if (!reference.written.starts_with("ExtResource")) return {};
    QString named = sectionOf(reference, "ext_resource")->heading.of("path").text();
    if (named.startsWith("res://")) named = root_ + named.mid(5);
    const auto [place, isNew] = paths_.try_emplace(pathBeside(reference.file->path, named));
    if (isNew) place->second = namedFile(file_, reference.file->path, named, map_);
    return place->second;
}

const TextResource* Project::load(const Value& reference) {
    const QString path = pathOf(reference);
    const auto [place, isNew] = files_.try_emplace(path);
    if (!isNew || path.isEmpty()) return place->second.get();
    if (!path.endsWith(".tscn", Qt::CaseInsensitive) &&
        !path.endsWith(".tres", Qt::CaseInsensitive)) {
        warn(tr("%1 is left out, as it is not saved as text; save it as .tscn or .tres").arg(path));
        return nullptr;
    }
    try {
        place->second =
            std::make_unique<TextResource>(path, tile_maps::orRefuse(file_.readText(path)));
    } catch (const tile_maps::Refusal& refusal) {
        warn(tr("%1; it is left out").arg(QString::fromStdString(refusal.error.text())));
    }
    return place->second.get();
}

Resource Project::resourceOf(const Value& reference) {
    if (reference.written.starts_with("SubResource")) {
        const Section* own = sectionOf(reference, "sub_resource");
        return {own->heading.of("type").text(), own};
    }
    const TextResource* file = load(reference);
    if (file == nullptr || !file->resources.contains({"resource", {}})) return {};
    return {file->sections[0].heading.of("type").text(),
            &file->sections[file->resources.at({"resource", {}})], file->path};
}

QImage Project::imageOf(const Value& reference) {
    const bool isWrapped = reference.written.starts_with("SubResource");
    const QString path =
        pathOf(isWrapped ? resourceOf(reference).section->values.of("diffuse_texture") : reference);
    const auto [place, isNew] = images_.try_emplace(path);
    if (isNew && !path.isEmpty()) place->second = readImage(path, map_.warnings);
    return place->second;
}

void Project::warn(const QString& warning) {
    constexpr qsizetype mostWarnings = 100;
    if (map_.warnings.size() < mostWarnings && !map_.warnings.contains(warning))
        map_.warnings << warning;
}

} // namespace waysmith::godot
