// The README's moving picture.
#pragma once

#include "film.hpp"
#include "reader.hpp"

namespace waysmith::screenshots {

Film tour(Reader& reader);

} // namespace waysmith::screenshots
