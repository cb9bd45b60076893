// Plays the lines of a script on a running world.
#pragma once

#include "cli/path_report.hpp"
#include "cli/script_line.hpp"

#include <waysmith/play/simulation.hpp>

namespace waysmith::cli {

class ScriptPlayer {
public:
    /// The algorithms must outlive it.
    ScriptPlayer(LiveNavigation world, const Algorithms& algorithms);

    /// A bad line changes nothing, and its answer has `error`.
    QJsonObject play(std::string_view text);
    [[nodiscard]] LiveNavigation& world() { return world_; }

private:
    using Answer = Result<QJsonObject>;
    struct Question {
        std::string profile;
        std::vector<std::string> keys;
        std::optional<Situation> situation;
    };

    /// Each reads its keys, and does nothing if the line then has a fault.
    Answer set(ScriptLine& line);
    Answer door(ScriptLine& line);
    Answer link(ScriptLine& line);
    Answer unlink(ScriptLine& line);
    Answer join(ScriptLine& line);
    Answer unjoin(ScriptLine& line);
    Answer path(ScriptLine& line);
    Answer nearest(ScriptLine& line);
    Answer range(ScriptLine& line);
    Answer snap(ScriptLine& line);
    Answer trial(ScriptLine& line);
    Answer spawn(ScriptLine& line);
    Answer order(ScriptLine& line);
    Answer remove(ScriptLine& line);
    Answer tick(ScriptLine& line);
    Answer agents(ScriptLine& line);

    static Question questionIn(ScriptLine& line);
    std::vector<WorldEdit> paintingIn(ScriptLine& line);
    ChosenSearch searchIn(ScriptLine& line);
    static AgentId agentIn(ScriptLine& line);
    std::optional<Error> faultOf(const ScriptLine& line, AgentId agent);
    Answer edit(const ScriptLine& line, std::span<const WorldEdit> edits);
    Result<CostMap> mapFor(const ScriptLine& line, const Question& question);
    Answer search(const ChosenSearch& chosen, const CostMap& map, const Question& question);
    Answer answerOf(const Path& path, const ChosenSearch& chosen, const CostMap& map,
                    const Question& question);
    /// Makes it when it is first needed, so that a script of questions pays for no agents.
    std::optional<Error> beginPlay(const ScriptLine& line);
    /// Adds its time to the line's.
    template <class Work>
    decltype(auto) timed(const Work& work);

    LiveNavigation world_;
    const Algorithms& algorithms_;
    std::optional<Simulation> crowd_;
    PathFinder finder_;
    std::map<std::string, std::unique_ptr<PathSearch>> pluginSearches_;
    /// The profiles and keys that were asked about, whose maps each edit is charged with repairing.
    std::set<std::pair<std::string, std::vector<std::string>>> asked_;
    std::chrono::duration<double, std::micro> time_{};
};

} // namespace waysmith::cli
