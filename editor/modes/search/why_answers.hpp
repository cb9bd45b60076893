// The answers to "why this way?", "why not through here?" and "why no path?", and their marks.
#pragma once

#include "canvas/overlay.hpp"

#include <waysmith/tools/explain/no_path.hpp>
#include <waysmith/tools/explain/route_reasons.hpp>

#include <QCoreApplication>

namespace waysmith::editor {

struct WhyQuestion {
    Level level;
    Profile profile;
    CostMap map;
    Query query;
    Path path; ///< The live one.
    std::optional<Cell> through;
    bool isExactAlgorithm = false;
};

struct WhyAnswers {
    /// Slow: it may search the map several times.
    static WhyAnswers to(const WhyQuestion& question, const KeepGoing& keepGoing);

    Path path{};
    std::optional<double>
        lineCost{}; ///< Of a live path off the grid; `path` is then the cheapest on it.
    std::vector<CostShare> shares{};
    Path cheapest{}; ///< Searched for only when `path` may not be it.

    std::optional<Cell> through{};
    Path detour{};
    std::vector<CostShare> detourShares{};

    std::optional<Hindrance> obstacle{};
    std::vector<LevelObject> lockedDoors{};
    Breach breach{};
};

double totalOf(std::span<const CostShare> shares);

class WhyOverlay final : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(WhyOverlay)

public:
    explicit WhyOverlay(const WhyAnswers& answers) : answers_(answers) {}

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

private:
    const WhyAnswers& answers_;
};

} // namespace waysmith::editor
