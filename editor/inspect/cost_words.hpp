// Designers read and type costs. Levels keep each as a penalty: the tenths that it is above 1.
#pragma once

#include <waysmith/level/level.hpp>

#include <QString>

namespace waysmith::editor {

/// Of a straight step into a cell, where plain ground costs 1.
constexpr double costOfPenalty(int penalty) {
    return (10 + penalty) / 10.0;
}
/// The nearest that there is.
inline int penaltyOfCost(double cost) {
    return qRound(cost * 10) - 10;
}

/// What a penalty on top of a terrain's own adds to its cost.
constexpr double extraCostOfPenalty(int penalty) {
    return penalty / 10.0;
}
inline int penaltyOfExtraCost(double cost) {
    return qRound(cost * 10);
}

/// With no separator of thousands, so that `penaltyOfTypedCost` reads it back.
QString typedCostOf(int penalty);
/// It takes a point or a comma. Nothing unless a level can hold just that cost.
std::optional<int> penaltyOfTypedCost(QString text);
/// Which costs those are, as a part of a sentence.
QString costRule();

} // namespace waysmith::editor
