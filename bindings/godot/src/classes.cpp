// Registers the C API with Godot: a class for each struct and handle, and Waysmith for the rest.
#include "calls.hpp"
#include "values.hpp"

#include <waysmith_godot_export.h>

#include <deque>
#include <functional>
#include <list>

namespace waysmith::godot {
namespace {

constexpr const char* mainClass = "Waysmith";
constexpr Type statusType{Kind::Int, sizeof(WsStatus), "Waysmith.Status"};
constexpr std::size_t mostArguments = 8;

using Arguments = std::span<const Variant* const>;

struct Argument {
    const char* name;
    Type type;
};

struct Method {
    std::string name;
    Type result;
    std::vector<Argument> arguments;
    std::function<Variant(Instance*, Arguments)> body;

    Variant run(void* instance, Arguments given) const {
        // A callback may call in turn.
        const char* outer = std::exchange(lastOutcome().function, name.c_str());
        Variant value = tryBody(instance, given);
        lastOutcome().function = outer;
        return value;
    }

    Variant tryBody(void* instance, Arguments given) const {
        try {
            return body(static_cast<Instance*>(instance), given);
        } catch (const Refusal& refusal) {
            fail(WsBadArgument, refusal.what());
        } catch (const std::bad_alloc&) {
            fail(WsOutOfMemory, "there is not enough memory");
        }
        if (std::string_view(result.name) == statusType.name)
            return Variant(std::int64_t{lastOutcome().status});
        return nothingOf(result);
    }
};

std::list<Method> methods; // Godot keeps a pointer to each.

/// The way in for a script that has no types.
void callWithVariants(void* data, void* instance, const void* const* given, GDExtensionInt count,
                      void* result, GDExtensionCallError* error) {
    const Method& method = *static_cast<const Method*>(data);
    const auto expected = std::ssize(method.arguments);
    if (count != expected) {
        error->error = count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                        : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
        error->expected = static_cast<std::int32_t>(expected);
        return;
    }
    std::array<const Variant*, mostArguments> arguments{};
    for (std::size_t index = 0; index < method.arguments.size(); ++index)
        arguments[index] = static_cast<const Variant*>(given[index]);
    *static_cast<Variant*>(result) = method.run(instance, arguments);
}

/// The way in for a caller that knows the types.
void callWithValues(void* data, void* instance, const void* const* given, void* result) {
    const Method& method = *static_cast<const Method*>(data);
    std::array<Variant, mostArguments> values;
    std::array<const Variant*, mostArguments> arguments{};
    for (std::size_t index = 0; index < method.arguments.size(); ++index) {
        if (given[index] != nullptr)
            values[index] = Variant(variantTypeOf(method.arguments[index].type), given[index]);
        arguments[index] = &values[index];
    }
    Variant value = method.run(instance, arguments);
    const VariantType type = variantTypeOf(method.result);
    if (type == GDEXTENSION_VARIANT_TYPE_NIL || result == nullptr) return;
    if (type == GDEXTENSION_VARIANT_TYPE_OBJECT) {
        engine.setReference(result, value.object());
        return;
    }
    if (engine.destroy[type] != nullptr) engine.destroy[type](result);
    engine.unwrap[type](result, &value);
}

/// Owns the strings that a GDExtensionPropertyInfo points to.
class Property {
public:
    Property(const char* name, const Type& type)
        : name_(name),
          className_(type.isList ? "" : type.name),
          type_(variantTypeOf(type)),
          isEnum_(type_ == GDEXTENSION_VARIANT_TYPE_INT && *type.name != '\0'),
          isTypedArray_(type.isList && type_ == GDEXTENSION_VARIANT_TYPE_ARRAY),
          hint_(isTypedArray_ ? itemName(type) : "") {}

    GDExtensionPropertyInfo info() {
        constexpr std::uint32_t hintArrayType = 31;
        constexpr std::uint32_t usageDefault = 6;
        constexpr std::uint32_t usageClassIsEnum = 65536;
        const std::uint32_t hint = isTypedArray_ ? hintArrayType : 0;
        const std::uint32_t usage = usageDefault | (isEnum_ ? usageClassIsEnum : 0);
        return {type_, name_.get(), className_.get(), hint, hint_.inside(), usage};
    }

private:
    static const char* itemName(const Type& type) {
        return type.kind == Kind::Cell ? "Vector2i" : type.name;
    }

    Name name_;
    Name className_;
    VariantType type_;
    bool isEnum_;
    bool isTypedArray_;
    Variant hint_;
};

void addMethod(const char* className, std::uint32_t flags, Method added) {
    Method& method = methods.emplace_back(std::move(added));
    std::deque<Property> properties;
    std::array<GDExtensionPropertyInfo, mostArguments> arguments{};
    std::array<GDExtensionClassMethodArgumentMetadata, mostArguments> metadata{};
    for (const auto& [name, type] : method.arguments) {
        GDExtensionPropertyInfo& argument = arguments.at(properties.size());
        argument = properties.emplace_back(name, type).info();
    }
    GDExtensionPropertyInfo result = properties.emplace_back("", method.result).info();
    Name name(method.name.c_str());
    GDExtensionClassMethodInfo info{};
    info.name = name.get();
    info.method_userdata = &method;
    info.call_func = callWithVariants;
    info.ptrcall_func = callWithValues;
    info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | flags;
    info.has_return_value = static_cast<GDExtensionBool>(method.result.kind != Kind::Nothing);
    info.return_value_info = &result;
    info.argument_count = static_cast<std::uint32_t>(method.arguments.size());
    info.arguments_info = arguments.data();
    info.arguments_metadata = metadata.data();
    engine.addMethod(engine.library, Name(className).get(), &info);
}

void addMember(const Class& own, std::size_t index) {
    const Member& member = own.members[index];
    const std::string getter = std::string("get_") + member.name;
    const std::string setter = std::string("set_") + member.name;
    const auto get = [index](Instance* self, Arguments) { return getMember(*self, index); };
    const auto set = [index](Instance* self, Arguments arguments) {
        setMember(*self, index, *arguments[0]);
        return Variant();
    };
    addMethod(own.name, GDEXTENSION_METHOD_FLAG_CONST, {getter, member.type, {}, get});
    addMethod(own.name, 0, {setter, {}, {{"value", member.type}}, set});
    Property property(member.name, member.type);
    const GDExtensionPropertyInfo info = property.info();
    engine.addProperty(engine.library, Name(own.name).get(), &info, Name(setter.c_str()).get(),
                       Name(getter.c_str()).get());
}

void addClass(const Class& own) {
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = 1;
    info.class_userdata = const_cast<Class*>(&own);
    info.create_instance_func = [](void* data, GDExtensionBool notifies) {
        const auto index = static_cast<const Class*>(data) - api().classes.data();
        return newObject(static_cast<int>(index), notifies != 0);
    };
    info.free_instance_func = [](void*, void* self) { delete static_cast<Instance*>(self); };
    engine.addClass(engine.library, Name(own.name).get(), baseClassName().get(), &info);
    for (std::size_t index = 0; index < own.members.size(); ++index)
        addMember(own, index);
}

void addFunction(const Function& function) {
    Method method{function.name, resultOf(function), {}, [&function](Instance*, Arguments given) {
                      return callFunction(function, given);
                  }};
    for (const Parameter& parameter : function.parameters) {
        if (isPassed(parameter)) method.arguments.push_back({parameter.name, parameter.type});
    }
    addMethod(mainClass, GDEXTENSION_METHOD_FLAG_STATIC, std::move(method));
}

void addMainClass() {
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = 1;
    info.is_abstract = 1;
    engine.addClass(engine.library, Name(mainClass).get(), Name("Object").get(), &info);
    for (const auto& [enumName, name, value] : api().constants) {
        engine.addConstant(engine.library, Name(mainClass).get(), Name(enumName).get(),
                           Name(name).get(), value, 0);
    }
    for (const Function& function : api().functions)
        addFunction(function);
    const auto status = [](Instance*, Arguments) {
        return Variant(std::int64_t{lastOutcome().status});
    };
    const auto message = [](Instance*, Arguments) { return Variant(lastOutcome().message); };
    addMethod(mainClass, GDEXTENSION_METHOD_FLAG_STATIC, {"status", statusType, {}, status});
    addMethod(mainClass, GDEXTENSION_METHOD_FLAG_STATIC, {"message", {Kind::Text}, {}, message});
}

void start(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    makeNames();
    startObjects();
    for (const Class& own : api().classes)
        addClass(own);
    addMainClass();
    wsSetLogHandler([](WsStatus status, const char* message, void*) { fail(status, message); },
                    nullptr);
}

void stop(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    wsSetThreads(1);
    wsSetLogHandler(nullptr, nullptr);
    engine.removeClass(engine.library, Name(mainClass).get());
    for (const Class& own : api().classes)
        engine.removeClass(engine.library, Name(own.name).get());
    methods.clear();
    stopObjects();
    freeNames();
}

} // namespace
} // namespace waysmith::godot

extern "C" WAYSMITH_GODOT_EXPORT GDExtensionBool
waysmithStart(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
              GDExtensionInitialization* initialization) {
    using namespace waysmith::godot;
    if (!loadEngine(find, library)) return 0;
    if (wsVersion() < WS_VERSION) {
        engine.printError("Waysmith's library is older than its add-on.", "start", "Waysmith", 0,
                          0);
        return 0;
    }
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, start, stop};
    return 1;
}
