#include "cli/trace_writers.hpp"

#include <waysmith/base/text.hpp>
#include <waysmith/grid/names.hpp>

#include <array>
#include <charconv>

namespace waysmith::cli {
namespace {

using Kind = SearchEvent::Kind;

/// Never with an exponent, which not every YAML reader takes for a number.
std::string decimal(double value) {
    std::array<char, 64> digits{};
    char* end = std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, 6).ptr;
    std::string text(digits.data(), end);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

class CsvWriter final : public TraceWriter {
public:
    CsvWriter(QIODevice& file, const Grid& grid) : TraceWriter(file), grid_(grid) {
        write("step,event,x,y,fromX,fromY,g,h,f,sweep");
        write(grid.hasFloors() ? ",floor,fromFloor\n" : "\n");
    }

    void onEvent(const SearchEvent& event) override {
        constexpr std::array kinds{"expanded", "opened", "improved", "rejected", "reopened"};
        if (event.kind == Kind::Expanded) ++step_;
        std::string line =
            std::to_string(step_) + ',' + kinds.at(static_cast<std::size_t>(event.kind)) + ',';
        for (const Cell cell : {event.cell, event.from})
            line += nameOf(grid_.onFloor(cell, 0)) + ',';
        for (const double cost : {event.g, event.h, event.g + event.h})
            line += decimal(cost) + ',';
        line += event.sweep == Sweep::Forward ? "forward" : "backward";
        if (grid_.hasFloors())
            line += ',' + std::to_string(grid_.floorOf(event.cell)) + ',' +
                    std::to_string(grid_.floorOf(event.from));
        writeEvent(line + '\n');
    }

private:
    Grid grid_;
    std::size_t step_ = 0;
};

class PosthocWriter final : public TraceWriter {
public:
    PosthocWriter(QIODevice& file, const Grid& grid, const Query& query)
        : TraceWriter(file), grid_(grid) {
        write("version: 1.4.0\n"
              "views:\n"
              "  main:\n"
              "    - $: rect\n"
              "      x: ${{ $.cx - 0.5 }}\n"
              "      y: ${{ $.cy - 0.5 }}\n"
              "      width: 1\n"
              "      height: 1\n"
              "      fill: ${{ color[$.type] }}\n"
              "pivot:\n"
              "  x: ${{ $.cx }}\n"
              "  y: ${{ $.cy }}\n"
              "  scale: 0.3\n"
              "events:\n");
        writeEvent(opening("source", query.start) + "}\n");
        writeEvent(opening("destination", query.goal) + "}\n");
    }

    void onEvent(const SearchEvent& event) override {
        switch (event.kind) {
        case Kind::Expanded:
            closeCurrent();
            current_ = event;
            writeCosts("expanding", event);
            break;
        case Kind::Opened: writeCosts("generating", event); break;
        case Kind::Rejected:
            // As events of their own, Posthoc would take them for changes of parent.
            rejected_.push_back("{id: " + idOf(event.cell) + ", g: " + decimal(event.g) + "}");
            break;
        default: writeCosts("updating", event);
        }
    }

    void finish(const Path& path) override {
        closeCurrent();
        if (path.cells.empty()) return;
        const Cell end = path.cells.back();
        if (current_ && current_->cell == end && current_->sweep == Sweep::Forward) {
            writeCosts("end", *current_);
            return;
        }
        // The search met in the middle, or stopped short: lay out the parents that lead here.
        for (std::size_t index = 1; index < path.cells.size(); ++index)
            writeEvent(opening("updating", path.cells[index]) +
                       ", pId: " + idOf(path.cells[index - 1]) + "}\n");
        writeCosts("end", {.cell = end,
                           .from = path.cells[std::max<std::size_t>(path.cells.size(), 2) - 2],
                           .g = path.cost});
    }

private:
    [[nodiscard]] std::string idOf(Cell cell) const {
        return std::to_string(cell.y * grid_.width + cell.x + 1);
    }

    [[nodiscard]] std::string opening(const std::string& type, Cell cell) const {
        const Cell place = grid_.onFloor(cell, 0);
        return "  - {type: " + type + ", id: " + idOf(cell) + ", x: " + std::to_string(place.x) +
               ", \"y\": " + std::to_string(place.y) +
               (grid_.hasFloors() ? ", floor: " + std::to_string(grid_.floorOf(cell)) : "") +
               ", cx: " + decimal(grid_.centre(cell).x) + ", cy: " + decimal(grid_.centre(cell).y);
    }

    void writeCosts(const std::string& type, const SearchEvent& event,
                    const std::string& more = {}) {
        writeEvent(opening(type, event.cell) +
                   ", pId: " + (event.from == event.cell ? "null" : idOf(event.from)) +
                   ", g: " + decimal(event.g) + ", h: " + decimal(event.h) +
                   ", f: " + decimal(event.g + event.h) +
                   (event.sweep == Sweep::Backward ? ", sweep: backward" : "") + more + "}\n");
    }

    void closeCurrent() {
        if (current_)
            writeCosts("closing", *current_, ", rejected: [" + joined(rejected_, ", ") + "]");
        rejected_.clear();
    }

    Grid grid_;
    std::optional<SearchEvent> current_;
    std::vector<std::string> rejected_;
};

} // namespace

void TraceWriter::write(std::string_view text) {
    hasFailed_ = hasFailed_ || file_.write(text.data(), std::ssize(text)) != std::ssize(text);
}

void TraceWriter::writeEvent(std::string_view line) {
    ++events_;
    write(line);
}

std::unique_ptr<TraceWriter> csvTraceWriter(QIODevice& file, const Grid& grid) {
    return std::make_unique<CsvWriter>(file, grid);
}

std::unique_ptr<TraceWriter> posthocTraceWriter(QIODevice& file, const Grid& grid,
                                                const Query& query) {
    return std::make_unique<PosthocWriter>(file, grid, query);
}

} // namespace waysmith::cli
