#include "search/question_log.hpp"

#include "costs/situation_field.hpp"

namespace waysmith {

CostMap withTag(const CostMap& map, std::uint64_t unit, std::string_view label, bool isAgent) {
    // A game may keep its own tagged map until a recording begins.
    if (isAgent ? !isRecorded(map) : !detail::Inside<CostMap>::origin(map)) return map;
    constexpr std::size_t longestLabel = 200;
    const MapOrigin& origin = *detail::Inside<CostMap>::origin(map);
    const QuestionTag tag{unit, std::string(label.substr(0, longestLabel)), isAgent};
    return withOrigin(map, std::make_shared<MapOrigin>(MapOrigin{origin.tap, origin.recipe, tag}));
}

CostMap CostMap::askedBy(std::uint64_t unit, std::string_view label) const {
    return withTag(*this, unit, label, false);
}

AnswerSummary summaryOf(bool reaches) {
    return {reaches ? Outcome::Found : Outcome::NotStarted};
}

AnswerSummary summaryOf(const std::optional<Cell>& cell) {
    if (!cell) return {};
    Digest digest;
    digest.add(*cell);
    return {.outcome = Outcome::Found, .digest = digest.value()};
}

AnswerSummary summaryOf(const std::optional<double>& cost) {
    if (!cost) return {};
    Digest digest;
    digest.add(*cost);
    return {.outcome = Outcome::Found, .cost = static_cast<float>(*cost), .digest = digest.value()};
}

OpenQuestion::OpenQuestion(const CostMap& map, Question question)
    : origin_(detail::Inside<CostMap>::origin(map)),
      map_(withOrigin(map, nullptr)),
      question_(std::move(question)) {
    const SituationField* field = fieldOf(map).view().situation;
    if (field == nullptr) return;
    const Situation& given = *field->situation();
    question_.situation = {given.blocked, given.stops, given.extra};
    if (!given.price) return;
    prices_ = std::make_shared<std::vector<ExtraCost>>();
    Situation watched = given;
    watched.price = [price = given.price, prices = prices_](Cell cell) {
        const std::optional<int> penalty = price(cell);
        if (!penalty || *penalty > 0) prices->push_back({cell, penalty.value_or(-1)});
        return penalty;
    };
    map_ = map_.with(std::move(watched));
}

void OpenQuestion::close(const AnswerSummary& answer) {
    if (prices_) {
        std::vector<ExtraCost>& prices = question_.situation->prices = std::move(*prices_);
        const auto place = [](const ExtraCost& own) { return std::pair(own.at.y, own.at.x); };
        std::ranges::stable_sort(prices, {}, place);
        const auto isSameCell = [](const ExtraCost& a, const ExtraCost& b) { return a.at == b.at; };
        prices.erase(std::unique(prices.begin(), prices.end(), isSameCell), prices.end());
    }
    origin_->tap->log->addQuestion(*origin_, question_, answer, time_);
}

} // namespace waysmith
