// Reads the mapping of a level that the first release saved.
#pragma once

#include "host/import/map_guesses.hpp"

namespace waysmith {

/// Such a mapping mixes guesses with choices, and leaves out what was chosen to have no effect. A
/// rule is taken for a guess only if that release would have made that very rule.
void tellChoicesFromGuesses(const MapGuesses& guessed, ImportLink& link);

} // namespace waysmith
