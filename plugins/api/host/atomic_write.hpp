// Replacing a file so that it is either whole and new, or untouched.
#pragma once

#include <waysmith/base/result.hpp>

#include <QString>

#include <cstddef>
#include <optional>
#include <span>

namespace waysmith {

[[nodiscard]] std::optional<Error> writeAtomically(const QString& path,
                                                   std::span<const std::byte> bytes);

} // namespace waysmith
