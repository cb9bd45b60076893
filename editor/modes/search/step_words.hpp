// A search's steps and events, in words.
#pragma once

#include "modes/search/search_session.hpp"

namespace waysmith::editor {

class StepWords {
    Q_DECLARE_TR_FUNCTIONS(StepWords)

public:
    /// "A*", "Flow field".
    static QString nameOf(const SearchRun& run);
    /// "A*, cavalry".
    static QString titleOf(const SearchRun& run);
    /// "A*, step 12", or how the search ended.
    static QString stateOf(const SearchSession& session);
    /// What the last move did, and why it stopped there.
    static QString lastMoveOf(const SearchSession& session);
    /// "3,4", or "3,4 back" in the half of a search that starts from the goal.
    static QString placeOf(const SearchRun& run, Cell cell, Sweep sweep);
    static QString verbOf(SearchEvent::Kind kind);

private:
    static QString describeEvent(const SearchRun& run, EventIndex index);
    static QString describeStep(const SearchRun& run, std::size_t step);
    static QString describeHit(const SearchRun& run, const Hit& hit);
};

} // namespace waysmith::editor
