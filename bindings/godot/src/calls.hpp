// Calls a function of the C API with a script's arguments.
#pragma once

#include "description.hpp"
#include "engine.hpp"

#include <waysmith/waysmith.h>

#include <span>
#include <string>

namespace waysmith::godot {

/// How this thread's last call ended.
struct Outcome {
    const char* function = "";
    WsStatus status = WsOk;
    std::string message;
    std::uint64_t failures = 0;
};

Outcome& lastOutcome();

/// Makes a Godot error of it.
void fail(WsStatus status, const char* message);

bool isPassed(const Parameter& parameter);

/// What a script gets: the function's one result, an Array of several, or else its status.
Type resultOf(const Function& function);

/// `arguments` has one for each parameter that is passed. It may throw a Refusal.
Variant callFunction(const Function& function, std::span<const Variant* const> arguments);

} // namespace waysmith::godot
