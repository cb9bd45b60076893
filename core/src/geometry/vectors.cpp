// Standard libraries round sines and arctangents differently, which would part a lockstep game.
// These use only the operations that IEEE 754 rounds one way.
#include <waysmith/geometry/vectors.hpp>

#include <array>

namespace waysmith {
namespace {

constexpr int seriesTerms = 10;

/// Taylor's coefficients for a sine (`first` = 1) or a cosine (0), from the highest power.
constexpr std::array<double, seriesTerms> taylorSeries(int first) {
    std::array<double, seriesTerms> series{};
    double factorial = 1;
    for (int term = 0; term < seriesTerms; ++term) {
        series[seriesTerms - 1 - term] = (term % 2 == 0 ? 1 : -1) / factorial;
        factorial *= (2 * term + first + 1) * (2 * term + first + 2);
    }
    return series;
}

constexpr std::array<double, seriesTerms> sineSeries = taylorSeries(1);
constexpr std::array<double, seriesTerms> cosineSeries = taylorSeries(0);
constexpr std::array<double, seriesTerms> arctangentSeries{
    -1.0 / 19, 1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1};

double sumOf(const std::array<double, seriesTerms>& series, double x) {
    double sum = 0;
    for (const double coefficient : series)
        sum = sum * (x * x) + coefficient;
    return sum;
}

/// Within 45° of 0. Cells lie at 30° and 45° from each other, so those are kept symmetric.
Point smallHeadingOf(double degrees) {
    if (std::abs(degrees) == 45)
        return {std::numbers::sqrt2 / 2, std::copysign(std::numbers::sqrt2 / 2, degrees)};
    if (std::abs(degrees) == 30) return {std::numbers::sqrt3 / 2, std::copysign(0.5, degrees)};
    const double radians = degrees * radiansPerDegree;
    return {sumOf(cosineSeries, radians), radians * sumOf(sineSeries, radians)};
}

/// In degrees, for a slope from 0 to 1. The series starts from the nearest multiple of 15°.
double arctangentOf(double slope) {
    constexpr std::array<double, 4> slopes{0, 0.2679491924311227, std::numbers::inv_sqrt3, 1};
    const int nearest = (slope > 0.132 ? 1 : 0) + (slope > 0.414 ? 1 : 0) + (slope > 0.767 ? 1 : 0);
    const double rest = (slope - slopes[nearest]) / (1 + slope * slopes[nearest]);
    return 15 * nearest + rest * sumOf(arctangentSeries, rest) / radiansPerDegree;
}

} // namespace

Point headingOf(double degrees) {
    const double inTurn = std::fmod(degrees, 360);
    const double quarters = std::round(inTurn / 90);
    Point heading = smallHeadingOf(inTurn - 90 * quarters);
    for (int left = std::isnan(quarters) ? 0 : static_cast<int>(quarters) & 3; left > 0; --left)
        heading = {0 - heading.y, heading.x};
    return heading;
}

double signedAngleOf(Point direction) {
    const double across = std::abs(direction.x);
    const double down = std::abs(direction.y);
    if (across == 0 && down == 0) return 0;
    const double acute =
        down <= across ? arctangentOf(down / across) : 90 - arctangentOf(across / down);
    const double angle = direction.x < 0 ? 180 - acute : acute;
    return direction.y < 0 ? -angle : angle;
}

} // namespace waysmith
