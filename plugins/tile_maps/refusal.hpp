// How the readers of tile maps stop at the first fault.
#pragma once

#include <waysmith/base/result.hpp>

#include <QJsonDocument>

namespace waysmith::tile_maps {

/// Thrown, and turned into its result by `resultOf`.
struct Refusal {
    Error error;
};

[[noreturn]] inline void refuse(const QString& cause, int line = 0) {
    throw Refusal{{cause.toStdString(), {}, line}};
}

/// Runs `read`, and names the file on a refusal that names none.
template <class Read>
auto within(const QString& file, const Read& read) {
    try {
        return read();
    } catch (Refusal& refusal) {
        if (refusal.error.file.empty()) refusal.error.file = file.toStdString();
        throw;
    }
}

template <class Read>
auto resultOf(const Read& read) -> Result<decltype(read())> {
    try {
        return read();
    } catch (const Refusal& refusal) {
        return refusal.error;
    }
}

template <class T>
T orRefuse(Result<T> result) {
    if (!result) throw Refusal{result.error()};
    return *std::move(result);
}

QJsonDocument parseJson(std::string_view text);

} // namespace waysmith::tile_maps
