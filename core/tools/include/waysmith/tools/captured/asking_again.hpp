// Asks a captured question again, on the very map that the game had.
#pragma once

#include <waysmith/tools/captured/capture.hpp>

namespace waysmith {

/// Makes those maps, each by repairing the last.
class CapturedMaps {
public:
    CapturedMaps();
    CapturedMaps(CapturedMaps&& other) noexcept;
    CapturedMaps& operator=(CapturedMaps&& other) noexcept;
    ~CapturedMaps();

    /// With the speed-up as far as it had been repaired, and with the question's situation.
    Result<CostMap> mapOf(const AskedQuestion& asked, const KeepGoing& keepGoing = alwaysGoOn);

private:
    struct Kept;
    std::vector<std::unique_ptr<Kept>> kept_;
};

Situation situationOf(const Question::Conditions& recorded);

/// A search that the game gave up goes as far as it did. The finder then has the path.
AnswerSummary askAgain(PathFinder& finder, const CostMap& map, const AskedQuestion& asked,
                       SearchObserver* observer = nullptr);

/// The profile that the question's map is of. With other keys or another radius than the level's,
/// it has a name of its own.
Profile profileOf(const AskedQuestion& asked);

/// A captured level as a designer's own, in which the game's obstacles are ordinary props.
Level asOwnLevel(Level level);
/// The same, with the profile of `profileOf`.
Level levelAsAsked(const AskedQuestion& asked);
/// With the question as a saved search and a check, and its blocked cells and penalties painted.
Level levelWithQuestion(const AskedQuestion& asked, const std::string& name);

} // namespace waysmith
