#include "tables/dissection.hpp"

namespace waysmith {
namespace {

/// Finds the places of cells in a piece's front.
class FrontIndex {
public:
    explicit FrontIndex(const Piece& piece) {
        entries_.reserve(piece.cut.size() + piece.rim.size());
        for (const auto* cells : {&piece.cut, &piece.rim}) {
            for (const CellIndex cell : *cells)
                entries_.push_back(std::uint64_t{cell} << 32U | entries_.size());
        }
        std::ranges::sort(entries_);
    }

    [[nodiscard]] CutTables::Place placeOf(CellIndex cell) const {
        const auto found = std::ranges::lower_bound(entries_, std::uint64_t{cell} << 32U);
        WAYSMITH_ASSERT(found != entries_.end() && *found >> 32U == cell);
        return static_cast<CutTables::Place>(*found);
    }

private:
    std::vector<std::uint64_t> entries_;
};

auto listsOf(std::size_t size) {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    return std::make_shared<std::uint32_t[]>(size, CutTables::nowhere);
}

} // namespace

CutTables::CutTables(const Piece& piece)
    : cut_(static_cast<std::uint32_t>(piece.cut.size())),
      front_(cut_ + static_cast<std::uint32_t>(piece.rim.size())),
      halfRims_{static_cast<std::uint32_t>(piece.halves[0]->rim.size()),
                static_cast<std::uint32_t>(piece.halves[1]->rim.size())},
      lists_(listsOf(listSize())) {
    std::ranges::copy(piece.rim, std::ranges::copy(piece.cut, lists_.get()).out);
    const FrontIndex index(piece);
    Place* next = steps() + 2 * cut_;
    for (std::size_t half = 0; half < piece.halves.size(); ++half) {
        for (Place below = 0; below < halfRims_[half]; ++below) {
            const Place place = *next++ = index.placeOf(piece.halves[half]->rim[below]);
            lists_[front_ + 2 * place + half] = below;
        }
    }
}

Dissection Dissection::of(const Piece::Pointer& piece) {
    const CellRect first = piece->halves[0] ? piece->halves[0]->area : piece->area;
    return {.lastOfFirst = {first.right, first.bottom},
            .partsLinks = !piece->parted.empty(),
            .piece = piece};
}

void CutTables::adopt(std::span<const Length> lengths, std::shared_ptr<const void> owner) {
    WAYSMITH_ASSERT(lengths.size() == cut_ * (front_ + rim()));
    lengths_ = lengths;
    owner_ = std::move(owner);
    readSteps(lengths.data(), front_);
}

void CutTables::readSteps(const Length* within, std::size_t stride) {
    // A copy of an elimination that was under way shares them.
    if (!detail::isSoleOwner(lists_)) {
        const auto shared = std::exchange(lists_, listsOf(listSize()));
        std::copy_n(shared.get(), listSize(), lists_.get());
    }
    for (std::size_t own = 0; own < cut_; ++own) {
        steps()[2 * own] = own + 1 < cut_ ? within[own * stride + own + 1] : unreached;
        steps()[2 * own + 1] = own + 1 < cut_ ? within[(own + 1) * stride + own] : unreached;
    }
}

void CutTables::listUseful(std::span<const Length> known, bool forwards,
                           std::vector<Place>& useful) const {
    const Length* const onward = steps() + (forwards ? 0 : 1);
    const Length* const back = steps() + (forwards ? 1 : 0);
    useful.resize(cut_);
    // A least of two lengths is a length, so no sum here overflows.
    Length least = unreached;
    for (std::size_t own = cut_; own-- > 0;) {
        const Length alongCut = useful[own] = least + back[2 * own];
        least = std::min(alongCut, known[own]);
    }
    std::size_t count = 0;
    Length alongCut = unreached;
    for (std::size_t own = 0; own < cut_; ++own) {
        const bool isUseful = known[own] < std::min({alongCut, useful[own], unreached});
        useful[count] = static_cast<Place>(own);
        count += isUseful ? 1 : 0;
        alongCut = std::min(alongCut, known[own]) + onward[2 * own];
    }
    useful.resize(count);
}

Elimination::Elimination(const CostField& field, Dissection node)
    : node_(std::move(node)), tables_(*node_.piece) {
    const Piece& piece = *node_.piece;
    if (!piece.parted.empty()) {
        const FrontIndex index(piece);
        const StepLengths steps(field);
        for (const LinkEdge& link : piece.parted)
            links_.push_back(
                {index.placeOf(link.from), index.placeOf(link.to), steps.ofLink(link)});
        std::ranges::stable_sort(links_, {}, &Shortcut::from);
    }
    within_.reserve(tables_.cut() * tables_.cut());
    exits_.reserve(tables_.cut() * tables_.rim());
    lengths_.reserve(piece.tableSize());
    crossings_.reserve(tables_.rim() * tables_.rim());
    skipEmptyStages();
}

void Elimination::skipEmptyStages() {
    while (!isDone() && next_ == (stage_ == Stage::Cross ? tables_.rim() : tables_.cut())) {
        if (stage_ == Stage::Close) tables_.readSteps(within_.data(), tables_.cut());
        if (stage_ == Stage::Leave) lengths_.resize(node_.piece->tableSize());
        stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
        next_ = 0;
    }
}

void Elimination::gather(std::size_t from) {
    row_.assign(tables_.front(), unreached);
    row_[from] = 0;
    for (std::size_t half = 0; half < node_.halves.size(); ++half) {
        const Place start = tables_.inHalf(half, from);
        if (start == CutTables::nowhere) continue;
        const std::span<const Place> places = tables_.placesOf(half);
        const Length* next = node_.halves[half]->crossings->data() + start * places.size();
        for (const Place place : places)
            row_[place] = std::min(row_[place], *next++);
    }
    for (auto link = std::ranges::lower_bound(links_, from, {}, &Shortcut::from);
         link != links_.end() && link->from == from; ++link)
        row_[link->to] = std::min(row_[link->to], link->length);
}

std::size_t Elimination::passThrough(std::size_t own) {
    const std::size_t cut = tables_.cut();
    const auto relax = minPlus().relax;
    for (std::size_t from = 0; from < cut; ++from) {
        const TableRow row{&within_[own * cut], within_[from * cut + own]};
        if (from != own && row.before < unreached)
            relax(std::span(within_).subspan(from * cut, cut), {&row, 1});
    }
    return cut * (2 * cut + 64);
}

std::size_t Elimination::leave(std::size_t own) {
    const std::size_t rim = tables_.rim();
    const auto within = std::span(within_).subspan(own * tables_.cut(), tables_.cut());
    lengths_.insert(lengths_.end(), within.begin(), within.end());
    lengths_.resize(lengths_.size() + rim, unreached);
    rows_.clear();
    for (std::size_t last = 0; last < within.size(); ++last) {
        if (within[last] < unreached) rows_.push_back({exits_.data() + last * rim, within[last]});
    }
    minPlus().relax(std::span(lengths_).last(rim), rows_);
    return rows_.size() * (rim + 32);
}

std::size_t Elimination::cross(std::size_t place) {
    const std::size_t cut = tables_.cut();
    gather(cut + place);
    tables_.listUseful(row_, true, useful_);
    rows_.clear();
    for (const Place own : useful_)
        rows_.push_back({&lengths_[own * tables_.front()], row_[own]});
    minPlus().relax(row_, rows_);
    for (std::size_t own = 0; own < cut; ++own)
        lengths_[cut * tables_.front() + own * tables_.rim() + place] = row_[own];
    crossings_.insert(crossings_.end(), row_.begin() + static_cast<std::ptrdiff_t>(cut),
                      row_.end());
    return rows_.size() * tables_.front();
}

std::size_t Elimination::step() {
    std::size_t sums = 0;
    if (stage_ == Stage::Gather) {
        gather(next_);
        const auto rim = row_.begin() + static_cast<std::ptrdiff_t>(tables_.cut());
        within_.insert(within_.end(), row_.begin(), rim);
        exits_.insert(exits_.end(), rim, row_.end());
    } else if (stage_ == Stage::Close) {
        sums = passThrough(next_);
    } else {
        sums = stage_ == Stage::Leave ? leave(next_) : cross(next_);
    }
    ++next_;
    skipEmptyStages();
    constexpr std::size_t sumsInAnExpansion = 500;
    return 2 + tables_.front() / 16 + sums / sumsInAnExpansion;
}

Dissection Elimination::take() {
    const auto lengths = std::make_shared<const std::vector<Length>>(std::move(lengths_));
    tables_.adopt(*lengths, lengths);
    node_.tables = std::move(tables_);
    node_.crossings = std::make_shared<std::vector<Length>>(std::move(crossings_));
    return std::move(node_);
}

} // namespace waysmith
