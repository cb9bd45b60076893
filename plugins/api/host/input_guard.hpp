// Keeps an output from replacing what it is made from.
#pragma once

#include "host/formats.hpp"

namespace waysmith {

/// An error if the output is one of the inputs or a file that they name, however far down, under
/// any of its names.
[[nodiscard]] std::optional<Error> refusalToReplace(const QString& output, QStringList inputs,
                                                    const Formats& formats);

} // namespace waysmith
