// Runs a file of queries with the live path's search, into a table that can be sorted.
#pragma once

#include "document/background_job.hpp"
#include "document/workspace.hpp"
#include "inspect/row_table.hpp"

class QLabel;

namespace waysmith::editor {

class ScenarioTable final : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioTable(Workspace& workspace);

    /// Rows appear as they are done. They keep the level and the search as they are now.
    void run(const QString& name, Scenario rows);
    void stop();

signals:
    /// The live path is now a row's query, with the search that ran it.
    void rowOpened();
    void runningChanged(bool running);

private:
    struct Answer {
        ScenarioRow row{};
        std::optional<double> cost{};
        std::size_t expanded = 0;
        double microseconds = 0;
        bool matches = false;
        bool hasBlockedEnd = false;
    };
    struct Batch {
        std::vector<Answer> answers;
        std::string refusal;
    };
    struct Run;
    enum Column : std::uint8_t { Line, Cost, Excess, Expanded, Time };

    static double valueOf(const Answer& answer, int column);
    static Batch nextBatch(Run& run, const KeepGoing& keepGoing);
    void continueRun();
    void showAnswers();
    [[nodiscard]] QString summary() const;
    void openRow(const ScenarioRow& row);

    Workspace& workspace_;
    QString name_;
    AlgorithmChoice algorithm_;
    std::string profile_;
    Query options_;
    bool isOutdated_ = false;
    std::shared_ptr<Run> run_;
    std::size_t rowCount_ = 0;
    std::vector<Answer> answers_;
    QLabel* summary_;
    RowTable* table_;
    BackgroundJob job_;
};

} // namespace waysmith::editor
