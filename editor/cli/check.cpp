#include "cli/console.hpp"
#include "cli/search_options.hpp"
#include "host/atomic_write.hpp"

#include <waysmith/tools/checks/checks.hpp>

#include <QJsonArray>
#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace waysmith::cli {
namespace {

struct CheckedLevel {
    QString file{};
    std::vector<CheckResult> results{};
    std::optional<Error> fault{}; ///< If it could not be read.
};

/// XML has no way to write most control characters.
QString forXml(QString text) {
    return text.replace(QRegularExpression(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])"),
                        QChar(QChar::ReplacementCharacter));
}

void writeSuite(QXmlStreamWriter& xml, const CheckedLevel& level) {
    const auto writeCase = [&](const QString& name, const QString& kind, const QStringList& lines) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", forXml(level.file));
        xml.writeAttribute("name", forXml(name));
        if (!lines.isEmpty()) {
            xml.writeStartElement(kind);
            xml.writeAttribute("message", forXml(lines.front()));
            xml.writeCharacters(forXml(lines.join('\n')));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    };
    const auto failures = std::ranges::count_if(
        level.results, [](const CheckResult& result) { return !result.problems.empty(); });
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", forXml(level.file));
    xml.writeAttribute("tests", QString::number(level.fault ? 1 : level.results.size()));
    xml.writeAttribute("failures", QString::number(failures));
    xml.writeAttribute("errors", level.fault ? "1" : "0");
    if (level.fault)
        writeCase("The level opens", "error", {QString::fromStdString(level.fault->text())});
    for (const CheckResult& result : level.results) {
        QStringList lines;
        for (const Problem& problem : result.problems)
            lines << QString::fromStdString(problem.message);
        writeCase(QString::fromStdString(result.name), "failure", lines);
    }
    xml.writeEndElement();
}

std::optional<Error> writeJunit(const QString& path, std::span<const CheckedLevel> levels) {
    return writeAtomically(path, [&](QIODevice& file) {
        QXmlStreamWriter xml(&file);
        xml.setAutoFormatting(true);
        xml.writeStartDocument();
        xml.writeStartElement("testsuites");
        for (const CheckedLevel& level : levels)
            writeSuite(xml, level);
        xml.writeEndDocument();
        return !xml.hasError();
    });
}

Report reportOnChecks(std::span<const CheckedLevel> levels) {
    Report report;
    QJsonArray failures;
    qint64 checks = 0;
    qint64 failed = 0;
    for (const CheckedLevel& level : levels) {
        for (const auto& [name, problems] : level.results) {
            ++checks;
            failed += static_cast<int>(!problems.empty());
            for (const auto& [message, at, seenBy] : problems) {
                QJsonObject failure{{"file", level.file},
                                    {"check", QString::fromStdString(name)},
                                    {"message", QString::fromStdString(message)}};
                if (at) failure["at"] = QJsonArray{at->x, at->y};
                failures.append(failure);
                report.text += level.file.toStdString() + ": " + message + '\n';
            }
        }
    }
    report.text +=
        std::to_string(checks - failed) + " of " + std::to_string(checks) + " checks passed\n";
    report.json = {{"checks", checks}, {"failures", failures}};
    if (failed > 0) report.status = ExitStatus::AnswerIsNo;
    return report;
}

class CheckCommand final : public Command {
public:
    CheckCommand() : Command("check", "Run the levels' own checks and the built-in ones") {}
    std::vector<Argument> arguments() override {
        return {
            {"LEVEL", "FILE", "Levels in any known format", &files_, Need::Required, Role::Input},
            {"--junit", "OUT.xml", "Also write the results as JUnit XML", &junit_, Need::Optional,
             Role::Output}};
    }

    [[nodiscard]] Result<Report> run(const Toolkit& toolkit) const override {
        const QString junit = QString::fromStdString(junit_);
        if (!junit.isEmpty() && !hasExtension(junit, "xml"))
            return Error{"--junit needs a name that ends in .xml", junit_};
        std::vector<CheckedLevel> levels;
        std::optional<Error> unread;
        for (const std::string& file : files_) {
            CheckedLevel& checked = levels.emplace_back(CheckedLevel{QString::fromStdString(file)});
            if (const auto level = readLevel(toolkit.formats, file)) {
                checked.results = runChecks(*level, withProgress("Checking"));
            } else {
                if (unread) printError(*unread);
                unread = checked.fault = level.error();
            }
        }
        if (auto fault = junit.isEmpty() ? std::nullopt : writeJunit(junit, levels)) return *fault;
        if (unread) return *unread;
        return reportOnChecks(levels);
    }

private:
    std::vector<std::string> files_;
    std::string junit_;
};

} // namespace

std::unique_ptr<Command> checkCommand() {
    return std::make_unique<CheckCommand>();
}

} // namespace waysmith::cli
