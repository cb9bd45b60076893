#include "overlays/search_picture.hpp"

#include "overlays/ink.hpp"

#include <waysmith/costs/clearance.hpp>

#include <QLocale>

namespace waysmith::editor {
namespace {

constexpr Shade openShade{1};
constexpr Shade closedShade{2};
constexpr Shade closedBackwardShade{3};
constexpr int firstRegionShade = 8;
constexpr int firstRampShade = 32;
constexpr int rampShades = 128;
constexpr double shownClearance = 6;

/// From light to dark, which any eye can follow, and all light enough for dark text.
constexpr std::array<QRgb, 4> rampStops{0xfff3a8, 0xfcb071, 0xee7ba4, 0x9a6ce0};
constexpr std::array<QRgb, 8> regionColours{0xf5d84a, 0xb48cf0, 0xf08a5d, 0x2fbf94,
                                            0xe87fb5, 0xb0b0b0, 0xc8e85a, 0xd9534f};

QRgb rampColour(double share) {
    const double place = share * (rampStops.size() - 1);
    const auto stop = std::min(static_cast<std::size_t>(place), rampStops.size() - 2);
    return mix(rampStops[stop], rampStops[stop + 1],
               static_cast<unsigned>(256 * (place - static_cast<double>(stop))));
}

class Ramp {
public:
    Ramp(double lowest, double highest)
        : lowest_(lowest), perUnit_((rampShades - 1) / (highest - lowest)) {}

    [[nodiscard]] Shade shadeOf(double value) const {
        return static_cast<Shade>(
            firstRampShade +
            static_cast<int>(std::clamp((value - lowest_) * perUnit_, 0.0, rampShades - 1.0)));
    }

private:
    double lowest_;
    double perUnit_;
};

double valueOf(const Recording::Mark& mark, SearchColouring colouring) {
    switch (colouring) {
    case SearchColouring::G: return mark.g();
    case SearchColouring::H: return mark.h();
    case SearchColouring::F: return mark.g() + mark.h();
    default: return mark.event;
    }
}

ColourTable shadeColours() {
    ColourTable colours{};
    const auto set = [&](auto shade, const QColor& colour, int alpha) {
        colours[static_cast<std::size_t>(shade)] =
            qRgba(colour.red(), colour.green(), colour.blue(), alpha);
    };
    set(openShade, ink::open, 220);
    set(closedShade, ink::closed, 150);
    set(closedBackwardShade, ink::closedBackward, 150);
    for (std::size_t region = 0; region < regionColours.size(); ++region)
        set(firstRegionShade + region, regionColours[region], 215);
    for (int step = 0; step < rampShades; ++step)
        set(firstRampShade + step, rampColour(step / (rampShades - 1.0)), 235);
    return colours;
}

} // namespace

SearchPicture::SearchPicture(std::shared_ptr<const SearchRun> run, SearchColouring colouring,
                             const KeepGoing& keepGoing)
    : run_(std::move(run)),
      colouring_(colouring),
      tint_{Layer(run_->map.grid().width, run_->map.grid().height, Shade::None), shadeColours()},
      blank_(tint_.shades),
      shownAt_(blank_.chunkCount(), run_->recording.eventCount()) {
    if (isOfWholeMap()) {
        drawWholeMap(keepGoing);
        return;
    }
    findRange();
    for (const std::size_t tile : run_->recording.touchedTiles()) {
        if (keepGoing()) drawTile(tile, shownAt_[tile]);
    }
    finished_ = tint_.shades;
}

void SearchPicture::findRange() {
    const Recording& recording = run_->recording;
    std::array<bool, 2> hasSweep{};
    double lowest = HUGE_VAL;
    double highest = 0;
    for (const std::size_t tile : recording.touchedTiles()) {
        for (const Sweep sweep : {Sweep::Forward, Sweep::Backward}) {
            recording.track(tile, sweep).marks.forEachWhile([&](const Recording::Mark& mark) {
                hasSweep[static_cast<std::size_t>(sweep)] = true;
                // One dear cell on the open list must not squash the scale.
                if (mark.isClosed()) {
                    lowest = std::min(lowest, valueOf(mark, colouring_));
                    highest = std::max(highest, valueOf(mark, colouring_));
                }
                return colouring_ != SearchColouring::State;
            });
        }
    }
    hasBothSweeps_ = hasSweep[0] && hasSweep[1];
    lowest_ = std::min(lowest, highest);
    highest_ = std::max(highest, lowest_ + 0.01);
}

void SearchPicture::drawTile(std::size_t tile, EventIndex position) {
    Layer<Shade>::Chunk shades{};
    const auto replay = [&](const auto& shadeAfter) {
        for (const Sweep sweep : {Sweep::Backward, Sweep::Forward}) {
            run_->recording.track(tile, sweep).marks.forEachWhile([&](const Recording::Mark& mark) {
                if (mark.event < position) shades[mark.offset()] = shadeAfter(mark);
                return mark.event < position;
            });
        }
    };
    // This loop is most of a jump in time. Whether a mark is open or closed cannot be predicted, so
    // it picks from a table, and all that it reads is local.
    const Shade closedBackward = hasBothSweeps_ ? closedBackwardShade : closedShade;
    const std::array byState{openShade, closedShade, openShade, closedBackward};
    const Ramp ramp(lowest_, highest_);
    if (colouring_ == SearchColouring::State) {
        replay([&](const auto& mark) {
            return byState[2 * static_cast<std::size_t>(mark.sweep()) +
                           static_cast<std::size_t>(mark.isClosed())];
        });
    } else if (colouring_ == SearchColouring::Order) {
        replay([&](const auto& mark) {
            return std::array{openShade,
                              ramp.shadeOf(mark.event)}[static_cast<std::size_t>(mark.isClosed())];
        });
    } else {
        replay([&, colouring = colouring_](const auto& mark) {
            return ramp.shadeOf(valueOf(mark, colouring));
        });
    }
    const CellRect area = tint_.shades.chunkBounds(tile);
    for (int y = 0; y < area.height(); ++y)
        tint_.shades.writeRow(
            {area.left, area.top + y},
            std::span(shades).subspan(static_cast<std::size_t>(y) * chunkSide, area.width()));
}

const Tint& SearchPicture::tintAt(EventIndex position, CellRect area) {
    if (isOfWholeMap()) return tint_;
    for (const std::size_t tile : run_->recording.tiles().touching(std::array{area})) {
        const EventIndex before = std::exchange(shownAt_[tile], position);
        if (before == position) continue;
        EventIndex first = ~EventIndex{0};
        EventIndex last = 0;
        for (const Sweep sweep : {Sweep::Forward, Sweep::Backward}) {
            const auto& marks = run_->recording.track(tile, sweep).marks;
            if (marks.empty()) continue;
            first = std::min(first, marks[0].event);
            last = std::max(last, marks.back().event);
        }
        if (first >= std::max(before, position) || last < std::min(before, position)) continue;
        if (first < position && position <= last) {
            drawTile(tile, position);
        } else {
            auto ready = (position <= first ? blank_ : finished_).share(tile);
            tint_.shades.swapChunk(tile, ready);
        }
    }
    return tint_;
}

void SearchPicture::drawWholeMap(const KeepGoing& keepGoing) {
    const CostMap& map = run_->map;
    const Clearance clearance(run_->request.level, run_->request.profile, shownClearance);
    const bool byRegion = colouring_ == SearchColouring::Region;
    lowest_ = 0.5;
    highest_ = shownClearance;
    // The ends' regions get the first colours, and no other region shares them.
    const std::array ofEnds{map.regionAt(run_->request.query.start),
                            map.regionAt(run_->request.query.goal)};
    const auto regionShade = [&](RegionId region) {
        const auto own =
            static_cast<std::size_t>(std::ranges::find(ofEnds, region) - ofEnds.begin());
        return static_cast<Shade>(
            firstRegionShade +
            (own < 2 ? own : 2 + static_cast<std::size_t>(region) % (regionColours.size() - 2)));
    };
    for (std::size_t tile = 0; tile < tint_.shades.chunkCount() && keepGoing(); ++tile) {
        const CellRect area = tint_.shades.chunkBounds(tile);
        const std::vector<float> room = byRegion ? std::vector<float>() : clearance.in(area);
        for (int index = 0; index < area.width() * area.height(); ++index) {
            const Cell cell{area.left + index % area.width(), area.top + index / area.width()};
            if (const auto region = byRegion ? map.regionAt(cell) : std::nullopt)
                tint_.shades.set(cell, regionShade(*region));
            if (!byRegion && room[index] > 0)
                tint_.shades.set(cell, Ramp(lowest_, highest_).shadeOf(room[index]));
        }
    }
}

Legend SearchPicture::legend(bool hasBegun) const {
    if (!hasBegun && !isOfWholeMap()) return {};
    if (colouring_ == SearchColouring::State) {
        Legend legend{{tr("open"), ink::open}, {tr("closed"), ink::closed}};
        if (hasBothSweeps_) legend.push_back({tr("closed from the goal"), ink::closedBackward});
        return legend;
    }
    if (colouring_ == SearchColouring::Region) {
        return {{tr("the start's region"), regionColours[0]},
                {tr("the goal's, if another"), regionColours[1]},
                {tr("other regions"), regionColours[2]}};
    }
    const QStringList patterns{{}, tr("g %1"),        tr("h %1"), tr("f %1"), tr("step %1"),
                               {}, tr("clearance %1")};
    const bool byOrder = colouring_ == SearchColouring::Order;
    Legend legend;
    if (byOrder) legend.push_back({tr("open"), ink::open});
    for (const double share : {0.0, 1.0 / 3, 2.0 / 3, 1.0}) {
        const double value = lowest_ + share * (highest_ - lowest_);
        const QString number =
            byOrder ? QString::number(run_->recording.stepAt(static_cast<EventIndex>(value) + 1))
                    : QLocale().toString(value, 'f', 1);
        legend.push_back(
            {patterns[static_cast<int>(colouring_)].arg(number), QColor(rampColour(share))});
    }
    return legend;
}

} // namespace waysmith::editor
