#include "cli/console.hpp"
#include "cli/search_options.hpp"

#include <waysmith/base/files.hpp>
#include <waysmith/tools/exchange/body_csv.hpp>
#include <waysmith/tools/inspection/race.hpp>
#include <waysmith/tools/jobs/stopwatch.hpp>

#include <QJsonArray>

#include <ostream>

namespace waysmith::cli {
namespace {

using spatial::IndexKind;

struct PairRun {
    QString index{};
    spatial::PairSearch search{};
    double microseconds = 0;
    std::size_t bytes = 0;

    [[nodiscard]] QJsonObject json() const {
        return {{"index", index},
                {"tests", static_cast<qint64>(search.tests)},
                {"candidates", static_cast<qint64>(search.candidates)},
                {"microseconds", microseconds},
                {"bytes", static_cast<qint64>(bytes)}};
    }
    [[nodiscard]] QString row() const {
        return QString("%1 %2 %3 %4\n")
            .arg(index, -9)
            .arg(microseconds, 13, 'f', 1)
            .arg(search.tests, 13)
            .arg(bytes, 11);
    }
};

template <int N>
PairRun runIndex(const std::vector<spatial::Body<N>>& bodies, IndexKind kind) {
    PairRun run{QString::fromStdString(std::string(nameOf(kind, N)))};
    const Stopwatch timer;
    spatial::SpatialIndex<N> index({kind});
    spatial::insertAll<N>(index, bodies);
    index.findPairs(run.search);
    run.microseconds = timer.microseconds();
    run.bytes = index.bytes();
    std::ranges::sort(run.search.pairs);
    return run;
}

class PairsCommand final : public Command {
public:
    PairsCommand() : Command("pairs", "List the objects in a CSV file that overlap") {}
    [[nodiscard]] bool readsMaps() const override { return false; }

    std::vector<Argument> arguments() override {
        return {{"OBJECTS", "FILE",
                 "CSV with x, y and radius or width and height; z and depth in 3D", &file_,
                 Need::Required, Role::Input},
                {"--index", "NAME",
                 "brute, grid, hash, sweep, quadtree, octree, bvh or dynamic; all without it",
                 &index_}};
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        using enum IndexKind;
        std::vector kinds{Dynamic, Bvh, Orthtree, Sweep, Hash, Grid, Brute};
        if (!index_.empty()) {
            const auto chosen = choiceFrom(
                "--index", index_,
                {"brute", "grid", "hash", "sweep", "quadtree", "octree", "bvh", "dynamic"});
            if (!chosen) return chosen.error();
            kinds = {
                std::array{Brute, Grid, Hash, Sweep, Orthtree, Orthtree, Bvh, Dynamic}.at(*chosen)};
        }
        const auto text = readTextFile(toFilePath(QString::fromStdString(file_)));
        if (!text) return text.error();
        const auto list = spatial::parseBodies(*text, file_);
        if (!list) return list.error();
        return std::visit(
            [&](const auto& bodies) { return compare(bodies, kinds, toolkit.wantsJson); }, *list);
    }

private:
    template <int N>
    [[nodiscard]] Result<Report> compare(const std::vector<spatial::Body<N>>& bodies,
                                         std::vector<IndexKind> kinds, bool asJson) const {
        if (kinds.size() > 1 && bodies.size() > spatial::mostBodiesForBruteForce) {
            kinds.pop_back();
            printWarnings(file_,
                          {"brute force is left out above 30,000 objects; --index brute runs it"});
        }
        ProgressLine progress("Finding pairs");
        PairRun best;
        QString table = "index      microseconds         tests       bytes\n";
        QJsonArray all;
        for (const IndexKind kind : kinds) {
            progress.update(all.size(), kinds.size());
            PairRun run = runIndex(bodies, kind);
            if (run.search.isCutShort) return Error{"there are over 20 million pairs", file_};
            if (!all.isEmpty() && run.search.pairs != best.search.pairs)
                return Error{run.index.toStdString() + " and " + best.index.toStdString() +
                                 " disagree, which is a bug",
                             file_};
            table += run.row();
            all << run.json();
            if (all.size() == 1 || run.microseconds < best.microseconds) best = std::move(run);
        }
        Report report{QString("%1 pairs among %2 objects\n%3")
                          .arg(best.search.pairs.size())
                          .arg(bodies.size())
                          .arg(table)
                          .toStdString(),
                      best.json()};
        if (kinds.size() > 1) report.text += "The fastest is " + best.index.toStdString() + "\n";
        report.json["objects"] = static_cast<qint64>(bodies.size());
        report.json["indexes"] = all;
        QJsonArray pairs;
        for (const spatial::BodyPair pair : best.search.pairs) {
            const auto first = static_cast<qint64>(pair.first);
            const auto second = static_cast<qint64>(pair.second);
            if (asJson) pairs << QJsonArray{first, second};
            if (!asJson) report.text += std::to_string(first) + ',' + std::to_string(second) + '\n';
        }
        report.json["pairs"] = pairs;
        return report;
    }

    std::string file_;
    std::string index_;
};

} // namespace

std::unique_ptr<Command> pairsCommand() {
    return std::make_unique<PairsCommand>();
}

} // namespace waysmith::cli
