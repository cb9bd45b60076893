#include "level_file/json_layout.hpp"

#include "level_file/json_tree.hpp"

#include <waysmith/base/text.hpp>

namespace waysmith {

namespace {

Json asSpelt(const JsonNode& node) {
    if (node.type == JsonNode::Type::String) return node.text;
    if (node.type < JsonNode::Type::Array) return verbatim(node.text);
    Json all = node.type == JsonNode::Type::Array ? Json::array() : Json::object();
    for (const JsonNode& child : node.children)
        all.is_array() ? all.push_back(asSpelt(child)) : addKey(all, child.key, asSpelt(child));
    return all;
}

std::vector<std::string> entryTexts(const Json& all) {
    std::vector<std::string> texts;
    for (const auto& entry : all.items())
        texts.push_back((all.is_object() ? jsonString(entry.key()) + ": " : "") +
                        onOneLine(entry.value()));
    return texts;
}

} // namespace

Json verbatim(std::string_view json) {
    return Json::binary({json.begin(), json.end()});
}

void addKey(Json& object, std::string_view key, Json value) {
    object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

std::string onOneLine(const Json& value) {
    if (value.is_binary()) return {value.get_binary().begin(), value.get_binary().end()};
    if (value.is_primitive()) return value.dump(-1, ' ', false, Json::error_handler_t::replace);
    const std::string entries = joined(entryTexts(value), ", ");
    return value.is_object() ? "{" + entries + "}" : "[" + entries + "]";
}

std::string onLines(const Json& list) {
    return "[\n    " + joined(entryTexts(list), ",\n    ") + "\n  ]";
}

std::string topLevelText(std::string_view key, const Json& value) {
    constexpr std::size_t roomForKeyAndValue = 93; // 100 columns, less the indent and punctuation.
    if (value.is_array() && value.size() > roomForKeyAndValue) return onLines(value);
    const std::string line = onOneLine(value);
    const bool fits = value.empty() || key.size() + line.size() <= roomForKeyAndValue;
    return fits || !value.is_array() ? line : onLines(value);
}

std::string jsonString(std::string_view text) {
    return onOneLine(text);
}

std::string jsonText(const JsonNode& node, bool isTopLevel) {
    return isTopLevel ? topLevelText(node.key, asSpelt(node)) : onOneLine(asSpelt(node));
}

} // namespace waysmith
