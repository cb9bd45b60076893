// Posthoc's search trace, from version 1.0.4 to 1.4.0. JSON is read as the YAML that it is.
#include "host/trace/trace_builder.hpp"

#include <waysmith/base/text.hpp>

#include <QRegularExpression>

#include <yaml.h>

namespace waysmith {
namespace {

/// YAML as a stream of events, so that no tree is built. After a fault it gives no more.
class YamlStream {
    Q_DECLARE_TR_FUNCTIONS(YamlStream)

public:
    explicit YamlStream(std::string_view text) : text_(text) {
        yaml_parser_initialize(&parser_);
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()),
                                     text.size());
    }
    YamlStream(const YamlStream&) = delete;
    YamlStream& operator=(const YamlStream&) = delete;
    ~YamlStream() {
        yaml_event_delete(&event_);
        yaml_parser_delete(&parser_);
    }

    /// False at the end of a list, a mapping or the text, and after a fault.
    bool next() {
        yaml_event_delete(&event_);
        if (fault_) return false;
        if (yaml_parser_parse(&parser_, &event_) == 0) noteSyntaxFault();
        if (isList() || isMapping()) ++depth_;
        const bool closes = is(YAML_SEQUENCE_END_EVENT) || is(YAML_MAPPING_END_EVENT);
        if (closes) --depth_;
        if (depth_ > mostDepth) fail(tr("it passes the limit of 64 levels of nesting"));
        return !fault_ && !closes && !is(YAML_STREAM_END_EVENT) && !is(YAML_NO_EVENT);
    }
    /// Goes to the end of the value that starts here.
    void skip() {
        if (!isList() && !isMapping()) return;
        while (next())
            skip();
    }
    /// Calls `take(key)` at the start of each value of this mapping. It must go to that value's
    /// end.
    template <class Take>
    void forEachKey(const Take& take) {
        while (next()) {
            const std::string key(scalar());
            skip();
            if (next()) take(key);
        }
    }

    [[nodiscard]] bool is(yaml_event_type_t type) const { return event_.type == type; }
    [[nodiscard]] bool isList() const { return is(YAML_SEQUENCE_START_EVENT); }
    [[nodiscard]] bool isMapping() const { return is(YAML_MAPPING_START_EVENT); }
    /// Empty for null, and for anything but a scalar.
    [[nodiscard]] std::string_view scalar() const {
        if (!is(YAML_SCALAR_EVENT)) return {};
        const std::string_view text(reinterpret_cast<const char*>(event_.data.scalar.value),
                                    event_.data.scalar.length);
        return text == "~" || equalsIgnoringCase(text, "null") ? std::string_view() : text;
    }
    [[nodiscard]] int line() const { return static_cast<int>(event_.start_mark.line) + 1; }

    void fail(Error fault) {
        if (!fault_) fault_ = std::move(fault);
    }
    void fail(const QString& cause) { fail({cause.toStdString(), {}, line()}); }
    [[nodiscard]] const std::optional<Error>& fault() const { return fault_; }

private:
    static constexpr int mostDepth = 64;

    void noteSyntaxFault() {
        const int at = parser_.error == YAML_READER_ERROR
                           ? lineAt(text_, std::min(parser_.problem_offset, text_.size()))
                           : static_cast<int>(parser_.problem_mark.line) + 1;
        const QString problem =
            parser_.problem != nullptr ? parser_.problem : tr("there is not enough memory");
        fail({tr("this is not valid YAML or JSON: %1").arg(problem).toStdString(), {}, at});
    }

    std::string_view text_;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
    int depth_ = 0;
    std::optional<Error> fault_;
};

class PosthocReader {
    Q_DECLARE_TR_FUNCTIONS(PosthocReader)

public:
    explicit PosthocReader(std::string_view text) : yaml_(text) {}

    Result<Trace> read() {
        bool hasEvents = false;
        while (yaml_.next()) {
            if (!yaml_.isMapping()) {
                yaml_.skip();
                continue;
            }
            yaml_.forEachKey([&](const std::string& key) {
                if ((key != "events" && key != "eventList") || !yaml_.isList()) {
                    yaml_.skip();
                } else if (std::exchange(hasEvents, true)) {
                    yaml_.fail(tr("this is a second list of events; a trace holds one search"));
                } else {
                    readEvents();
                }
            });
        }
        if (yaml_.fault()) return *yaml_.fault();
        if (!hasEvents)
            return Error{
                tr("it has no list named \"events\", so it is no Posthoc trace").toStdString()};
        return builder_.finish();
    }

private:
    void readEvents() {
        while (yaml_.next()) {
            if (!yaml_.isMapping())
                yaml_.fail(tr("an event must be written out, as in {type: expanding, x: 3, y: 4}"));
            TraceRow row{yaml_.line()};
            readFields(row);
            add(row);
        }
    }

    void readFields(TraceRow& row) {
        yaml_.forEachKey([&](const std::string& key) {
            const auto field = key == "event" ? std::nullopt : traceFieldNamed(key);
            if (key == "<<" || (field && !yaml_.is(YAML_SCALAR_EVENT))) {
                yaml_.fail(tr("%1 must be a plain value, not a list, a mapping or an alias")
                               .arg(QString::fromStdString(key)));
            } else if (field) {
                if (!row[*field].empty())
                    yaml_.fail(tr("this event has %1 twice").arg(QString::fromStdString(key)));
                row[*field] = QByteArrayView(yaml_.scalar()).trimmed().toByteArray().toStdString();
            } else if (key == "variables" && yaml_.isMapping()) { // Where 1.0.4 has x and y.
                readFields(row);
            } else if (key == "rejected" && yaml_.isList() && row[TraceField::Type] == "closing") {
                readRejected(row);
            } else {
                yaml_.skip();
            }
        });
    }

    /// Our own traces list these on each closing event.
    void readRejected(const TraceRow& closing) {
        while (yaml_.next()) {
            if (!yaml_.isMapping()) {
                yaml_.skip();
                continue;
            }
            TraceRow row{yaml_.line()};
            readFields(row);
            row[TraceField::Type] = "rejected";
            row[TraceField::Sweep] = closing[TraceField::Sweep];
            add(row);
        }
    }

    void add(const TraceRow& row) {
        if (yaml_.fault()) return;
        if (auto fault = builder_.add(row)) yaml_.fail(*std::move(fault));
    }

    YamlStream yaml_;
    TraceBuilder builder_{TraceBuilder::UnknownTypes::Skipped};
};

} // namespace

Result<Trace> parsePosthocTrace(std::string_view text) {
    if (text.empty()) return Error{PosthocReader::tr("the file is empty").toStdString(), {}, 1};
    if (text.find("\\u") == std::string_view::npos) return PosthocReader(text).read();
    // JSON spells an emoji as two escapes that YAML refuses. No field that is read needs one.
    static const QRegularExpression halfOfPair(R"(\\u[dD][89a-fA-F])");
    return PosthocReader(QString::fromUtf8(text).replace(halfOfPair, "\\u00").toStdString()).read();
}

} // namespace waysmith
