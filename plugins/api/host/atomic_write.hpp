// Replacing a file so that it is either whole and new, or untouched. A pipe or a device such as a
// terminal is written to, and stays what it is.
#pragma once

#include <waysmith/base/result.hpp>

#include <QIODevice>
#include <QString>

#include <cstddef>
#include <functional>
#include <optional>
#include <span>

namespace waysmith {

[[nodiscard]] std::optional<Error> writeAtomically(const QString& path,
                                                   std::span<const std::byte> bytes);

/// For contents too large to hold at once. `fill` returns whether all went well.
[[nodiscard]] std::optional<Error> writeAtomically(const QString& path,
                                                   const std::function<bool(QIODevice&)>& fill);

} // namespace waysmith
