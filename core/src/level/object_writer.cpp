#include "level/object_writer.hpp"

#include "level/object_kinds.hpp"
#include "level/object_text.hpp"
#include "level/properties.hpp"

namespace waysmith {
namespace {

struct ValueText {
    std::span<const std::string> choices{};

    std::string operator()(std::byte choice) const {
        return jsonString(choices[static_cast<std::size_t>(choice)]);
    }
    std::string operator()(double value) const {
        const bool isWhole = std::trunc(value) == value && std::abs(value) < 1e15;
        return isWhole ? std::to_string(static_cast<long long>(value)) : jsonNumber(value);
    }
    std::string operator()(const std::optional<double>& value) const {
        return (*this)(value.value_or(0));
    }
    std::string operator()(int value) const { return std::to_string(value); }
    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(const std::string& text) const { return jsonString(text); }
    std::string operator()(Cell cell) const { return cellText(cell); }
    std::string operator()(Point point) const {
        return listText(std::array{point.x, point.y}, *this);
    }
    std::string operator()(const Point3& point) const { return listText(point, *this); }
    std::string operator()(ObjectId id) const {
        return std::to_string(static_cast<std::uint32_t>(id));
    }
    std::string operator()(LayerMask mask) const {
        std::vector<int> layers;
        for (int layer = 0; layer <= lastLayer; ++layer) {
            if (holdsLayer(mask, layer)) layers.push_back(layer);
        }
        return listText(layers, *this);
    }
    std::string operator()(const CustomValue& value) const { return std::visit(*this, value); }
};

template <class Entry>
ObjectText withProperties(ObjectText text, Entry entry, Entry blank = {}) {
    const Properties properties = propertiesOf(entry);
    const Properties assumed = propertiesOf(blank);
    for (std::size_t index = 0; index < properties.size(); ++index) {
        const Property& property = properties[index];
        if (!property.isRequired && holdSame(property, assumed[index])) continue;
        text.add(property.key,
                 std::visit([&](auto* value) { return ValueText{property.choices}(*value); },
                            property.value));
    }
    return text;
}

template <class Value>
std::string namedValuesText(const std::map<std::string, Value>& named) {
    ObjectText text;
    for (const auto& [name, value] : named)
        text.add(name, ValueText()(value));
    return text.close({});
}

} // namespace

std::string entryText(const Level& /*level*/, const LevelObject& object) {
    const ObjectKind kind = kindOf(object);
    ObjectText text = withProperties(
        ObjectText().add("id", ValueText()(object.id)).add("kind", jsonString(spellingOf(kind))),
        object, blankObject(kind));
    if (kind == ObjectKind::Polygon)
        text.add("corners", listText(object.as<Prop>()->corners, ValueText()));
    if (const auto* unit = object.as<Unit>(); unit != nullptr && !unit->patrol.stops.empty()) {
        text.add("patrol", listText(unit->patrol.stops, [](const PatrolStop& stop) {
                     return withProperties({}, stop).close(stop.unknown);
                 }));
    }
    return text.addIf(!object.properties.empty(), "properties", namedValuesText(object.properties))
        .close(object.unknown);
}

std::string entryText(const Level& /*level*/, const SightEvent& event) {
    return withProperties(ObjectText().add("kind", jsonString(spellingOf(event.kind))), event,
                          {.kind = event.kind})
        .close(event.unknown);
}

std::string entryText(const Level& /*level*/, const ProviderSetting& provider) {
    return withProperties({}, provider)
        .addIf(!provider.parameters.empty(), "parameters", namedValuesText(provider.parameters))
        .close(provider.unknown);
}

std::string sightText(const SightSettings& settings) {
    return withProperties({}, settings).close(settings.unknown);
}

std::string entryText(const Level& /*level*/, const Obstacle& obstacle) {
    return withProperties(
               ObjectText().add("kind", jsonString(obstacle.isSphere ? "sphere" : "box")), obstacle)
        .close(obstacle.unknown);
}

std::string entryText(const Level& /*level*/, const Skill& skill) {
    return withProperties({}, skill).close(skill.unknown);
}

std::string entryText(const Level& /*level*/, const LootTable& table) {
    const auto text = [](const LootEntry& entry) {
        return withProperties({}, entry).close(entry.unknown);
    };
    return withProperties({}, table)
        .add("entries", listText(table.entries, text))
        .close(table.unknown);
}

std::string entryText(const Level& /*level*/, const Check& check) {
    const bool isUsual = check.kind == Check::Kind::Reach;
    return withProperties(ObjectText().addIf(!isUsual, "kind", jsonString(spellingOf(check.kind))),
                          check, Check{check.kind})
        .close(check.unknown);
}

std::vector<std::pair<std::string, std::string>> settingsText(const Level& level) {
    std::vector<std::pair<std::string, std::string>> keys;
    const auto add = [&]<class Settings>(const char* key, const Settings& settings) {
        if (settings != Settings())
            keys.emplace_back(key, withProperties({}, settings).close(settings.unknown));
    };
    add("play", level.play);
    add("bake", level.bake);
    add("world", level.world);
    add("builtInChecks", level.builtInChecks);
    return keys;
}

std::string volumeText(const VolumeSettings& settings) {
    return withProperties({}, settings).close(settings.unknown);
}

std::vector<std::string> numberRows(const Layer<std::uint8_t>& layer) {
    std::vector<std::string> rows;
    std::vector<std::uint8_t> numbers(static_cast<std::size_t>(layer.bounds().width()));
    for (int y = 0; y < layer.bounds().height(); ++y) {
        layer.readRow({0, y}, numbers);
        std::size_t count = numbers.size();
        while (count > 0 && numbers[count - 1] == 0)
            --count;
        if (count == 0) continue;
        rows.resize(static_cast<std::size_t>(y), "\"\"");
        std::string& row = rows.emplace_back("\"");
        for (std::size_t x = 0; x < count; ++x)
            row += std::to_string(numbers[x]) + (x + 1 < count ? ' ' : '"');
    }
    if (!rows.empty()) rows.resize(static_cast<std::size_t>(layer.bounds().height()), "\"\"");
    return rows;
}

} // namespace waysmith
