#include "schema/value_schemas.hpp"

#include <cmath>

namespace waysmith::schema {
namespace {

/// 2 and not 2.0, which a text editor would offer as it stands.
Json plainly(double value) {
    return std::trunc(value) == value ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json withDefault(Json schema, Json value) {
    schema["default"] = std::move(value);
    return schema;
}

struct PropertySchema {
    const Property& property;

    [[nodiscard]] Json inRange() const { return number(property.lowest, property.highest); }

    Json operator()(const double* value) const { return withDefault(inRange(), plainly(*value)); }
    Json operator()(const std::optional<double>* /*value*/) const { return inRange(); }
    Json operator()(const int* value) const {
        return withDefault(whole(property.lowest, property.highest), *value);
    }
    Json operator()(const bool* value) const { return withDefault(ofType("boolean"), *value); }
    Json operator()(const std::string* value) const {
        return value->empty() ? text() : withDefault(text(), *value);
    }
    Json operator()(const std::vector<std::string>* /*names*/) const {
        return listOf(filledText(), 0, maxKeys);
    }
    Json operator()(const LayerMask* /*mask*/) const { return listOf(whole(0, lastLayer)); }
    Json operator()(const Cell* /*cell*/) const { return place(whole(0, maxGridSide - 1)); }
    Json operator()(const Point* /*point*/) const { return place(ofType("number")); }
    Json operator()(const Point3* /*point*/) const { return listOf(inRange(), 3, 3); }
    Json operator()(const ObjectId* /*id*/) const { return objectId(); }
    Json operator()(const std::byte* choice) const {
        return withDefault(oneOf(property.choices),
                           property.choices[static_cast<std::size_t>(*choice)]);
    }
};

} // namespace

Json ofType(const char* type) {
    return {{"type", type}};
}

Json number(double lowest, double highest) {
    return {{"type", "number"}, {"minimum", plainly(lowest)}, {"maximum", plainly(highest)}};
}

Json whole(double lowest, double highest) {
    Json schema = number(lowest, highest);
    schema["type"] = "integer";
    return schema;
}

Json text() {
    return {{"type", "string"}, {"maxLength", maxNameBytes}};
}

Json filledText() {
    Json schema = text();
    schema["minLength"] = 1;
    return schema;
}

Json oneOf(std::span<const std::string> names) {
    return {{"enum", std::vector(names.begin(), names.end())}};
}

Json listOf(Json item) {
    return {{"type", "array"}, {"items", std::move(item)}};
}

Json listOf(Json item, std::size_t fewest, std::size_t most) {
    Json schema = listOf(std::move(item));
    if (fewest > 0) schema["minItems"] = fewest;
    schema["maxItems"] = most;
    return schema;
}

Json mapOf(Json value) {
    return {{"type", "object"}, {"additionalProperties", std::move(value)}};
}

Json place(const Json& coordinate) {
    return listOf(Json::array({coordinate, coordinate, whole(0, maxFloors - 1)}), 2, 3);
}

Json objectId() {
    return whole(1, maxObjectId);
}

Json record(const Properties& properties) {
    Json object = ofType("object");
    for (const Property& property : properties) {
        const auto add = property.isRequired ? require : allow;
        add(object, property.key, std::visit(PropertySchema{property}, property.value));
    }
    return object;
}

void require(Json& object, std::string_view key, Json value) {
    value.erase("default");
    object["properties"][std::string(key)] = std::move(value);
    object["required"].push_back(key);
}

void allow(Json& object, std::string_view key, Json value) {
    if (value.contains("enum")) {
        value["enum"].push_back(nullptr);
    } else {
        value["type"] = Json::array({value["type"], "null"});
    }
    object["properties"][std::string(key)] = std::move(value);
}

Json has(std::string_view key, Json value) {
    Json condition = Json::object();
    require(condition, key, std::move(value));
    return condition;
}

void addCase(Json& object, Json condition, Json then, Json otherwise) {
    Json choice{{"if", std::move(condition)}, {"then", std::move(then)}};
    if (!otherwise.empty()) choice["else"] = std::move(otherwise);
    object["allOf"].push_back(std::move(choice));
}

} // namespace waysmith::schema
