// The C API as tables, which generate.py writes from waysmith.h.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

namespace waysmith::godot {

enum class Kind {
    Nothing,
    Char,
    Byte,
    Bool,
    Int,
    Unsigned,
    Id, // 64 bits, which Godot shows with a sign.
    Real,
    Cell,
    Position,
    Point,
    Text,
    Struct,
    Handle,
    Progress,
    Price,
    Sink,
    Several, // The results of a call that has more than one.
};

struct Type {
    Kind kind = Kind::Nothing;
    std::size_t size = 0;  // Of one item in C.
    const char* name = ""; // Of its class or enum.
    int classIndex = -1;   // Into Api::classes, or -1 for any.
    bool isList = false;
};

struct Member {
    const char* name;
    Type type;
    std::size_t offset;
    std::size_t partner; // The offset of a list's count, or of a callback's context.
};

struct Class {
    const char* name;
    std::size_t size; // Of the struct, or 0 for a handle.
    bool isSized;
    std::vector<Member> members;
};

enum class Role {
    Given,    // The script passes it. A list fills its partner, and so does a callback.
    Pointed,  // Likewise, and C takes a pointer to it.
    Filled,   // By its partner.
    Result,   // One item, or a list as long as its partner says.
    Found,    // A list of unknown length. Its partner is the capacity, and its count comes next.
    Released, // A handle that the call ends.
};

struct Parameter {
    const char* name;
    Role role;
    Type type;
    std::size_t partner; // An index into the function's parameters.
};

/// Room for one argument or result in C.
struct alignas(8) Slot {
    std::array<std::byte, 8> bytes{};
};

template <class T>
T read(const void* from) {
    T value;
    std::memcpy(static_cast<void*>(&value), from, sizeof(T));
    return value;
}

template <class T>
void write(void* to, T value) {
    std::memcpy(to, static_cast<const void*>(&value), sizeof(T));
}

template <class Result, class... Arguments>
Slot callWith(Result (*function)(Arguments...), [[maybe_unused]] const Slot* arguments) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        Slot result;
        write(&result, function(read<Arguments>(&arguments[Index])...));
        return result;
    }(std::index_sequence_for<Arguments...>{});
}

struct Function {
    const char* name;
    Slot (*invoke)(const Slot* arguments);
    bool givesStatus;
    Type result;
    std::vector<Parameter> parameters;
};

struct Constant {
    const char* enumName;
    const char* name;
    std::int64_t value;
};

struct Api {
    std::vector<Class> classes;
    std::vector<Function> functions;
    std::vector<Constant> constants;
};

const Api& api();

} // namespace waysmith::godot
