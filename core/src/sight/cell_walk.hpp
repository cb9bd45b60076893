// The cells that a line of sight passes over, one after another.
#pragma once

#include "sight/sight_data.hpp"

namespace waysmith {

/// Places on the line are shares of its length.
class CellWalk {
public:
    /// `start` is measured from the centre of the first cell.
    CellWalk(const SightData& sight, Cell first, Point start, Point along)
        : compass_(sight.compass()), cell_(first) {
        const auto normals = sight.edgeNormals();
        for (Direction edge = 0; edge < normals.size(); ++edge) {
            const double speed = dot(normals[edge], along);
            if (speed > 1e-10)
                exits_[count_++] = {edge, 1 / speed, (0.5 - dot(normals[edge], start)) / speed};
        }
        for (std::size_t taken = 0; taken < count_; ++taken) {
            for (std::size_t other = 0; other < count_; ++other) {
                delays_[taken][other] = exits_[other].pace * dot(normals[exits_[taken].edge],
                                                                 normals[exits_[other].edge]);
            }
        }
        chooseExit();
    }

    [[nodiscard]] Cell cell() const { return cell_; }
    [[nodiscard]] double leavesAt() const { return exits_[next_].at; }

    [[nodiscard]] Direction exit() const { return exits_[next_].edge; }

    void advance() {
        cell_ = compass_.beyond(cell_, exits_[next_].edge);
        for (std::size_t each = 0; each < count_; ++each)
            exits_[each].at += delays_[next_][each];
        chooseExit();
    }

private:
    struct Exit {
        Direction edge = 0;
        double pace = 0;
        double at = HUGE_VAL;
    };

    void chooseExit() {
        next_ = static_cast<std::size_t>(std::ranges::min_element(exits_, {}, &Exit::at) -
                                         exits_.begin());
    }

    const Compass& compass_;
    Cell cell_;
    std::array<Exit, 3> exits_{};
    std::array<std::array<double, 3>, 3> delays_{};
    std::size_t count_ = 0;
    std::size_t next_ = 0;
};

} // namespace waysmith
