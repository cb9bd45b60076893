// Tells an observer of a search on tables, which itself keeps no state for each cell.
#pragma once

#include "tables/lengths.hpp"

#include <waysmith/search/observer.hpp>

#include <map>

namespace waysmith {

class TableWatch {
public:
    /// The observer may be null, and then nothing else may be called.
    void reset(SearchObserver* observer) {
        observer_ = observer;
        known_.clear();
    }
    explicit operator bool() const { return observer_ != nullptr; }

    /// Nothing is told unless it is the shortest way yet.
    void offer(Cell cell, Cell from, Length length, Sweep sweep) {
        Known& known = known_[{cell.x, cell.y, sweep}];
        if (length >= known.length) return;
        const Kind change = known.isClosed ? Kind::Reopened : Kind::Improved;
        report(known.length == unreached ? Kind::Opened : change, cell, {length, from}, sweep);
        known = {length, from};
    }
    void expand(Cell cell, Sweep sweep) {
        Known& known = known_[{cell.x, cell.y, sweep}];
        if (std::exchange(known.isClosed, true)) report(Kind::Reopened, cell, known, sweep);
        report(Kind::Expanded, cell, known, sweep);
    }

private:
    using Kind = SearchEvent::Kind;
    struct Known {
        Length length = unreached;
        Cell from{};
        bool isClosed = false;
    };

    void report(Kind kind, Cell cell, const Known& known, Sweep sweep) const {
        observer_->onEvent({kind, cell, known.from, cellsIn(known.length), 0, sweep});
    }

    SearchObserver* observer_ = nullptr;
    std::map<std::tuple<int, int, Sweep>, Known> known_;
};

} // namespace waysmith
