#include "host/import/guess_report.hpp"

#include "host/import/map_words.hpp"

namespace waysmith {

void GuessReport::noteInEffect(const ImportRule& rule) {
    const QString outcome = rule.effect == ImportRule::Effect::Terrain
                                ? QString::fromStdString(rule.becomes)
                                : tr("passable");
    inEffect_[{rule.match, outcome}].push_back(rule.name);
}

void GuessReport::noteUnused(const ImportRule& rule) {
    unused_.push_back(rule.match == ImportRule::Match::Collision
                          ? tr("collision shapes").toStdString()
                          : rule.name);
}

void GuessReport::addTo(QStringList& warnings, const MapGuesses& guessed,
                        const std::set<RuleKey>& ruled) const {
    for (const auto& [kind, names] : inEffect_) {
        warnings << textOf(kind.first).arg(kind.second, someOf(names));
        for (const std::string& layer : std::span(names).first(
                 kind.first == ImportRule::Match::Layer && kind.second == "wall" ? names.size()
                                                                                 : 0))
            addMixedLayer(warnings, layer, guessed, ruled);
    }
    if (!unused_.empty())
        warnings << tr("the mapping has no rule for what the map marks as solid: %1")
                        .arg(someOf(unused_));
    std::vector<std::string> heldBack;
    for (const RuleKey& key : guessed.heldBack) {
        if (!ruled.contains(key)) heldBack.push_back(key.second);
    }
    if (!heldBack.empty())
        warnings << tr("these sound as if they block, but do so only where the map says: %1")
                        .arg(someOf(heldBack));
    addUnread(warnings, guessed, ruled);
}

void GuessReport::addUnread(QStringList& warnings, const MapGuesses& guessed,
                            const std::set<RuleKey>& ruled) {
    std::vector<std::string> unread;
    for (const auto& [key, texts] : guessed.tileProperties) {
        const auto isRead = [&](const std::string& text) {
            return ruled.contains({ImportRule::Match::Property, text}) || text.ends_with("=false");
        };
        if (ownPartOf(key) == "class" || key == "name" || key == terrainSetKey) {
            std::ranges::remove_copy_if(texts, std::back_inserter(unread), isRead);
        } else if (std::ranges::none_of(texts, isRead)) {
            unread.push_back(texts.size() == 1 ? texts[0] : key);
        }
    }
    if (!unread.empty())
        warnings
            << tr("no rule reads these properties, so they block nothing: %1").arg(someOf(unread));
}

QString GuessReport::textOf(ImportRule::Match match) {
    if (match == ImportRule::Match::Layer) return tr("guessed to be %1 by the layer's name: %2");
    if (match == ImportRule::Match::Property)
        return tr("guessed to be %1 by the property's words: %2");
    if (match == ImportRule::Match::Grey)
        return tr("the shades of grey are guessed to be extra %1") + "%2";
    return tr("guessed to be %1 by the colour or value: %2");
}

void GuessReport::addMixedLayer(QStringList& warnings, const std::string& layer,
                                const MapGuesses& guessed, const std::set<RuleKey>& ruled) {
    const auto found = guessed.tilesInLayers.find(layer);
    if (found == guessed.tilesInLayers.end()) return;
    std::vector<std::string> tiles = found->second;
    std::erase_if(tiles, [&](const std::string& tile) {
        return ruled.contains({ImportRule::Match::Tile, tile});
    });
    if (tiles.size() > 1 && Words(layer).speakOfCollision())
        warnings << tr("the layer %1 has different tiles, which may not all block in the game: %2")
                        .arg(someOf({layer}), someOf(tiles));
}

} // namespace waysmith
