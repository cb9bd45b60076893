// The bake that an export would write, made again in memory after each edit, and its speed.
#pragma once

#include "document/background_job.hpp"
#include "document/workspace.hpp"
#include "host/formats.hpp"

#include <waysmith/tools/inspection/sections.hpp>

namespace waysmith::editor {

class TrialBake final : public QObject {
    Q_OBJECT

public:
    struct Report {
        std::optional<Error> fault{};
        std::vector<BakeSection> sections{};
        std::size_t bytes = 0;
        QByteArray checksum{}; ///< The bytes that the file ends with.
        double seconds = 0;
        std::optional<CostMap> map{}; ///< Of the live path's profile, which the rest is about.
        std::size_t queries = 0;
        double bakedMicroseconds = 0; ///< A query.
        double plainMicroseconds = 0; ///< With A*.
    };

    /// Both must outlive it.
    TrialBake(const Workspace& workspace, const Formats& formats);

    /// It works, and holds a report, only while it is active.
    void setActive(bool isActive);
    void restart();
    void stop();

    [[nodiscard]] bool isRunning() const { return pause_.isActive() || job_.isRunning(); }
    [[nodiscard]] double share() const { return *share_; }
    /// Null unless it is of the level as it is now.
    [[nodiscard]] const Report* report() const { return report_ ? &*report_ : nullptr; }

signals:
    void changed();

private:
    void begin();

    const Workspace& workspace_;
    const Formats& formats_;
    std::optional<Report> report_;
    std::string profile_;
    std::shared_ptr<std::atomic<double>> share_ = std::make_shared<std::atomic<double>>();
    bool isActive_ = false;
    QTimer pause_;
    BackgroundJob job_;
};

} // namespace waysmith::editor
