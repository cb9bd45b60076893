// All overlapping pairs: the moving bodies among themselves, then against the fixed.
#pragma once

#include "spatial/index_state.hpp"

namespace waysmith::spatial {

template <int N>
void searchPairs(IndexState<N>& state, PairSearch& search, Executor* executor);

} // namespace waysmith::spatial
