#include "importing/rule_form.hpp"

#include "host/import/map_guess.hpp"
#include "host/import/map_words.hpp"
#include "host/import/rule_book.hpp"
#include "importing/rule_text.hpp"
#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <ranges>
#include <set>

namespace waysmith::editor {
namespace {

using RuleMatch = ImportRule::Match;

constexpr std::size_t mostRowsOfAKind = 150;

/// Its colour, or what the art shows where it is used on top.
QPixmap tileSwatch(const SourceMap& map, const SourceTile& tile, std::size_t cellIndex) {
    QPixmap swatch(20, 20);
    swatch.fill(tile.colour ? QColor(tile.colour->red, tile.colour->green, tile.colour->blue)
                            : QColor(Qt::transparent));
    if (tile.colour || map.art.isNull()) return swatch;
    const auto [y, x] = std::div(static_cast<int>(cellIndex), map.grid.width);
    const double scale = map.art.width() / map.grid.extent().x;
    const Point middle = map.grid.centre({x, y});
    return QPixmap::fromImage(
        map.art
            .copy(QRectF((middle.x - 0.5) * scale, (middle.y - 0.5) * scale, scale, scale)
                      .toAlignedRect())
            .scaled(swatch.size()));
}

/// Those that say something about moving come first, so that the limit of rows drops others.
std::vector<std::string> propertiesToList(const SourceMap& map) {
    std::set<std::pair<bool, std::string>> all;
    const auto add = [&](const SourceProperties& properties, bool isOfObject) {
        for (const auto& [key, value] : properties) {
            if (all.size() > 100 * mostRowsOfAKind ||
                all.contains({true, propertyText(key, value)}))
                continue;
            const Words words(key);
            const bool matters = words.speakOfWalls() || words.speakOfPassing() ||
                                 words.has("class|terrain|enter|exit");
            if (matters || !isOfObject) all.emplace(!matters, propertyText(key, value));
        }
    };
    for (const SourceTile& tile : map.tiles) {
        add(tile.properties, false);
        for (const auto& [place, terrain] : tile.parts)
            add(terrain.empty() ? SourceProperties() : SourceProperties{{terrainSetKey, terrain}},
                false);
        for (const SourceShape& shape : tile.shapes)
            add(shape.properties, false);
    }
    for (const SourceLayer& layer : map.layers)
        add(layer.properties, false);
    for (const SourceObject& object :
         std::span(map.objects).first(std::min(map.objects.size(), 100 * mostRowsOfAKind))) {
        add(allPropertiesOf(object, map), true);
        add(object.layerProperties, false);
    }
    std::vector<std::string> listed;
    for (auto entry = all.begin(); entry != all.end() && listed.size() < mostRowsOfAKind; ++entry)
        listed.push_back(entry->second);
    return listed;
}

} // namespace

RuleChoices choicesOf(const Level& level) {
    RuleChoices choices;
    for (const Terrain& terrain : level.terrains)
        choices.emplace_back(QString::fromStdString(terrain.name),
                             ImportRule{.becomes = terrain.name});
    for (const auto effect :
         {ImportRule::Effect::Terrain, ImportRule::Effect::Passable, ImportRule::Effect::Opens})
        choices.emplace_back('(' + outcomeText({.effect = effect}) + ')',
                             ImportRule{.effect = effect});
    return choices;
}

void explainChoices(QComboBox& box) {
    const auto item = [](ImportRule::Effect effect) {
        return '(' + outcomeText({.effect = effect}) + ')';
    };
    const QHash<QString, QString> tips{
        {item(ImportRule::Effect::Terrain),
         RuleForm::tr("Its cells are no part of the level, and nothing enters them.")},
        {item(ImportRule::Effect::Passable),
         RuleForm::tr("It does not block, but a wall or water under it still does.")},
        {item(ImportRule::Effect::Opens),
         RuleForm::tr("It can be walked on even over a wall or water, as a bridge can.")},
        {item(ImportRule::Effect::None),
         RuleForm::tr("This decides nothing, so the other rules and the layers below do.")},
        {RuleForm::tr("(as above)"),
         RuleForm::tr("The tile has no rule of its own. It follows those above, for its "
                      "properties, its collision shapes and its layer.")},
        {RuleForm::tr("(the first terrain)"),
         RuleForm::tr("A cell that no rule reaches gets the first terrain in this list.")},
        {RuleForm::tr("(left out)"), RuleForm::tr("These become no markers, props or patrols.")},
        {RuleForm::tr("(take this choice back)"),
         RuleForm::tr("It goes back to what the map says, or to what is guessed.")}};
    for (int index = 0; index < box.count(); ++index)
        box.setItemData(index, tips.value(box.itemText(index)), Qt::ToolTipRole);
}

RuleForm::RuleForm(const SourceMap& map, ControlForm& form)
    : QObject(&form), map_(map), form_(form) {
    addLayers();
    addProperties();
    addObjects();
    addTiles();
}

RuleForm::Row& RuleForm::addRow(RuleMatch match, const std::string& name, const QString& label,
                                const QString& none) {
    QComboBox* box = form_.addChoice(label, {none});
    form_.labelForField(box)->setToolTip(plainToolTip(label));
    connect(box, &QComboBox::activated, this, [this, index = rows_.size()](int item) {
        const Row& row = rows_[index];
        const RuleChoices& choices = row.choices.empty() ? choices_ : row.choices;
        ImportRule rule{.effect = ImportRule::Effect::None};
        if (item > 0 && item <= std::ssize(choices)) rule = choices[item - 1].second;
        rule.match = row.match;
        rule.name = row.name;
        emit chosen(rule, item == 0);
    });
    return rows_.emplace_back(Row{match, name, box, none});
}

void RuleForm::addLayers() {
    form_.addRow(headingLabel(tr("Layers, from the top")));
    std::set<std::string> listed;
    const auto add = [&](const std::string& name, const std::vector<std::string>& groups) {
        if (listed.size() >= mostRowsOfAKind) return;
        for (const std::string& group : groups) {
            if (listed.insert(group).second)
                addRow(RuleMatch::Layer, group, tr("%1 (group)").arg(QString::fromStdString(group)),
                       tr("(no effect)"));
        }
        if (listed.insert(name).second)
            addRow(RuleMatch::Layer, name,
                   name.empty() ? tr("Every cell") : QString::fromStdString(name),
                   tr("(no effect)"));
    };
    for (const SourceObject& object : std::views::reverse(map_.objects)) {
        if (object.form != SourceForm::Point) add(object.layer, object.groups);
    }
    for (const SourceLayer& layer : std::views::reverse(map_.layers))
        add(layer.name, layer.groups);
    addRow(RuleMatch::Empty, {}, tr("Anywhere else"), tr("(the first terrain)"));
    if (isAllGrey(map_))
        addRow(RuleMatch::Grey, {}, tr("Shades of grey"), tr("(no effect)")).choices = {
            {tr("extra cost: darker is dearer"), {.becomes = "penalty"}},
            {tr("height: lighter is higher"), {.becomes = "height"}}};
}

void RuleForm::addProperties() {
    const std::vector<std::string> properties = propertiesToList(map_);
    const bool collides = std::ranges::any_of(map_.tiles, &SourceTile::collides) ||
                          std::ranges::any_of(map_.objects, [](const SourceObject& object) {
                              return !object.shapes.empty();
                          });
    if (collides || !properties.empty()) form_.addRow(headingLabel(tr("Anything that has")));
    if (collides) addRow(RuleMatch::Collision, {}, tr("Collision shapes"), tr("(no effect)"));
    for (const std::string& property : properties)
        addRow(RuleMatch::Property, property, QString::fromStdString(property), tr("(no effect)"));
}

void RuleForm::addObjects() {
    std::set<std::string> listed;
    for (const SourceObject& object : map_.objects) {
        if (object.isScenery || listed.size() == mostRowsOfAKind ||
            !listed.insert(object.layer).second)
            continue;
        if (listed.size() == 1) form_.addRow(headingLabel(tr("Objects become")));
        addRow(RuleMatch::Objects, object.layer,
               tr("On %1").arg(QString::fromStdString(object.layer)), tr("(left out)"))
            .choices = {{tr("by shape and name"), {.becomes = "auto"}},
                        {tr("markers"), {.becomes = "markers"}},
                        {tr("props"), {.becomes = "props"}},
                        {tr("patrols"), {.becomes = "patrols"}}};
    }
}

void RuleForm::addTiles() {
    struct Use {
        std::size_t count = 0;
        std::size_t cell = 0;
        std::size_t tile = 0;
    };
    std::vector<Use> uses;
    while (uses.size() < map_.tiles.size())
        uses.push_back({.tile = uses.size()});
    std::vector<bool> isCovered(map_.grid.cellCount());
    for (std::size_t above = map_.layers.size(); above > 0; --above) {
        const auto& tiles = map_.layers[above - 1].tiles;
        for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
            if (tiles[cell] == 0) continue;
            Use& use = uses[tiles[cell] - 1];
            use = {use.count + 1, use.count == 0 || !isCovered[cell] ? cell : use.cell,
                   tiles[cell] - 1};
            isCovered[cell] = true;
        }
    }
    std::ranges::stable_sort(uses, std::greater(), &Use::count);
    if (!uses.empty())
        form_.addRow(headingLabel(uses.size() > mostRowsOfAKind
                                      ? tr("The most used tiles")
                                      : tr("Tiles, the most used first")));
    std::set<std::string> listed;
    for (const Use& use : uses) {
        const SourceTile& tile = map_.tiles[use.tile];
        if (listed.size() == mostRowsOfAKind || !listed.insert(tile.name).second) continue;
        Row& row =
            addRow(RuleMatch::Tile, tile.name, QString::fromStdString(tile.name), tr("(as above)"));
        if (use.count > 0) row.icon = tileSwatch(map_, tile, use.cell);
    }
}

void RuleForm::show(const Level& level) {
    choices_ = choicesOf(level);
    std::map<std::pair<RuleMatch, std::string>, const ImportRule*> rules;
    for (const ImportRule& rule : level.import.rules)
        rules[{rule.match, rule.name}] = &rule;
    for (const Row& row : rows_)
        show(row, rules[{row.match, row.name}]);
}

void RuleForm::show(const Row& row, const ImportRule* rule) const {
    const bool isChosen = rule != nullptr && rule->basis <= ImportRule::Basis::Shared;
    QStringList items{row.none};
    if (rule != nullptr)
        items[0] = isChosen ? tr("(take this choice back)")
                            : tr("%1 (%2)").arg(outcomeText(*rule), basisText(rule->basis));
    qsizetype current = 0;
    for (const auto& [text, choice] : row.choices.empty() ? choices_ : row.choices) {
        if (isChosen && choice.effect == rule->effect && choice.becomes == rule->becomes)
            current = items.size();
        items << text;
    }
    if (isChosen && current == 0) current = items.size();
    // Only a guess needs a rule to stop it.
    if (rule != nullptr)
        items << (isChosen && current == items.size() ? '(' + outcomeText(*rule) + ')'
                                                      : tr("(no effect)"));
    // Items that stay are kept, as the box may be open.
    while (row.box->count() > items.size())
        row.box->removeItem(row.box->count() - 1);
    for (int item = 0; item < items.size(); ++item) {
        if (item == row.box->count()) row.box->addItem({});
        row.box->setItemText(item, items[item]);
        row.box->setItemIcon(item, row.icon);
    }
    row.box->setCurrentIndex(static_cast<int>(current));
    explainChoices(*row.box);
    row.box->setToolTip(row.box->currentData(Qt::ToolTipRole).toString());
}

} // namespace waysmith::editor
