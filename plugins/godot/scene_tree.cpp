#include "scene_tree.hpp"

namespace waysmith::godot {
namespace {

constexpr std::size_t mostNodes = 200'000;
constexpr int deepestScene = 32;
constexpr qsizetype deepestNode = 256;

QTransform placingOf(const Values& values) {
    if (const std::vector<double> all = values.of("transform").numbers(); all.size() == 6)
        return {all[0], all[1], all[2], all[3], all[4], all[5]};
    const QPointF at = values.of("position").point();
    const QPointF scale = values.of("scale").point({1, 1});
    const double angle = values.of("rotation").number();
    const double slanted = angle + values.of("skew").number();
    return {std::cos(angle) * scale.x(),
            std::sin(angle) * scale.x(),
            -std::sin(slanted) * scale.y(),
            std::cos(slanted) * scale.y(),
            at.x(),
            at.y()};
}

/// A script's own values may have any name, so only these are read for their place.
bool isInThePlane(const QString& type) {
    return type.endsWith("2D") ||
           QStringList{"TileMapLayer", "TileMap", "CanvasGroup", "CanvasModulate", ""}.contains(
               type);
}

class TreeBuilder {
    Q_DECLARE_TR_FUNCTIONS(TreeBuilder)

public:
    explicit TreeBuilder(Project& project) : project_(project) {}

    /// The scene's root becomes the node `root`.
    void add(const TextResource& scene, std::size_t root, int depth) {
        for (const Section& section : scene.sections) {
            if (section.kind != "node") continue;
            const Value name = section.heading.of("name");
            ++sectionsRead_;
            if (depth > deepestScene || sectionsRead_ > 2 * mostNodes || nodes.size() > mostNodes)
                name.refuse(
                    tr("it passes the limit of 200,000 nodes, in scenes instanced 32 deep"));
            const Value parent = section.heading.of("parent");
            const std::optional index =
                parent.isAbsent() ? root
                                  : nodeAt(root, parent.text(), name, depth > 0 && root != 0);
            if (!index) continue;
            if (nodes[*index].name.isEmpty()) nodes[*index].name = name.text();
            if (const TextResource* inner = project_.load(section.heading.of("instance")))
                add(*inner, *index, depth + 1);
            Node& node = nodes[*index];
            if (!section.heading.of("type").isAbsent())
                node.type = section.heading.of("type").text();
            for (const auto& [key, value] : section.values)
                node.values[key] = value;
            valuesRead_ += section.values.size();
            if (valuesRead_ > 25 * mostNodes)
                name.refuse(tr("its nodes pass the limit of 5 million values"));
        }
    }

    std::vector<Node> nodes{1};

private:
    /// Made if it is new. Nothing if its parent was in a scene that is left out.
    std::optional<std::size_t> nodeAt(std::size_t root, const QString& parentPath,
                                      const Value& name, bool isInner) {
        std::size_t parent = root;
        for (const QString& step : parentPath.split('/')) {
            if (step == ".") continue;
            const auto child = children_.find({parent, step});
            if (child == children_.end()) return std::nullopt;
            parent = child->second;
        }
        const auto [child, isNew] = children_.try_emplace({parent, name.text()}, nodes.size());
        if (nodes[parent].path.size() == deepestNode)
            name.refuse(tr("its nodes are nested over 256 deep"));
        if (isNew)
            nodes.push_back(
                {nodes[parent].path + QStringList{name.text()}, name.text(), {}, parent, isInner});
        return child->second;
    }

    Project& project_;
    std::map<std::pair<std::size_t, QString>, std::size_t> children_;
    std::size_t sectionsRead_ = 0;
    std::size_t valuesRead_ = 0;
};

} // namespace

std::vector<Node> nodesOf(const TextResource& scene, Project& project) {
    TreeBuilder builder(project);
    builder.add(scene, 0, 0);
    for (Node& node : builder.nodes) {
        if (QStringList{"Node", "CanvasLayer", "SubViewport", "Window"}.contains(node.type))
            continue;
        const Node none;
        const Node& above = node.parent ? builder.nodes[*node.parent] : none;
        // A control is placed by its edges.
        const QTransform own =
            isInThePlane(node.type)
                ? placingOf(node.values)
                : QTransform::fromTranslate(node.values.of("offset_left").number(),
                                            node.values.of("offset_top").number());
        node.placing = own * (node.values.of("top_level").flag() ? QTransform() : above.placing);
        node.isVisible = above.isVisible && node.values.of("visible").flag(true);
        node.depth = node.values.of("z_index").number() +
                     (node.values.of("z_as_relative").flag(true) ? above.depth : 0);
    }
    return std::move(builder.nodes);
}

} // namespace waysmith::godot
