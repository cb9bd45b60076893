#include "objects.hpp"

#include <waysmith/waysmith.h>

#include <mutex>

namespace waysmith::godot {
namespace {

std::vector<std::unique_ptr<Name>> classNames;
GDExtensionMethodBindPtr notification = nullptr;
std::mutex leftOversMutex;
std::vector<void*> leftOvers;

} // namespace

Instance::Instance(int index)
    : classIndex(index), bytes(api().classes[static_cast<std::size_t>(index)].size) {}

Instance::~Instance() {
    if (handle == nullptr || isReleased || wsRelease(handle) == WsOk) return;
    const std::scoped_lock lock(leftOversMutex);
    leftOvers.push_back(handle);
}

void releaseLeftOvers() {
    std::vector<void*> handles;
    {
        const std::scoped_lock lock(leftOversMutex);
        handles.swap(leftOvers);
    }
    for (void* handle : handles)
        wsRelease(handle);
}

void startObjects() {
    for (const Class& own : api().classes)
        classNames.push_back(std::make_unique<Name>(own.name));
    // Godot names each version of a method by a hash of its signature, and keeps the old ones.
    constexpr GDExtensionInt signature = 4023243586;
    notification = engine.findMethod(Name("Object").get(), Name("notification").get(), signature);
}

void stopObjects() {
    classNames.clear();
}

GDExtensionObjectPtr newObject(int classIndex, bool notifies, Instance** instance) {
    static constexpr GDExtensionInstanceBindingCallbacks noCallbacks{};
    auto* made = new Instance(classIndex);
    GDExtensionObjectPtr object = engine.newObject(baseClassName().get());
    engine.setInstance(object, classNames[static_cast<std::size_t>(classIndex)]->get(), made);
    engine.setBinding(object, engine.library, made, &noCallbacks);
    if (notifies) {
        const std::int64_t postInitialize = 0;
        const GDExtensionBool isReversed = 0;
        const std::array<const void*, 2> arguments{&postInitialize, &isReversed};
        engine.callMethod(notification, object, arguments.data(), nullptr);
    }
    if (instance != nullptr) *instance = made;
    return object;
}

Instance* instanceIn(const Variant& value) {
    GDExtensionObjectPtr object = value.object();
    if (object == nullptr) return nullptr;
    return static_cast<Instance*>(engine.bindingOf(object, engine.library, nullptr));
}

} // namespace waysmith::godot
