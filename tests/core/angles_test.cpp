#include "support/catch.hpp"
#include "support/levels.hpp"

#include <waysmith/geometry/vectors.hpp>

#include <bit>

namespace waysmith::test {

TEST_CASE("headings and angles are exact along the grid", "[angles]") {
    CHECK(headingOf(90) == Point{0, 1});
    CHECK(headingOf(-180) == Point{-1, 0});
    CHECK(headingOf(3'600'000'270) == Point{0, -1});
    CHECK(headingOf(60).x == 0.5);
    CHECK(headingOf(135).x == -headingOf(135).y);
    CHECK(angleOf({-3, 3}) == 135);
    CHECK(angleOf({0, -2}) == 270);
    CHECK(angleOf({}) == 0);
}

TEST_CASE("headings and angles are right, and have the same bits everywhere", "[angles]") {
    Dice dice(3);
    std::uint64_t digest = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        const double degrees = dice.between(-720'000, 720'000) / 1000.0;
        const long double radians = degrees * std::numbers::pi_v<long double> / 180;
        const Point heading = headingOf(degrees);
        REQUIRE(std::abs(heading.x - std::cos(radians)) < 1e-14);
        REQUIRE(std::abs(heading.y - std::sin(radians)) < 1e-14);
        const double angle = angleOf(heading * dice.between(1, 1000));
        REQUIRE(std::abs(turnBetween(degrees, angle)) < 1e-12);
        for (const double value : {heading.x, heading.y, angle})
            digest = (digest ^ std::bit_cast<std::uint64_t>(value)) * 0x100'0000'01b3;
    }
    CHECK(digest == 0x04a8'c8c0'86ee'8aba);
}

} // namespace waysmith::test
