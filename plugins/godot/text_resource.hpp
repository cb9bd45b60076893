// Godot's text format for scenes and resources: sections of keys and values.
#pragma once

#include <QPolygonF>
#include <QString>

#include <map>
#include <vector>

namespace waysmith::godot {

struct TextResource;

/// As it is written. It is only looked into when it is needed, and refused if it is not what is
/// asked for. One that is absent gives the usual value.
struct Value {
    std::string_view written{};
    const TextResource* file = nullptr;
    int line = 0;

    [[nodiscard]] bool isAbsent() const { return written.empty() || written == "null"; }
    /// Without its quotes and escapes.
    [[nodiscard]] QString text() const;
    [[nodiscard]] bool flag(bool usual = false) const;
    [[nodiscard]] double number(double usual = 0) const;
    /// Those in its brackets, as of `Vector2(1, 2)`.
    [[nodiscard]] std::vector<double> numbers() const;
    [[nodiscard]] QPointF point(QPointF usual = {}) const;
    [[nodiscard]] QPolygonF points() const;
    /// Of a `PackedByteArray`, in base 64 or as numbers.
    [[nodiscard]] QByteArray bytes() const;
    /// What is in its brackets.
    [[nodiscard]] Value argument() const;
    /// Of a dictionary.
    [[nodiscard]] Value member(std::string_view key) const;

    [[noreturn]] void refuse(const QString& cause) const;
};

struct Values : std::map<std::string_view, Value, std::less<>> {
    [[nodiscard]] Value of(std::string_view key) const {
        const auto found = find(key);
        return found != end() ? found->second : Value();
    }
};

struct Section {
    std::string_view kind{};
    Values heading{};
    Values values{};
};

/// Its values point into it, so it stays where it is.
struct TextResource {
    /// Refuses what is not such a file.
    TextResource(QString ownPath, std::string ownText);
    TextResource(const TextResource&) = delete;
    TextResource& operator=(const TextResource&) = delete;

    const QString path;
    const std::string text;
    std::vector<Section> sections;
    /// By kind and id.
    std::map<std::pair<std::string_view, QString>, std::size_t> resources;
};

} // namespace waysmith::godot
