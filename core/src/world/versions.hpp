// A map that follows a world's changes while others hold snapshots of it.
//
// The latest version is repaired in place unless it is held. Then one that nobody holds any more
// catches up on what it missed, so that only the first edit under a reader costs a copy.
#pragma once

#include "level/map_change.hpp"

namespace waysmith {

template <class Map>
class Versions {
public:
    struct Version {
        std::shared_ptr<Map> map{};
        std::vector<MapChange> missed{};
    };

    Versions() = default;
    /// Spares that two worlds held would be of use to neither.
    Versions(const Versions& other)
        : all_(other.all_.begin(), other.all_.begin() + (other.isEmpty() ? 0 : 1)) {}
    Versions(Versions&&) noexcept = default;
    Versions& operator=(const Versions&) = delete;
    Versions& operator=(Versions&&) noexcept = default;
    ~Versions() = default;

    [[nodiscard]] bool isEmpty() const { return all_.empty(); }
    [[nodiscard]] Version& latest() { return all_.front(); }
    void clear() { all_.clear(); }
    void start(std::shared_ptr<Map> map) { all_ = {{std::move(map)}}; }

    /// A version is dropped once building it again would be quicker.
    void note(std::span<const MapChange> changes, const Grid& grid) {
        const auto isFarBehind = [&](const Version& own) {
            return own.missed.size() + changes.size() > 512 + grid.cellCount() / 256;
        };
        if (!isEmpty() && isFarBehind(latest())) clear();
        std::erase_if(all_, isFarBehind);
        for (Version& own : all_)
            own.missed.insert(own.missed.end(), changes.begin(), changes.end());
    }

    /// One besides the latest that nobody holds. If there is none, `make()` gives it.
    template <class Make>
    Version& spare(const Make& make) {
        constexpr std::size_t mostKept = 12;
        for (Version& own : std::span(all_).subspan(1)) {
            if (detail::isSoleOwner(own.map)) return own;
        }
        if (all_.size() == mostKept) all_.pop_back();
        return all_.emplace_back(make());
    }
    /// The spare becomes the latest.
    void promote(Version& spare) {
        const auto place = all_.begin() + (&spare - all_.data());
        std::rotate(all_.begin(), place, place + 1);
    }

private:
    std::vector<Version> all_; ///< The latest first.
};

} // namespace waysmith
