#include "level_file/json_tree.hpp"

#include <waysmith/base/text.hpp>

#include <nlohmann/json.hpp>

#include <iterator>

namespace waysmith {
namespace {

constexpr int maxJsonDepth = 64;
constexpr std::size_t maxJsonValues = 2'000'000;
constexpr std::size_t maxJsonTokenBytes = std::size_t{1} << 20U;

/// The offset of the quote that ends the string opened at `open`, or the text's size.
std::size_t closingQuote(std::string_view text, std::size_t open) {
    for (std::size_t at = text.find('"', open + 1); at != std::string_view::npos;
         at = text.find('"', at + 1)) {
        const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
        if (backslashes % 2 == 0) return at;
    }
    return text.size();
}

/// Lets the tree builder see how far the parser has read.
struct TrackedIterator {
    // NOLINTBEGIN(readability-identifier-naming): the standard library asks for these names.
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char** position;

    const char& operator*() const { return **position; }
    TrackedIterator& operator++() {
        ++*position;
        return *this;
    }
    bool operator==(const TrackedIterator& other) const { return *position == *other.position; }
};

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit TreeBuilder(std::string_view text) : text_(text), position_(text.data()) {}

    Result<JsonNode> build() {
        const char* end = text_.data() + text_.size();
        if (!nlohmann::json::sax_parse(TrackedIterator{&position_}, TrackedIterator{&end}, this)) {
            return error_;
        }
        // The parser takes a zero byte for the end of the text.
        if (position_ != end) return Error{"there is more after the end of the JSON", {}, line()};
        return std::move(root_);
    }

    bool null() override { return scalar(Type::Null, "null"); }
    bool boolean(bool value) override { return scalar(Type::Boolean, value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override {
        return scalar(Type::Number, std::to_string(value), static_cast<double>(value));
    }
    bool number_unsigned(number_unsigned_t value) override {
        return scalar(Type::Number, std::to_string(value), static_cast<double>(value));
    }
    bool number_float(number_float_t value, const string_t& spelling) override {
        // The parser hands over the spelling with the locale's decimal mark.
        std::string text = spelling;
        std::ranges::replace(text, ',', '.');
        return scalar(Type::Number, std::move(text), value);
    }
    bool string(string_t& value) override { return scalar(Type::String, value); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool key(string_t& name) override {
        key_ = name;
        return true;
    }
    bool start_object(std::size_t /*size*/) override { return enter(Type::Object); }
    bool start_array(std::size_t /*size*/) override { return enter(Type::Array); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool parse_error(std::size_t bytesRead, const std::string& /*token*/,
                     const nlohmann::json::exception& fault) override {
        const bool ended = bytesRead > text_.size();
        error_ = {ended ? "the file ends in the middle of its JSON; it may have been cut short"
                        : "this is not valid JSON: " + gistOf(fault.what()),
                  {},
                  line()};
        return false;
    }

private:
    using Type = JsonNode::Type;

    /// Drops the library's error code, its own idea of the place, and its echo of the input.
    static std::string gistOf(std::string_view message) {
        const std::size_t dash = message.find(" - ");
        message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
        constexpr std::size_t longest = 120;
        message = message.substr(0, std::min(message.find("; last read"), longest));
        if (message.find("UTF-8") != std::string_view::npos) return "save the file as UTF-8";
        return std::string(message);
    }

    /// The parser reads one byte past a number, but a line break belongs to the line that it ends.
    [[nodiscard]] std::size_t offset() const {
        return static_cast<std::size_t>(std::max<std::ptrdiff_t>(position_ - text_.data() - 1, 0));
    }
    [[nodiscard]] int line() const { return lineAt(text_, offset()); }

    JsonNode& add(Type type) {
        JsonNode& node = open_.empty() ? root_ : open_.back()->children.emplace_back();
        node.type = type;
        node.offset = offset();
        node.key = std::exchange(key_, {});
        return node;
    }
    bool scalar(Type type, std::string text, double number = 0) {
        JsonNode& node = add(type);
        node.text = std::move(text);
        node.number = number;
        return true;
    }
    bool enter(Type type) {
        open_.push_back(&add(type));
        return true;
    }
    bool leave() {
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    const char* position_;
    JsonNode root_;
    std::vector<JsonNode*> open_;
    std::string key_;
    Error error_;
};

} // namespace

std::optional<Error> jsonLimitPassed(std::string_view text) {
    int depth = 0;
    std::size_t values = 0;
    std::size_t lastToken = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto refusal = [&](const char* cause) { return Error{cause, {}, lineAt(text, at)}; };
        switch (text[at]) {
        case '"': {
            const std::size_t close = closingQuote(text, at);
            if (close - at - 1 > maxJsonTokenBytes) return refusal("a string is over 1 MB long");
            lastToken = at = close;
            break;
        }
        case '[':
        case '{':
            if (++depth > maxJsonDepth) return refusal("values are nested more than 64 deep");
            [[fallthrough]];
        case ',':
            if (++values > maxJsonValues) return refusal("there are over 2 million values");
            lastToken = at;
            break;
        case ']':
        case '}': depth = std::max(depth - 1, 0); break;
        default:
            if (at - lastToken > maxJsonTokenBytes) return refusal("a value is over 1 MB long");
        }
    }
    return std::nullopt;
}

Result<JsonNode> parseJson(std::string_view text) {
    if (auto refusal = jsonLimitPassed(text)) return *refusal;
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        return Error{"the file is empty", {}, 1};
    }
    return TreeBuilder(text).build();
}

} // namespace waysmith
