// How the core reports bad input: as a value, never as an exception.
#pragma once

#include <string>
#include <utility>
#include <variant>

namespace waysmith {

struct Error {
    std::string cause{};
    std::string file{}; ///< Empty when no file is involved.
    int line = 0;       ///< From 1; 0 when the fault has no line.

    /// "file:line: cause", leaving out the parts that are absent.
    [[nodiscard]] std::string text() const;
};

/// A value, or the error that prevented it. Test it before you dereference it.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }

    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }

    /// Only if there is no value.
    [[nodiscard]] const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

} // namespace waysmith
