#include "text_resource.hpp"

#include "tile_maps/refusal.hpp"

#include <QCoreApplication>
#include <QJsonArray>

namespace waysmith::godot {
namespace {

constexpr std::size_t mostValues = 2'000'000;
constexpr std::string_view spaces = " \t\r\n";

class Scanner {
    Q_DECLARE_TR_FUNCTIONS(Scanner)

public:
    Scanner(std::string_view text, const TextResource* file, int line)
        : rest_(text), file_(file), line_(line) {}

    /// Passes spaces and comments.
    bool isAtEnd() {
        for (take(rest_.find_first_not_of(spaces)); rest_.starts_with(';');
             take(rest_.find_first_not_of(spaces)))
            take(rest_.find_first_of("\r\n"));
        return rest_.empty();
    }

    bool passes(char wanted) {
        if (isAtEnd() || rest_.front() != wanted) return false;
        take(1);
        return true;
    }

    std::string_view word() {
        isAtEnd();
        return take(rest_.starts_with('"') ? endOfString(0) : rest_.find_first_of(" \t\r\n=]"));
    }

    void addValueTo(Values& values) {
        const std::string_view key = word();
        if (key.empty() || !passes('='))
            here().refuse(
                tr("a key and = were expected at \"%1\"")
                    .arg(
                        QString::fromUtf8((key.empty() ? rest_ : key).substr(0, 24)).simplified()));
        if (++count_ > mostValues) here().refuse(tr("it passes the limit of 2 million values"));
        values[key] = value();
    }

    /// It ends at a space, a comma or a closing bracket that is in none of its own.
    Value value() {
        isAtEnd();
        Value made = here();
        std::size_t at = 0;
        std::size_t depth = 0;
        while (at < rest_.size() &&
               (depth > 0 ||
                std::string_view(" \t\r\n,)]};").find(rest_[at]) == std::string_view::npos)) {
            const char letter = rest_[at];
            if (letter == '(' || letter == '[' || letter == '{') ++depth;
            if (letter == ')' || letter == ']' || letter == '}') --depth;
            at = letter == '"' ? endOfString(at) : at + 1;
        }
        if (depth > 0 || at == 0)
            made.refuse(tr("a value is missing, or its bracket is never closed"));
        made.written = take(at);
        return made;
    }

    [[nodiscard]] Value here() const { return {{}, file_, line_}; }

private:
    [[nodiscard]] std::size_t endOfString(std::size_t start) const {
        for (std::size_t at = start + 1; at < rest_.size(); at += rest_[at] == '\\' ? 2 : 1) {
            if (rest_[at] == '"') return at + 1;
        }
        here().refuse(tr("a quote is never closed"));
    }

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        return taken;
    }

    std::string_view rest_;
    const TextResource* file_;
    int line_;
    std::size_t count_ = 0;
};

} // namespace

void Value::refuse(const QString& cause) const {
    throw tile_maps::Refusal{
        {cause.toStdString(), file != nullptr ? file->path.toStdString() : "", line}};
}

QString Value::text() const {
    const std::size_t quote = written.find('"');
    if (quote > 1) return isAbsent() ? QString() : QString::fromUtf8(written);
    // Its escapes are those of JSON, but it may span lines.
    const QByteArray quoted = QByteArray::fromStdString(std::string(written.substr(quote)))
                                  .replace('\n', "\\n")
                                  .replace('\t', "\\t")
                                  .replace("\\'", "'");
    return QJsonDocument::fromJson('[' + quoted + ']')
        .array()
        .at(0)
        .toString(QString::fromUtf8(quoted));
}

bool Value::flag(bool usual) const {
    if (isAbsent()) return usual;
    if (written != "true" && written != "false")
        refuse(Scanner::tr("\"%1\" is neither true nor false").arg(text().left(24).simplified()));
    return written == "true";
}

double Value::number(double usual) const {
    if (isAbsent()) return usual;
    bool isNumber = false;
    const double value =
        QByteArray::fromRawData(written.data(), std::ssize(written)).trimmed().toDouble(&isNumber);
    if (!isNumber || std::isnan(value) || std::abs(value) > 1e10)
        refuse(Scanner::tr("\"%1\" is not a number up to 10¹⁰").arg(text().left(24).simplified()));
    return value;
}

Value Value::argument() const {
    const std::size_t open = written.find('(');
    if (isAbsent()) return *this;
    if (open == std::string_view::npos || !written.ends_with(')'))
        refuse(
            Scanner::tr("\"%1\" should have values in brackets").arg(text().left(24).simplified()));
    std::string_view inner = written.substr(open + 1, written.size() - open - 2);
    inner.remove_prefix(std::min(inner.find_first_not_of(spaces), inner.size()));
    return {inner.substr(0, inner.find_last_not_of(spaces) + 1), file, line};
}

std::vector<double> Value::numbers() const {
    std::vector<double> all;
    const std::string_view inner = argument().isAbsent() ? std::string_view() : argument().written;
    for (std::size_t at = 0; at < inner.size();) {
        const std::size_t end = std::min(inner.find(',', at), inner.size());
        all.push_back(Value{inner.substr(at, end - at), file, line}.number());
        at = end + 1;
    }
    return all;
}

QPolygonF Value::points() const {
    const std::vector<double> all = numbers();
    if (all.size() % 2 != 0) refuse(Scanner::tr("a list of points has an odd count of numbers"));
    QPolygonF points;
    for (std::size_t index = 0; index < all.size(); index += 2)
        points << QPointF(all[index], all[index + 1]);
    return points;
}

QPointF Value::point(QPointF usual) const {
    return points().value(0, usual);
}

QByteArray Value::bytes() const {
    if (const std::string_view inner = argument().written;
        inner.size() > 1 && inner.starts_with('"')) {
        auto decoded = QByteArray::fromBase64Encoding(
            QByteArray::fromRawData(&inner[1], std::ssize(inner) - 2),
            QByteArray::AbortOnBase64DecodingErrors);
        if (!decoded) refuse(Scanner::tr("a list of bytes is not valid base 64"));
        return *decoded;
    }
    QByteArray all;
    for (const double byte : numbers())
        all += static_cast<char>(static_cast<qint64>(byte));
    return all;
}

Value Value::member(std::string_view key) const {
    const std::size_t at = written.find('"' + std::string(key) + "\":");
    return at == std::string_view::npos
               ? Value()
               : Scanner(written.substr(at + key.size() + 3), file, line).value();
}

TextResource::TextResource(QString ownPath, std::string ownText)
    : path(std::move(ownPath)), text(std::move(ownText)) {
    Scanner scanner(text, this, 1);
    if (!scanner.passes('['))
        scanner.here().refuse(
            Scanner::tr("this is not a Godot scene or resource in the text format"));
    do {
        if (sections.size() == mostValues / 4)
            scanner.here().refuse(Scanner::tr("it passes the limit of 500,000 sections"));
        Section& section = sections.emplace_back(Section{scanner.word()});
        while (!scanner.passes(']'))
            scanner.addValueTo(section.heading);
        if (sections.size() == 1 && section.heading.of("format").number(3) < 3)
            scanner.here().refuse(
                Scanner::tr("Godot 3 saved it; open and save it in Godot 4 first"));
        resources.try_emplace({section.kind, section.heading.of("id").text()}, sections.size() - 1);
        while (!scanner.isAtEnd() && !scanner.passes('['))
            scanner.addValueTo(section.values);
    } while (!scanner.isAtEnd());
}

} // namespace waysmith::godot
