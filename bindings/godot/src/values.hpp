// Turns Godot's values into C's ("lowering") and back ("raising").
#pragma once

#include "description.hpp"
#include "engine.hpp"
#include "objects.hpp"

#include <memory>
#include <stdexcept>
#include <vector>

namespace waysmith::godot {

/// A value that C cannot be given. It ends the call as a Godot error.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The memory of one call. C sees only copies, so a callback cannot pull anything from under it.
class Scratch {
public:
    /// The first item is zeroed, with its `size` set. The rest are not initialised.
    std::byte* items(const Type& type, std::size_t count);

private:
    struct Free {
        void operator()(std::byte* block) const { ::operator delete(block); }
    };
    std::vector<std::unique_ptr<std::byte, Free>> blocks_;
};

struct LoweredList {
    const std::byte* items = nullptr; // Null if there are none.
    std::uint32_t count = 0;
};

VariantType variantTypeOf(const Type& type);

/// The value as the type's own kind of Variant, where GDScript would convert it.
Variant converted(const Type& type, const Variant& value);

void lowerItem(const Type& type, const Variant& value, void* to, Scratch& scratch);
LoweredList lowerList(const Type& type, const Variant& value, Scratch& scratch);

/// A handle that is raised belongs to its new object.
Variant raiseItem(const Type& type, const void* from);
Variant raiseList(const Type& type, const std::byte* items, std::size_t count);

/// Null, zero or empty.
Variant nothingOf(const Type& type);

Variant getMember(Instance& instance, std::size_t index);
void setMember(Instance& instance, std::size_t index, const Variant& value);

} // namespace waysmith::godot
