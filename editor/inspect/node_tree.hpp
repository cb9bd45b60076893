// A read-only tree whose rows come from a source as they are shown, so it may be of any size.
#pragma once

#include <QTreeView>

#include <memory>
#include <optional>

namespace waysmith::editor {

/// A row under a node, or at the top. It may be a node itself, or something that a node holds.
struct TreePlace {
    std::optional<std::size_t> parent{};
    int row = 0;

    friend bool operator==(const TreePlace&, const TreePlace&) = default;
};

class TreeSource {
public:
    virtual ~TreeSource() = default;

    [[nodiscard]] virtual int rowCount(std::optional<std::size_t> parent) const = 0;
    [[nodiscard]] virtual std::optional<std::size_t> nodeAt(TreePlace place) const = 0;
    [[nodiscard]] virtual TreePlace placeOf(std::size_t node) const = 0;
    /// One for each column.
    [[nodiscard]] virtual QStringList texts(TreePlace place) const = 0;
};

class NodeTree final : public QTreeView {
    Q_OBJECT

public:
    NodeTree(const QString& name, const QStringList& headings);

    /// Null for none.
    void setSource(std::shared_ptr<const TreeSource> source);
    /// Selects a row and brings it into view, or selects none, without a signal.
    void mark(std::optional<TreePlace> place);

signals:
    /// By the user, with the mouse or the keys.
    void placeChosen(waysmith::editor::TreePlace place);
    /// By a double click or Enter.
    void placeActivated(waysmith::editor::TreePlace place);

private:
    class Model;

    Model* model_;
    bool isMarking_ = false;
};

} // namespace waysmith::editor
