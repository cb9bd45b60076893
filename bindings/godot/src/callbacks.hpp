// Callables behind the C API's callbacks.
#pragma once

#include "description.hpp"
#include "engine.hpp"

namespace waysmith::godot {

/// C is given a number that is looked up, so a question that outlives this gets an error.
class Callback {
public:
    explicit Callback(Variant callable);
    Callback(const Callback&) = delete;
    Callback& operator=(const Callback&) = delete;
    ~Callback();

    /// Writes the function that C calls, and its context. A null Callable writes nothing.
    void lower(Kind kind, void* function, void* context) const;

private:
    std::uintptr_t number_ = 0;
};

} // namespace waysmith::godot
