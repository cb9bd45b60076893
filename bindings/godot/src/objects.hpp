// The Godot objects that hold the C API's structs and handles.
#pragma once

#include "callbacks.hpp"
#include "description.hpp"
#include "engine.hpp"

#include <atomic>
#include <memory>
#include <vector>

namespace waysmith::godot {

/// What a script gave for a member that C takes as a pointer.
struct Held {
    Variant value;
    std::unique_ptr<Callback> callback;
};

struct Instance {
    explicit Instance(int index);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    int classIndex;
    std::vector<std::byte> bytes; // Of a struct. Its pointers are filled for each call.
    std::vector<Held> held;       // For each member, once any is given.
    void* handle = nullptr;
    std::unique_ptr<Callback> callback; // Of the call that made the handle.
    std::atomic<bool> isReleased = false;
};

/// Must be called before any object is made, and `stopObjects` after the last is gone.
void startObjects();
void stopObjects();

/// An object with no references yet, which owns a new instance.
GDExtensionObjectPtr newObject(int classIndex, bool notifies, Instance** instance = nullptr);

/// Releases the handles of objects that were freed in a callback, where C refuses every call.
void releaseLeftOvers();

/// Null unless the value is a living object of this add-on.
Instance* instanceIn(const Variant& value);

} // namespace waysmith::godot
