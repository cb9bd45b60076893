#include "values.hpp"

#include <waysmith/waysmith.h>

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

namespace waysmith::godot {
namespace {

using Vector2 = std::array<float, 2>;
using Vector3 = std::array<float, 3>;

const Class& classAt(int index) {
    return api().classes[static_cast<std::size_t>(index)];
}

Type itemOf(Type list) {
    list.isList = false;
    return list;
}

bool isHeld(const Type& type) {
    return type.isList || type.kind == Kind::Text || type.kind == Kind::Handle ||
           type.kind == Kind::Price;
}

template <class Narrow>
Narrow narrowed(std::int64_t value) {
    if (!std::in_range<Narrow>(value)) {
        throw Refusal(std::to_string(value) + " is not from " +
                      std::to_string(std::numeric_limits<Narrow>::min()) + " to " +
                      std::to_string(std::numeric_limits<Narrow>::max()));
    }
    return static_cast<Narrow>(value);
}

/// Of a number or a vector in Godot.
std::size_t plainSize(const Type& type) {
    return type.kind == Kind::Point ? sizeof(Vector3) : sizeof(std::int64_t);
}

void lowerPlain(const Type& type, const void* from, void* to) {
    switch (type.kind) {
    case Kind::Bool: write<WsBool>(to, read<bool>(from) ? 1 : 0); break;
    case Kind::Int: write(to, narrowed<std::int32_t>(read<std::int64_t>(from))); break;
    case Kind::Unsigned: write(to, narrowed<std::uint32_t>(read<std::int64_t>(from))); break;
    case Kind::Position: {
        const auto [x, y] = read<Vector2>(from);
        write(to, WsPosition{x, y});
        break;
    }
    case Kind::Point: {
        const auto [x, y, z] = read<Vector3>(from);
        write(to, WsPoint{x, y, z});
        break;
    }
    default: std::memcpy(to, from, type.size);
    }
}

void raisePlain(const Type& type, const void* from, void* to) {
    switch (type.kind) {
    case Kind::Bool: write(to, read<WsBool>(from) != 0); break;
    case Kind::Int: write<std::int64_t>(to, read<std::int32_t>(from)); break;
    case Kind::Unsigned: write<std::int64_t>(to, read<std::uint32_t>(from)); break;
    case Kind::Position: {
        const auto [x, y] = read<WsPosition>(from);
        write(to, Vector2{static_cast<float>(x), static_cast<float>(y)});
        break;
    }
    case Kind::Point: {
        const auto [x, y, z] = read<WsPoint>(from);
        write(to, Vector3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
        break;
    }
    default: std::memcpy(to, from, type.size);
    }
}

/// Of a packed array of numbers or vectors that is not empty.
std::byte* packedItems(const Variant& array) {
    void* first = nullptr;
    switch (array.type()) {
    case GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY:
        first = engine.integerItem(array.inside(), 0);
        break;
    case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY:
        first = engine.vector2Item(array.inside(), 0);
        break;
    case GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY:
        first = engine.vector3Item(array.inside(), 0);
        break;
    default: first = engine.realItem(array.inside(), 0);
    }
    return static_cast<std::byte*>(first);
}

Instance& instanceOf(const Type& type, const Variant& value) {
    Instance* instance = instanceIn(value);
    const bool fits =
        instance != nullptr &&
        (type.classIndex < 0 ? instance->bytes.empty() : instance->classIndex == type.classIndex);
    if (fits) return *instance;
    throw Refusal(std::string("expected a ") + (type.classIndex < 0 ? "handle" : type.name));
}

void lowerHeld(const Member& member, const Held& held, std::byte* to, Scratch& scratch) {
    if (held.callback) {
        held.callback->lower(member.type.kind, to + member.offset, to + member.partner);
    } else if (!member.type.isList) {
        lowerItem(member.type, held.value, to + member.offset, scratch);
    } else if (const LoweredList list = lowerList(member.type, held.value, scratch);
               list.count > 0) {
        const auto count = read<std::uint32_t>(to + member.partner);
        if (count != 0 && count != list.count)
            throw Refusal(std::string(member.name) + " must be as long as the lists before it");
        write(to + member.offset, list.items);
        write(to + member.partner, list.count);
    }
}

void lowerStruct(const Instance& instance, std::byte* to, Scratch& scratch) {
    const Class& own = classAt(instance.classIndex);
    std::memcpy(to, instance.bytes.data(), own.size);
    if (own.isSized) write(to, static_cast<std::uint32_t>(own.size));
    for (std::size_t index = 0; index < instance.held.size(); ++index) {
        if (instance.held[index].value.type() != GDEXTENSION_VARIANT_TYPE_NIL)
            lowerHeld(own.members[index], instance.held[index], to, scratch);
    }
}

const std::byte* lowerText(const Variant& value, Scratch& scratch) {
    const std::string text = value.text();
    if (text.empty()) return nullptr;
    std::byte* copy = scratch.items({Kind::Char, 1}, text.size() + 1);
    std::memcpy(copy, text.c_str(), text.size() + 1);
    return copy;
}

Variant raiseObject(const Type& type, const void* from) {
    Instance* instance = nullptr;
    GDExtensionObjectPtr object = newObject(type.classIndex, true, &instance);
    if (type.kind == Kind::Handle)
        instance->handle = read<void*>(from);
    else
        std::memcpy(instance->bytes.data(), from, type.size);
    return {GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<const void*>(&object)};
}

Variant raiseArray(const Type& type, const std::byte* items, std::size_t count) {
    const Type item = itemOf(type);
    Variant array = Variant::make(GDEXTENSION_VARIANT_TYPE_ARRAY);
    void* inside = array.inside();
    const Variant noScript;
    engine.setArrayType(inside, variantTypeOf(item), Name(type.name).get(), &noScript);
    array.resize(count);
    const auto wrapCell = engine.wrap[GDEXTENSION_VARIANT_TYPE_VECTOR2I];
    for (std::size_t index = 0; index < count; ++index) {
        void* place = engine.arrayItem(inside, static_cast<GDExtensionInt>(index));
        const std::byte* from = items + index * type.size;
        if (type.kind == Kind::Cell) // A path has many, and they own nothing.
            wrapCell(place, const_cast<std::byte*>(from));
        else
            *static_cast<Variant*>(place) = raiseItem(item, from);
    }
    return array;
}

VariantType listTypeOf(Kind kind) {
    switch (kind) {
    case Kind::Char: return GDEXTENSION_VARIANT_TYPE_STRING;
    case Kind::Byte: return GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
    case Kind::Int:
    case Kind::Unsigned:
    case Kind::Id: return GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY;
    case Kind::Real: return GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT64_ARRAY;
    case Kind::Position: return GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY;
    case Kind::Point: return GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY;
    default: return GDEXTENSION_VARIANT_TYPE_ARRAY;
    }
}

} // namespace

std::byte* Scratch::items(const Type& type, std::size_t count) {
    if (count > std::numeric_limits<std::size_t>::max() / type.size) throw std::bad_alloc();
    blocks_.emplace_back();
    const std::size_t size = std::max<std::size_t>(count, 1) * type.size;
    blocks_.back().reset(static_cast<std::byte*>(::operator new(size)));
    std::byte* first = blocks_.back().get();
    std::memset(first, 0, type.size);
    if (type.kind == Kind::Struct && classAt(type.classIndex).isSized)
        write(first, static_cast<std::uint32_t>(type.size));
    return first;
}

VariantType variantTypeOf(const Type& type) {
    if (type.isList) return listTypeOf(type.kind);
    switch (type.kind) {
    case Kind::Nothing: return GDEXTENSION_VARIANT_TYPE_NIL;
    case Kind::Bool: return GDEXTENSION_VARIANT_TYPE_BOOL;
    case Kind::Real: return GDEXTENSION_VARIANT_TYPE_FLOAT;
    case Kind::Cell: return GDEXTENSION_VARIANT_TYPE_VECTOR2I;
    case Kind::Position: return GDEXTENSION_VARIANT_TYPE_VECTOR2;
    case Kind::Point: return GDEXTENSION_VARIANT_TYPE_VECTOR3;
    case Kind::Text: return GDEXTENSION_VARIANT_TYPE_STRING;
    case Kind::Struct:
    case Kind::Handle: return GDEXTENSION_VARIANT_TYPE_OBJECT;
    case Kind::Progress:
    case Kind::Sink:
    case Kind::Price: return GDEXTENSION_VARIANT_TYPE_CALLABLE;
    case Kind::Several: return GDEXTENSION_VARIANT_TYPE_ARRAY;
    default: return GDEXTENSION_VARIANT_TYPE_INT;
    }
}

Variant converted(const Type& type, const Variant& value) {
    const VariantType wanted = variantTypeOf(type);
    if (value.type() == wanted) return value;
    if (engine.canConvert(value.type(), wanted) != 0) {
        if (wanted == GDEXTENSION_VARIANT_TYPE_OBJECT) return {};
        if (Variant made = Variant::make(wanted, &value); made.type() == wanted) return made;
    }
    throw Refusal("expected " + nameOf(wanted) + ", but got " + nameOf(value.type()));
}

void lowerItem(const Type& type, const Variant& value, void* to, Scratch& scratch) {
    const Variant own = converted(type, value);
    switch (type.kind) {
    case Kind::Text: write(to, lowerText(own, scratch)); break;
    case Kind::Struct:
        lowerStruct(instanceOf(type, own), static_cast<std::byte*>(to), scratch);
        break;
    case Kind::Handle:
        write(to, own.object() == nullptr ? nullptr : instanceOf(type, own).handle);
        break;
    default: lowerPlain(type, own.inside(), to);
    }
}

LoweredList lowerList(const Type& type, const Variant& value, Scratch& scratch) {
    const Variant list = converted(type, value);
    const std::size_t count = list.size();
    if (count == 0) return {};
    std::byte* items = scratch.items(type, count);
    if (type.kind == Kind::Byte) {
        std::memcpy(items, engine.readByteItem(list.inside(), 0), count);
    } else if (list.type() == GDEXTENSION_VARIANT_TYPE_ARRAY) {
        for (std::size_t index = 0; index < count; ++index) {
            const void* item =
                engine.readArrayItem(list.inside(), static_cast<GDExtensionInt>(index));
            lowerItem(itemOf(type), *static_cast<const Variant*>(item), items + index * type.size,
                      scratch);
        }
    } else {
        const std::byte* from = packedItems(list);
        for (std::size_t index = 0; index < count; ++index)
            lowerPlain(type, from + index * plainSize(type), items + index * type.size);
    }
    return {items, narrowed<std::uint32_t>(static_cast<std::int64_t>(count))};
}

Variant raiseItem(const Type& type, const void* from) {
    switch (type.kind) {
    case Kind::Text: return Variant(read<const char*>(from));
    case Kind::Struct:
    case Kind::Handle: return raiseObject(type, from);
    default:
        alignas(8) std::array<std::byte, sizeof(Vector3)> plain{};
        raisePlain(type, from, plain.data());
        return {variantTypeOf(type), plain.data()};
    }
}

Variant raiseList(const Type& type, const std::byte* items, std::size_t count) {
    const VariantType listType = listTypeOf(type.kind);
    if (listType == GDEXTENSION_VARIANT_TYPE_ARRAY) return raiseArray(type, items, count);
    Variant list = Variant::make(listType);
    if (count == 0) return list;
    if (type.kind == Kind::Char)
        return Variant(std::string_view(reinterpret_cast<const char*>(items), count - 1));
    list.resize(count);
    if (type.kind == Kind::Byte) {
        std::memcpy(engine.byteItem(list.inside(), 0), items, count);
        return list;
    }
    std::byte* to = packedItems(list);
    for (std::size_t index = 0; index < count; ++index)
        raisePlain(type, items + index * type.size, to + index * plainSize(type));
    return list;
}

Variant nothingOf(const Type& type) {
    if (type.isList) return raiseList(type, nullptr, 0);
    const VariantType own = variantTypeOf(type);
    return own == GDEXTENSION_VARIANT_TYPE_OBJECT ? Variant() : Variant::make(own);
}

Variant getMember(Instance& instance, std::size_t index) {
    const Class& own = classAt(instance.classIndex);
    const Member& member = own.members[index];
    if (!isHeld(member.type)) return raiseItem(member.type, &instance.bytes[member.offset]);
    // The list is kept, so that a script can append to it.
    instance.held.resize(own.members.size());
    const Variant& value = instance.held[index].value;
    if (value.type() == GDEXTENSION_VARIANT_TYPE_NIL)
        setMember(instance, index, nothingOf(member.type));
    return value;
}

void setMember(Instance& instance, std::size_t index, const Variant& value) {
    const Class& own = classAt(instance.classIndex);
    const Member& member = own.members[index];
    if (!isHeld(member.type)) {
        Scratch scratch;
        lowerItem(member.type, value, &instance.bytes[member.offset], scratch);
        return;
    }
    instance.held.resize(own.members.size());
    Held& held = instance.held[index];
    held.value = converted(member.type, value);
    if (member.type.kind == Kind::Price) held.callback = std::make_unique<Callback>(held.value);
}

} // namespace waysmith::godot
