#include "search/dissection_search.hpp"

namespace waysmith {

TableSearch::BothWays<const Patch*> DissectionSearch::locateEnds() {
    for (const std::size_t way : {0U, 1U}) {
        storeys_[way].clear();
        const Dissection* node = tables->dissection.get();
        std::size_t size = 0;
        while (!node->isLeaf()) {
            const std::size_t half = node->halfAt(ends[way]);
            node->tables.prefetch();
            storeys_[way].push_back({node, half, size});
            size += node->tables.front();
            node = node->halves[half].get();
        }
        leaves_[way] = node;
        lengths_[way].assign(size + node->piece->rim.size(), unreached);
        depths_[way] = storeys_[way].size();
    }
    shared_ =
        std::ranges::mismatch(storeys_[0], storeys_[1], {}, &Storey::node, &Storey::node).in1 -
        storeys_[0].begin();
    return {leaves_[0]->piece.get(), leaves_[1]->piece.get()};
}

std::span<Length> DissectionSearch::frontOf(std::size_t way, std::size_t depth) {
    const Storey& storey = storeys_[way][depth];
    return std::span(lengths_[way]).subspan(storey.first, storey.node->tables.front());
}

std::span<const Length> DissectionSearch::rimBelow(std::size_t way, std::size_t depth) {
    const Storey& storey = storeys_[way][depth];
    const std::size_t size = storey.node->tables.placesOf(storey.half).size();
    return (depth + 1 < storeys_[way].size() ? frontOf(way, depth + 1) : std::span(lengths_[way]))
        .last(size);
}

void DissectionSearch::setOut() {
    for (const std::size_t way : {0U, 1U}) {
        const std::vector<CellIndex>& rim = leaves_[way]->piece->rim;
        std::ranges::transform(rim, lengths_[way].end() - std::ssize(rim),
                               [&](CellIndex cell) { return floods[way].lengthAt(cellOf(cell)); });
    }
    job_ = Job::Backward;
    nextJob();
}

void DissectionSearch::enter(std::size_t way, std::size_t depth) {
    const Storey& storey = storeys_[way][depths_[way] = depth];
    const std::span<Length> front = frontOf(way, depth);
    const Length* next = rimBelow(way, depth).data();
    for (const Place place : storey.node->tables.placesOf(storey.half))
        front[place] = *next++;
}

void DissectionSearch::beginJob(Job job) {
    job_ = job;
    next_ = 0;
    const std::size_t way = job == Job::Backward ? 1 : 0;
    const Dissection& node = *storeys_[way][depths_[way]].node;
    const std::span<const Length> front = frontOf(way, depths_[way]);
    node.tables.listUseful(front, way == 0, useful_);
    if (job == Job::Meet) {
        across_.assign(front.begin(),
                       front.begin() + static_cast<std::ptrdiff_t>(node.tables.cut()));
        meet();
    }
    if (best == unreached) return;
    std::erase_if(useful_, [&](Place place) {
        return front[place] + leastBeyond(cellOf(node.tables.cellAt(place)), way) >= best;
    });
}

void DissectionSearch::nextJob() {
    if (job_ == Job::Meet) meet();
    const bool isShared = depths_[0] < shared_;
    if (isShared && job_ != Job::Backward && depths_[0] > 0) {
        beginJob(job_ == Job::Meet ? Job::Forward : Job::Backward);
    } else if (depths_[0] > shared_) {
        enter(0, depths_[0] - 1);
        beginJob(Job::Forward);
    } else if (depths_[1] > shared_) {
        enter(1, depths_[1] - 1);
        beginJob(Job::Backward);
    } else if (depths_[0] > 0) {
        enter(0, depths_[0] - 1);
        enter(1, depths_[1] - 1);
        beginJob(Job::Meet);
    } else {
        job_ = Job::Done;
    }
}

void DissectionSearch::meet() {
    const std::span<const Length> back = frontOf(1, depths_[1]);
    for (Place place = 0; place < across_.size(); ++place) {
        if (across_[place] + back[place] >= best) continue;
        best = across_[place] + back[place];
        meetingDepth_ = depths_[0];
        meeting_ = place;
    }
}

void DissectionSearch::relax(std::span<const Place> places) {
    const std::size_t way = job_ == Job::Backward ? 1 : 0;
    const Dissection& node = *storeys_[way][depths_[way]].node;
    const CutTables& own = node.tables;
    const std::span<Length> front = frontOf(way, depths_[way]);
    const bool meets = job_ == Job::Meet;
    rows_.clear();
    for (const Place place : places)
        rows_.push_back({way == 1 ? own.into(place) : own.outOf(place) + (meets ? 0 : own.cut()),
                         front[place]});
    minPlus().relax(meets ? across_ : front.last(own.rim()), rows_);
    if (!watch) return;
    const std::vector<CellIndex>& cells = meets ? node.piece->cut : node.piece->rim;
    for (std::size_t row = 0; row < places.size(); ++row) {
        const Cell from = cellOf(node.piece->cut[places[row]]);
        watch.expand(from, static_cast<Sweep>(way));
        for (std::size_t to = 0; to < cells.size(); ++to)
            watch.offer(cellOf(cells[to]), from, rows_[row].before + rows_[row].lengths[to],
                        static_cast<Sweep>(way));
    }
}

bool DissectionSearch::search(std::size_t& expansions) {
    for (; job_ != Job::Done; nextJob()) {
        const std::size_t count = std::min(expansions, useful_.size() - next_);
        if (count > 0) relax(std::span(useful_).subspan(next_, count));
        expansions -= count;
        next_ += count;
        if (next_ < useful_.size()) return false;
    }
    return true;
}

Cell DissectionSearch::cellAt(const Dissection& node, Place place) const {
    return cellOf(node.tables.cellAt(place));
}

Cell DissectionSearch::traceDown(std::size_t way, Place place) {
    for (std::size_t depth = meetingDepth_;; ++depth) {
        const Storey& storey = storeys_[way][depth];
        const CutTables& own = storey.node->tables;
        const std::span<const Length> front = frontOf(way, depth);
        const bool isMeeting = way == 0 && depth == meetingDepth_;
        const Length length = isMeeting ? best - frontOf(1, depth)[place] : front[place];
        const Place below = own.inHalf(storey.half, place);
        if (below == CutTables::nowhere || rimBelow(way, depth)[below] != length) {
            own.listUseful(front, way == 0, useful_);
            const auto legOf = [&](Place from) {
                return way == 0 ? own.between(from, place) : own.between(place, from);
            };
            const auto source = std::ranges::find_if(useful_, [&](Place from) {
                return front[from] <= length && front[from] + legOf(from) == length;
            });
            WAYSMITH_ASSERT(source != useful_.end());
            stretches_.push_back({storey.node, way == 0 ? *source : place,
                                  way == 0 ? place : *source, legOf(*source)});
            place = *source;
        }
        if (depth + 1 == storeys_[way].size()) return cellAt(*storey.node, place);
        place = own.inHalf(storey.half, place) +
                static_cast<Place>(storeys_[way][depth + 1].node->tables.cut());
    }
}

bool DissectionSearch::fillHop(const Stretch& hop, std::vector<Cell>& cells) {
    const Dissection& node = *hop.node;
    const Cell start = cells.back();
    const Cell end = cellAt(node, hop.to);
    if (node.partsLinks && field->takeLink(start, end, hop.length, cells)) return true;
    const std::size_t before = cells.size();
    for (std::size_t half = 0; half < node.halves.size(); ++half) {
        const Place from = node.tables.inHalf(half, hop.from);
        const Place to = node.tables.inHalf(half, hop.to);
        if (from == CutTables::nowhere || to == CutTables::nowhere) continue;
        const Dissection& below = *node.halves[half];
        const auto cut = static_cast<Place>(below.tables.cut());
        if (below.isLeaf() ? crossing.cross(*field, *below.piece, below.cheapest, {start, end},
                                            hop.length, cells)
                           : fill({&below, cut + from, cut + to, hop.length}, cells))
            return true;
        cells.resize(before);
    }
    return false;
}

bool DissectionSearch::walk(const Stretch& stretch, std::vector<Cell>& cells) const {
    return field->walkStraight(cells.back(), cellAt(*stretch.node, stretch.to), stretch.length,
                               cells);
}

void DissectionSearch::findStops(const Stretch& stretch) {
    const CutTables& own = stretch.node->tables;
    Cost detour = 0;
    for (Place place = 0; place < own.cut(); detour -= own.thereAndBack(place++)) {
        // A way through the next cell is at most a step there and back shorter.
        if (detour > 0) continue;
        const Length there = own.between(stretch.from, place);
        detour = Cost{sumOf(there, own.outOf(place)[stretch.to])} - stretch.length;
        if (detour == 0 && there > 0 && there < stretch.length) stops_.push_back({there, place});
    }
}

bool DissectionSearch::fill(const Stretch& stretch, std::vector<Cell>& cells) {
    const Dissection& node = *stretch.node;
    if (cells.size() > field->map.factors.size()) return false;
    for (const Dissection::Pointer& half : node.halves)
        detail::prefetch(half.get(), sizeof *half);
    const CutTables& own = node.tables;
    const std::size_t first = stops_.size();
    findStops(stretch);
    if (stops_.size() == first) return fillHop(stretch, cells);
    std::sort(stops_.begin() + static_cast<std::ptrdiff_t>(first), stops_.end());
    stops_.push_back({stretch.length, stretch.to});
    Stop at{0, stretch.from};
    bool holds = true;
    for (std::size_t index = first, last = stops_.size(); index < last && holds; ++index) {
        const Stop next = stops_[index];
        // Where ways tie, the stops lie on several of them.
        if (index + 1 < last && at.length + own.between(at.place, next.place) != next.length)
            continue;
        const Stretch hop{&node, at.place, next.place, next.length - at.length};
        holds = walk(hop, cells) || fillHop(hop, cells);
        at = next;
    }
    stops_.resize(first);
    return holds;
}

bool DissectionSearch::fillIn(Path& path) {
    stretches_.clear();
    const Cell first = traceDown(0, meeting_);
    std::ranges::reverse(stretches_);
    const Cell last = traceDown(1, meeting_);
    floods[0].trace(first, path.cells);
    path.coarse.assign({ends[0]});
    if (first != ends[0]) path.coarse.push_back(first);
    for (const Stretch& stretch : stretches_) {
        if (!walk(stretch, path.cells) && !fill(stretch, path.cells)) return false;
        path.coarse.push_back(path.cells.back());
    }
    floods[1].trace(last, path.cells);
    if (last != ends[1]) path.coarse.push_back(ends[1]);
    return true;
}

std::size_t DissectionSearch::bytes() const {
    return TableSearch::bytes() +
           (lengths_[0].capacity() + lengths_[1].capacity()) * sizeof(Length);
}

} // namespace waysmith
