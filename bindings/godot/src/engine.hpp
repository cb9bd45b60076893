// The part of Godot's C extension interface that the add-on uses, and owners for Godot's values.
#pragma once

#include <gdextension_interface.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace waysmith::godot {

using VariantType = GDExtensionVariantType;

template <class T>
using ForEachType = std::array<T, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX>;

struct Engine {
    GDExtensionClassLibraryPtr library;
    GDExtensionInterfacePrintError printError;
    GDExtensionInterfaceVariantNewCopy copyVariant;
    GDExtensionInterfaceVariantDestroy destroyVariant;
    GDExtensionInterfaceVariantGetType typeOf;
    GDExtensionInterfaceVariantGetTypeName nameOfType;
    GDExtensionInterfaceVariantCall call;
    GDExtensionInterfaceVariantConstruct construct;
    GDExtensionInterfaceVariantCanConvertStrict canConvert;
    GDExtensionInterfaceVariantGetObjectInstanceId idOfObject;
    GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 newString;
    GDExtensionInterfaceStringToUtf8Chars readString;
    GDExtensionInterfaceStringNameNewWithUtf8Chars newName;
    GDExtensionInterfaceArrayOperatorIndex arrayItem;
    GDExtensionInterfaceArrayOperatorIndexConst readArrayItem;
    GDExtensionInterfaceArraySetTyped setArrayType;
    GDExtensionInterfacePackedByteArrayOperatorIndex byteItem;
    GDExtensionInterfacePackedByteArrayOperatorIndexConst readByteItem;
    GDExtensionInterfacePackedInt64ArrayOperatorIndex integerItem;
    GDExtensionInterfacePackedFloat64ArrayOperatorIndex realItem;
    GDExtensionInterfacePackedVector2ArrayOperatorIndex vector2Item;
    GDExtensionInterfacePackedVector3ArrayOperatorIndex vector3Item;
    GDExtensionInterfaceObjectGetInstanceFromId objectOfId;
    GDExtensionInterfaceObjectSetInstance setInstance;
    GDExtensionInterfaceObjectSetInstanceBinding setBinding;
    GDExtensionInterfaceObjectGetInstanceBinding bindingOf;
    GDExtensionInterfaceObjectMethodBindPtrcall callMethod;
    GDExtensionInterfaceRefSetObject setReference;
    GDExtensionInterfaceClassdbConstructObject2 newObject;
    GDExtensionInterfaceClassdbGetMethodBind findMethod;
    GDExtensionInterfaceClassdbRegisterExtensionClass5 addClass;
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod addMethod;
    GDExtensionInterfaceClassdbRegisterExtensionClassProperty addProperty;
    GDExtensionInterfaceClassdbRegisterExtensionClassIntegerConstant addConstant;
    GDExtensionInterfaceClassdbUnregisterExtensionClass removeClass;
    ForEachType<GDExtensionVariantFromTypeConstructorFunc> wrap;
    ForEachType<GDExtensionTypeFromVariantConstructorFunc> unwrap;
    ForEachType<GDExtensionVariantGetInternalPtrFunc> inside;
    ForEachType<GDExtensionPtrDestructor> destroy; // Null for plain data.
};

extern Engine engine;

/// False if this Godot lacks a function.
bool loadEngine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

/// A StringName.
class Name {
public:
    explicit Name(const char* text) { engine.newName(get(), text); }
    Name(const Name&) = delete;
    Name& operator=(const Name&) = delete;
    ~Name() { engine.destroy[GDEXTENSION_VARIANT_TYPE_STRING_NAME](get()); }

    void* get() { return bytes_.data(); }

private:
    alignas(8) std::array<std::byte, 8> bytes_{};
};

/// It has the layout of Godot's own, so a pointer to one serves as a pointer to the other.
class Variant {
public:
    Variant() = default;
    /// Copies a value that Godot holds outside a Variant.
    Variant(VariantType type, const void* value) {
        engine.wrap[type](this, const_cast<void*>(value));
    }
    explicit Variant(std::int64_t value) : Variant(GDEXTENSION_VARIANT_TYPE_INT, &value) {}
    explicit Variant(std::string_view text);
    Variant(const Variant& other) { engine.copyVariant(this, &other); }
    Variant(Variant&& other) noexcept { bytes_.swap(other.bytes_); }
    Variant& operator=(Variant other) noexcept {
        bytes_.swap(other.bytes_);
        return *this;
    }
    ~Variant() { engine.destroyVariant(this); }

    /// Godot's default for the type, or its conversion of `from`.
    static Variant make(VariantType type, const Variant* from = nullptr);

    [[nodiscard]] VariantType type() const { return engine.typeOf(this); }
    /// The value itself. It must not be nil.
    [[nodiscard]] void* inside() const { return engine.inside[type()](const_cast<Variant*>(this)); }
    [[nodiscard]] std::string text() const;
    /// Null for all but a living object.
    [[nodiscard]] GDExtensionObjectPtr object() const;
    /// Of an array of any type.
    [[nodiscard]] std::size_t size() const;
    /// Arrays are shared, so this changes the array and not the Variant. It may throw bad_alloc.
    void resize(std::size_t size) const;
    [[nodiscard]] bool isNullCallable() const;
    /// Of a Callable. It gives nil if the call fails.
    [[nodiscard]] Variant call(std::initializer_list<const void*> arguments) const;

private:
    alignas(8) std::array<std::byte, 24> bytes_{};
};

std::string nameOf(VariantType type);

/// Names must be made after Godot's core has started, and freed before it stops.
void makeNames();
void freeNames();
Name& baseClassName();

} // namespace waysmith::godot
