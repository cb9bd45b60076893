#include "engine.hpp"

#include "description.hpp"

#include <new>
#include <optional>

namespace waysmith::godot {

Engine engine{};

namespace {

struct Names {
    Name size{"size"};
    Name resize{"resize"};
    Name call{"call"};
    Name isNull{"is_null"};
    Name baseClass{"RefCounted"};
};

std::optional<Names> names;

Variant callByName(const Variant& self, Name& method,
                   std::initializer_list<const void*> arguments) {
    Variant result;
    GDExtensionCallError error{};
    engine.call(const_cast<Variant*>(&self), method.get(), arguments.begin(), std::ssize(arguments),
                &result, &error);
    return error.error == GDEXTENSION_CALL_OK ? result : Variant();
}

} // namespace

bool loadEngine(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool hasAll = true;
    const auto load = [&]<class Pointer>(Pointer& function, const char* name) {
        function = reinterpret_cast<Pointer>(find(name));
        hasAll = hasAll && function != nullptr;
    };
    engine.library = library;
    load(engine.printError, "print_error");
    load(engine.copyVariant, "variant_new_copy");
    load(engine.destroyVariant, "variant_destroy");
    load(engine.typeOf, "variant_get_type");
    load(engine.nameOfType, "variant_get_type_name");
    load(engine.call, "variant_call");
    load(engine.construct, "variant_construct");
    load(engine.canConvert, "variant_can_convert_strict");
    load(engine.idOfObject, "variant_get_object_instance_id");
    load(engine.newString, "string_new_with_utf8_chars_and_len2");
    load(engine.readString, "string_to_utf8_chars");
    load(engine.newName, "string_name_new_with_utf8_chars");
    load(engine.arrayItem, "array_operator_index");
    load(engine.readArrayItem, "array_operator_index_const");
    load(engine.setArrayType, "array_set_typed");
    load(engine.byteItem, "packed_byte_array_operator_index");
    load(engine.readByteItem, "packed_byte_array_operator_index_const");
    load(engine.integerItem, "packed_int64_array_operator_index");
    load(engine.realItem, "packed_float64_array_operator_index");
    load(engine.vector2Item, "packed_vector2_array_operator_index");
    load(engine.vector3Item, "packed_vector3_array_operator_index");
    load(engine.objectOfId, "object_get_instance_from_id");
    load(engine.setInstance, "object_set_instance");
    load(engine.setBinding, "object_set_instance_binding");
    load(engine.bindingOf, "object_get_instance_binding");
    load(engine.callMethod, "object_method_bind_ptrcall");
    load(engine.setReference, "ref_set_object");
    load(engine.newObject, "classdb_construct_object2");
    load(engine.findMethod, "classdb_get_method_bind");
    load(engine.addClass, "classdb_register_extension_class5");
    load(engine.addMethod, "classdb_register_extension_class_method");
    load(engine.addProperty, "classdb_register_extension_class_property");
    load(engine.addConstant, "classdb_register_extension_class_integer_constant");
    load(engine.removeClass, "classdb_unregister_extension_class");

    GDExtensionInterfaceGetVariantFromTypeConstructor wrapOf = nullptr;
    GDExtensionInterfaceGetVariantToTypeConstructor unwrapOf = nullptr;
    GDExtensionInterfaceGetVariantGetInternalPtrFunc insideOf = nullptr;
    GDExtensionInterfaceVariantGetPtrDestructor destroyOf = nullptr;
    load(wrapOf, "get_variant_from_type_constructor");
    load(unwrapOf, "get_variant_to_type_constructor");
    load(insideOf, "variant_get_ptr_internal_getter");
    load(destroyOf, "variant_get_ptr_destructor");
    for (std::size_t index = 1; hasAll && index < engine.wrap.size(); ++index) {
        const auto type = static_cast<VariantType>(index);
        engine.wrap[index] = wrapOf(type);
        engine.unwrap[index] = unwrapOf(type);
        engine.inside[index] = insideOf(type);
        engine.destroy[index] = destroyOf(type);
    }
    return hasAll;
}

Variant::Variant(std::string_view text) : Variant(make(GDEXTENSION_VARIANT_TYPE_STRING)) {
    // An empty String owns nothing, so a new one can take its place.
    if (!text.empty()) engine.newString(inside(), text.data(), std::ssize(text));
}

Variant Variant::make(VariantType type, const Variant* from) {
    Variant made;
    GDExtensionCallError error{};
    const void* argument = from;
    engine.construct(type, &made, &argument, from == nullptr ? 0 : 1, &error);
    return made;
}

std::string Variant::text() const {
    std::string text(static_cast<std::size_t>(engine.readString(inside(), nullptr, 0)), '\0');
    engine.readString(inside(), text.data(), std::ssize(text));
    return text;
}

GDExtensionObjectPtr Variant::object() const {
    if (type() != GDEXTENSION_VARIANT_TYPE_OBJECT) return nullptr;
    return engine.objectOfId(engine.idOfObject(this));
}

std::size_t Variant::size() const {
    const Variant size = callByName(*this, names->size, {});
    return static_cast<std::size_t>(read<std::int64_t>(size.inside()));
}

void Variant::resize(std::size_t size) const {
    const Variant wanted(static_cast<std::int64_t>(size));
    const Variant error = callByName(*this, names->resize, {&wanted});
    if (read<std::int64_t>(error.inside()) != 0) throw std::bad_alloc();
}

bool Variant::isNullCallable() const {
    return read<bool>(callByName(*this, names->isNull, {}).inside());
}

Variant Variant::call(std::initializer_list<const void*> arguments) const {
    return callByName(*this, names->call, arguments);
}

std::string nameOf(VariantType type) {
    const Variant name = Variant::make(GDEXTENSION_VARIANT_TYPE_STRING);
    engine.nameOfType(type, name.inside());
    return name.text();
}

void makeNames() {
    names.emplace();
}

void freeNames() {
    names.reset();
}

Name& baseClassName() {
    return names->baseClass;
}

} // namespace waysmith::godot
