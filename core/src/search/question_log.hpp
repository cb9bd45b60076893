// How a question on any thread reaches the capture of the world that its map came from.
#pragma once

#include "costs/cost_field.hpp"

#include <waysmith/level/edits.hpp>
#include <waysmith/search/question.hpp>

#include <atomic>
#include <chrono>

namespace waysmith {

/// Counts a world's changes. Those below 0 are levels from before it began to count.
using Revision = std::int64_t;

/// With the levels at its revisions, it gives the very same map again, speed-up and all.
struct MapRecipe {
    std::string profile{};
    double radius = 0;
    std::vector<std::string> keys{};
    Revision revision = 0;
    std::vector<WorldEdit> trial{}; ///< Edits that were not made.
    bool hasHierarchy = false;
    bool isHierarchyOfThisMap = false;
    std::optional<Revision> tablesRevision{};
};

struct MapOrigin;

class QuestionLog {
public:
    virtual ~QuestionLog() = default;
    /// On any thread.
    virtual void addQuestion(const MapOrigin& origin, const Question& question,
                             const AnswerSummary& answer, std::chrono::nanoseconds time) = 0;
};

/// A world shares one with all the maps that it has ever given out.
struct QuestionTap {
    std::atomic<bool> isOn = false;
    std::shared_ptr<QuestionLog> log{}; ///< Set once, before it is first on.
};

struct MapOrigin {
    std::shared_ptr<QuestionTap> tap{};
    std::shared_ptr<const MapRecipe> recipe{};
    QuestionTag tag{};
};

inline bool isRecorded(const CostMap& map) {
    const auto& origin = detail::Inside<CostMap>::origin(map);
    return origin && origin->tap->isOn.load(std::memory_order_acquire);
}
inline CostMap withOrigin(const CostMap& map, std::shared_ptr<const MapOrigin> origin) {
    using Inside = detail::Inside<CostMap>;
    return Inside::make(Inside::field(map), Inside::speedUp(map), std::move(origin));
}
CostMap withTag(const CostMap& map, std::uint64_t unit, std::string_view label, bool isAgent);

/// Folds values into 32 bits, alike on every machine.
class Digest {
public:
    void add(std::uint64_t bits) {
        state_ = (state_ ^ bits) * 0x9e37'79b9'7f4a'7c15U;
        state_ ^= state_ >> 32U;
    }
    void add(double number) { add(std::bit_cast<std::uint64_t>(number + 0.0)); }
    void add(Cell cell) {
        add(std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U |
            static_cast<std::uint32_t>(cell.y));
    }
    [[nodiscard]] std::uint32_t value() const { return static_cast<std::uint32_t>(state_); }

private:
    std::uint64_t state_ = 1;
};

AnswerSummary summaryOf(const PathFinder& finder);
AnswerSummary summaryOf(bool reaches);
AnswerSummary summaryOf(const std::optional<Cell>& cell);
AnswerSummary summaryOf(const std::optional<double>& cost);

/// A question on a recorded map, from when it is asked until it is answered.
class OpenQuestion {
public:
    OpenQuestion(const CostMap& map, Question question);
    OpenQuestion(const OpenQuestion&) = delete;
    OpenQuestion& operator=(const OpenQuestion&) = delete;
    ~OpenQuestion() = default;

    /// To work on. What is asked of it on the way is not recorded again.
    [[nodiscard]] const CostMap& map() const { return map_; }
    template <class Work>
    void timed(const Work& work) {
        const auto began = std::chrono::steady_clock::now();
        work();
        time_ += std::chrono::steady_clock::now() - began;
    }
    void close(const AnswerSummary& answer);

private:
    std::shared_ptr<const MapOrigin> origin_;
    CostMap map_;
    Question question_;
    std::shared_ptr<std::vector<ExtraCost>> prices_;
    std::chrono::nanoseconds time_{};
};

/// Records a question that `answer(map)` answers at once.
template <class Answer>
auto recorded(const CostMap& map, Question question, const Answer& answer) {
    OpenQuestion open(map, std::move(question));
    decltype(answer(map)) result{};
    open.timed([&] { result = answer(open.map()); });
    open.close(summaryOf(result));
    return result;
}

} // namespace waysmith
