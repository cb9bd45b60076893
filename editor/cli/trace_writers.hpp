// Observers that write each event of a search as text.
#pragma once

#include <waysmith/grid/grid.hpp>
#include <waysmith/search/observer.hpp>
#include <waysmith/search/path.hpp>

#include <QIODevice>

#include <memory>

namespace waysmith::cli {

class TraceWriter : public SearchObserver {
public:
    explicit TraceWriter(QIODevice& file) : file_(file) {}

    virtual void finish(const Path& /*path*/) {}
    [[nodiscard]] std::size_t eventCount() const { return events_; }
    [[nodiscard]] bool hasFailed() const { return hasFailed_; }

protected:
    void write(std::string_view text);
    /// One event's line.
    void writeEvent(std::string_view line);

private:
    QIODevice& file_;
    std::size_t events_ = 0;
    bool hasFailed_ = false;
};

std::unique_ptr<TraceWriter> csvTraceWriter(QIODevice& file, const Grid& grid);
/// Version 1.4.0 of Posthoc's search trace.
std::unique_ptr<TraceWriter> posthocTraceWriter(QIODevice& file, const Grid& grid,
                                                const Query& query);

} // namespace waysmith::cli
