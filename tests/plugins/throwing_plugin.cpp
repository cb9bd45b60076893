// A plugin that loads, then misbehaves.

#include <waysmith/plugin/level_format.hpp>
#include <waysmith/plugin/search_algorithm.hpp>
#include <waysmith/plugin/sight_provider.hpp>

#include <QObject>

#include <stdexcept>

namespace waysmith::test {

/// Steps straight from the start to the goal, and throws if they are the same.
class CheatingSearch final : public PathSearch {
public:
    const Path& begin(const CostMap& /*map*/, const Query& query,
                      SearchObserver* /*observer*/) override {
        if (query.start == query.goal) throw std::runtime_error("nowhere to go");
        return path_ = {.outcome = Outcome::Found, .cells = {query.start, query.goal}};
    }
    const Path& run(std::size_t /*expansions*/) override { return path_; }
    void cancel() override { path_ = {}; }
    [[nodiscard]] std::size_t scratchBytes() const override { return 0; }

private:
    Path path_;
};

class ThrowingPlugin final : public QObject,
                             public LevelFormat,
                             public SearchAlgorithm,
                             public SightProvider {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID WAYSMITH_LEVEL_FORMAT_IID)
    Q_INTERFACES(waysmith::LevelFormat waysmith::SearchAlgorithm waysmith::SightProvider)

public:
    [[nodiscard]] AlgorithmInfo algorithmInfo() const override { return {"cheat", "Cheat"}; }
    [[nodiscard]] std::unique_ptr<PathSearch> makeSearch() const override {
        return std::make_unique<CheatingSearch>();
    }

    [[nodiscard]] ProviderInfo providerInfo() const override { return {"faulty", "Faulty"}; }
    [[nodiscard]] double reach(const RevealRequest& /*request*/) const override { return 0; }
    void reveal(const RevealRequest& /*request*/, FieldOfView& /*scratch*/,
                std::vector<Cell>& cells) const override {
        cells.push_back({-5, 1'000'000});
        throw std::runtime_error("blinded");
    }

    [[nodiscard]] FormatInfo levelFormatInfo() const override { return {"Faulty", {"faulty"}}; }

    [[nodiscard]] Result<ImportedLevel> readLevel(const SourceFile& file) const override {
        if (file.contents == "throw") throw std::runtime_error("out of cheese");
        Level level = *Level::create({.width = 2, .height = 2});
        level.markers.push_back({"astray", {7, 7}});
        return ImportedLevel{level};
    }
};

} // namespace waysmith::test

#include "throwing_plugin.moc"
