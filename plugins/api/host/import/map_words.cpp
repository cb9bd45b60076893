#include "host/import/map_words.hpp"

#include <waysmith/base/text.hpp>

#include <QCoreApplication>
#include <QRegularExpression>

namespace waysmith {

Words::Words(std::string_view name) {
    constexpr std::size_t longestName = 200;
    static const QRegularExpression breaks(
        R"((?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|\P{L}+)");
    // These say nothing, and are often run on: "collisionlayer".
    static const QRegularExpression filler(
        R"((\b|(?<=collision|wall|solid|blocked))(layer|tile|map|object|rect)s?\b)");
    text_ = QString::fromUtf8(name.substr(0, longestName))
                .replace(breaks, " ")
                .toLower()
                .remove(filler)
                .simplified();
}

bool Words::matches(const char* pattern, bool isWhole) const {
    thread_local std::map<std::pair<const char*, bool>, QRegularExpression> compiled;
    const auto [place, isNew] = compiled.try_emplace({pattern, isWhole});
    if (isNew)
        place->second.setPattern(QString(isWhole ? "^(%1)s?$" : "\\b(%1)(e?s)?\\b").arg(pattern));
    return text_.contains(place->second);
}

bool Words::has(const char* pattern) const {
    return matches(pattern, false);
}

bool Words::is(const char* pattern) const {
    return matches(pattern, true);
}

Words Words::bare() const {
    static const QRegularExpression neutral(
        R"(\b(is|has|can|be|use|ge|cell|physics|player|world|static|enabled?|full|hard|flag|platform|side)\b)");
    Words own = *this;
    own.text_ = QString(text_).remove(neutral).simplified();
    return own;
}

Words Words::last() const {
    Words own = *this;
    own.text_ = text_.section(' ', -1);
    return own;
}

bool Words::mentionCollision() const {
    return has("coll?ision|collid(e|er|able|ing)|solid|block(ed|ing|er)|blocks? (move(ment)?|walk|"
               "path|player)|impass[ai]ble|unwalkable|obstruct(ed|ion)") &&
           !has("bullet|projectile|sight|view|vision|light|camera|colou?r");
}

bool Words::speakOfCollision() const {
    return mentionCollision() ? !has("no|non|not|without|ignore|disabled?")
                              : has("(no|non|not) ?(walk|walkable|passable|go)");
}

bool Words::speakOfPassing() const {
    return !speakOfCollision() &&
           (mentionCollision() ||
            has("walkable|passable|traversable|navigable|^(walk|pass)$|no(n|t)?(collision|solid)"));
}

bool Words::speakOfWalls() const {
    return speakOfCollision() ||
           (has("wall|block|obstacle|barrier") && !speakOfPassing() &&
            !has("top|deco(r|rations?|rative)?|shadow|paper|bg|back(ground)?|above|over(lay|head)?|"
                 "bullet|sight|light|fake"));
}

bool Words::speakOfAWayThrough() const {
    return has("ladder|one ?way|semi ?solid|(jump|pass|drop) ?(through|thru)|climb(able)?|sensor|"
               "trigger");
}

std::string Words::terrain() const {
    static const std::array<std::pair<const char*, const char*>, 5> synonyms{
        {{"road", "road|street|bridge"},
         {"water", "water|river|lake|ocean|sea|lava"},
         {"swamp", "swamp|marsh|bog|mud"},
         {"forest", "forest|tree|woods"},
         {"grass", "grass|meadow"}}};
    if (speakOfWalls()) return "wall";
    const auto* found =
        std::ranges::find_if(synonyms, [this](const auto& entry) { return has(entry.second); });
    return found != synonyms.end() ? found->first : "";
}

unsigned Words::sides() const {
    return (has("right|east") ? 1U : 0U) | (has("down|bottom|south") ? 2U : 0U) |
           (has("left|west") ? 4U : 0U) | (has("up|top|north") ? 8U : 0U);
}

std::optional<bool> truthOf(const std::string& value) {
    const QString text = QString::fromStdString(value.substr(0, 20)).trimmed().toLower();
    if (QStringList{"true", "1", "yes", "on", ""}.contains(text)) return true;
    if (QStringList{"false", "0", "no", "off", "none"}.contains(text)) return false;
    return std::nullopt;
}

QString counted(std::size_t count, const QString& one, const QString& many) {
    return count == 1 ? one : many.arg(count);
}

QString someOf(const std::vector<std::string>& names) {
    constexpr std::size_t most = 8;
    QStringList shown;
    for (const std::string& name : std::span(names).first(std::min(names.size(), most)))
        shown << QString::fromStdString(inQuotes(name));
    if (names.size() > most)
        shown << QCoreApplication::translate("Words", "and %1 more").arg(names.size() - most);
    return shown.join(", ");
}

} // namespace waysmith
