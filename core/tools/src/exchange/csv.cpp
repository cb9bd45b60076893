#include <waysmith/base/text.hpp>
#include <waysmith/tools/exchange/csv.hpp>

#include <csv.h>

#include <algorithm>
#include <array>

namespace waysmith {

struct CsvRows::Parser : csv_parser {
    Parser(std::string_view text, char separator, std::size_t most)
        : csv_parser(), rest(text), mostValues(most) {
        csv_init(this, 0);
        csv_set_delim(this, static_cast<unsigned char>(separator));
        csv_set_blk_size(this, piece);
    }
    Parser(const Parser&) = delete;
    ~Parser() { csv_free(this); }

    static void takeValue(void* bytes, std::size_t size, void* own) {
        static_cast<Parser*>(own)->values.emplace_back(
            std::string_view(static_cast<char*>(bytes), size));
    }
    static void endRow(int /*ending*/, void* own) { static_cast<Parser*>(own)->hasRow = true; }

    /// At most a line, so that no more than one row ends in it.
    void feed() {
        const std::string_view ahead = rest.substr(0, piece);
        const auto end =
            std::ranges::find_if(ahead, [](char byte) { return byte == '\n' || byte == '\r'; });
        const std::string_view part(ahead.begin(), end == ahead.end() ? end : end + 1);
        if (line == 0 && !std::all_of(part.begin(), end, [this](char byte) {
                return byte != static_cast<char>(delim_char) && (byte == ' ' || byte == '\t');
            }))
            line = nextLine;
        csv_parse(this, part.data(), part.size(), takeValue, endRow, this);
        rest.remove_prefix(part.size());
        if (part.ends_with('\n') || (part.ends_with('\r') && !rest.starts_with('\n'))) ++nextLine;
    }

    static constexpr std::size_t piece = 1U << 16U;
    std::string_view rest;
    std::size_t mostValues;
    std::vector<std::string> values;
    int line = 0;
    int nextLine = 1;
    bool hasRow = false;
    bool isUnfinished = false;
};

CsvRows::CsvRows(std::string_view text, char separator, std::size_t mostValues)
    : parser_(std::make_unique<Parser>(text, separator, mostValues)) {}
CsvRows::CsvRows(CsvRows&& other) noexcept = default;
CsvRows::~CsvRows() = default;

bool CsvRows::next() {
    Parser& own = *parser_;
    own.values.clear();
    own.line = 0;
    own.hasRow = false;
    while (!own.hasRow && !own.rest.empty() && own.values.size() <= own.mostValues)
        own.feed();
    if (own.hasRow || !own.rest.empty()) return true;
    csv_set_opts(&own, CSV_STRICT | CSV_STRICT_FINI);
    own.isUnfinished = csv_fini(&own, Parser::takeValue, Parser::endRow, &own) != 0;
    csv_set_opts(&own, 0);
    csv_fini(&own, Parser::takeValue, Parser::endRow, &own);
    return own.hasRow;
}

const std::vector<std::string>& CsvRows::values() const {
    return parser_->values;
}

int CsvRows::line() const {
    return parser_->line;
}

bool CsvRows::isUnfinished() const {
    return parser_->isUnfinished;
}

bool labelsTotals(std::string_view value) {
    value = value.substr(0, value.find_first_of("(["));
    value = value.substr(0, value.find_last_not_of(": ") + 1);
    constexpr std::array labels{"total",  "totals", "grand total", "subtotal", "sum",   "average",
                                "mean",   "summe",  "gesamt",      "ergebnis", "somme", "suma",
                                "totale", "totaal", "Итого",       "итого",    "合計",  "合计"};
    return std::ranges::any_of(labels,
                               [&](const char* own) { return equalsIgnoringCase(value, own); });
}

std::string csvValue(std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    const bool isFormula = start != std::string_view::npos &&
                           std::string_view("=+-@").find(text[start]) != std::string_view::npos;
    std::string value = (isFormula ? "'" : "") + std::string(text);
    if (value.find_first_of("\",;|\t\r\n") == std::string::npos) return value;
    std::string quoted(2 * value.size() + 2, '"');
    quoted.resize(csv_write(quoted.data(), quoted.size(), value.data(), value.size()));
    return quoted;
}

} // namespace waysmith
