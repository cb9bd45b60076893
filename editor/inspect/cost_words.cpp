#include "inspect/cost_words.hpp"

#include "inspect/plain_label.hpp"

#include <cmath>

namespace waysmith::editor {

QString typedCostOf(int penalty) {
    return costText(costOfPenalty(penalty)).remove(QLocale().groupSeparator());
}

std::optional<int> penaltyOfTypedCost(QString text) {
    bool isNumber = false;
    const double cost = text.replace(',', '.').toDouble(&isNumber);
    const bool isWithinLimits =
        cost >= costOfPenalty(minPenalty) && cost <= costOfPenalty(maxPenalty);
    if (!isNumber || !isWithinLimits) return std::nullopt;
    const int penalty = penaltyOfCost(cost);
    return std::abs(costOfPenalty(penalty) - cost) < 1e-9 ? std::optional(penalty) : std::nullopt;
}

QString costRule() {
    return PlainLabel::tr("a cost is a number from %1 to %2, with at most one decimal")
        .arg(typedCostOf(minPenalty), typedCostOf(maxPenalty));
}

} // namespace waysmith::editor
