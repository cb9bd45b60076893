// The live path of a document: its ends, profile and algorithm, and the latest answer.
#pragma once

#include "document/background_job.hpp"
#include "document/document.hpp"
#include "document/game_search.hpp"
#include "document/level_state.hpp"
#include "document/route_finder.hpp"

#include <QTimer>

namespace waysmith::editor {

class Route final : public QObject {
    Q_OBJECT

public:
    Route(const Document& document, SetUp saved);
    ~Route() override { job_.abandon(); }

    /// Nothing until the first answer, on a level without two markers.
    [[nodiscard]] std::optional<Ends> ends() const { return ends_; }
    [[nodiscard]] const Profile& profile() const { return profile_; }
    [[nodiscard]] const AlgorithmChoice& algorithm() const { return algorithm_; }
    [[nodiscard]] Smoothing smoothing() const { return smoothing_; }
    /// With the ends and the algorithm filled in.
    [[nodiscard]] Query query() const;

    void setEnds(Ends ends);
    void setEnd(End end, Cell cell);
    /// An index into `Level::profileNames`.
    void setProfile(std::size_t index);
    [[nodiscard]] std::size_t profileIndex() const { return profileIndex_; }
    /// The default profile, if there is none of that name.
    void setProfileNamed(std::string_view name);
    void setAlgorithm(AlgorithmChoice algorithm);
    /// Takes all but the query's ends and algorithm.
    void setOptions(const Query& options);
    void setSmoothing(Smoothing stage);

    /// Takes over the game's query, and searches on its map until the level or the profile changes.
    void showGameSearch(GameSearch search, Ends ends);
    void forgetGameSearch();
    /// Null unless its map is in use.
    [[nodiscard]] const std::shared_ptr<const GameSearch>& gameSearch() const {
        return gameSearch_;
    }

    void describe(SetUp& setUp);

    [[nodiscard]] const RouteAnswer& answer() const { return answer_; }
    /// Whether `answer` is for the level and the query as they are now.
    [[nodiscard]] bool isCurrent() const { return answer_.map.has_value(); }
    /// Whether `answer` has been out of date for long enough that the user should be told.
    [[nodiscard]] bool isLate() const { return isLate_; }

signals:
    /// A new search is about to start: let go of the answer's cost map.
    void outdated();
    /// Anything above has changed.
    void changed();

private:
    void follow(const LevelChange& change);
    /// The ends go with floors that trade places.
    void followFloors();
    void request();
    void work();
    void start(bool waitsForSpeedUp);
    void receive(std::optional<RouteAnswer> answer);

    const Document& document_;
    std::optional<Ends> ends_;
    std::vector<Floor> floors_;
    Profile profile_;
    std::size_t profileIndex_ = 0;
    std::size_t profileCount_ = 0;
    AlgorithmChoice algorithm_ = AlgorithmChoice::of(Algorithm::Auto);
    Query options_;
    Smoothing smoothing_ = Smoothing::None;
    std::shared_ptr<const GameSearch> gameSearch_;
    RouteAnswer answer_;
    bool isLate_ = false;
    QTimer patience_;
    QTimer lull_; ///< A slow speed-up is made only once the edits have paused.
    std::shared_ptr<RouteFinder> finder_ = std::make_shared<RouteFinder>();
    /// Whether there has been a request since the job began.
    std::shared_ptr<std::atomic<bool>> isOvertaken_ = std::make_shared<std::atomic<bool>>();
    BackgroundJob job_;
};

} // namespace waysmith::editor
