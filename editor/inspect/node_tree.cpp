#include "inspect/node_tree.hpp"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace waysmith::editor {

/// An index carries its parent's number plus one.
class NodeTree::Model final : public QAbstractItemModel {
public:
    Model(QStringList headings, QObject* owner)
        : QAbstractItemModel(owner), headings_(std::move(headings)) {}

    void setSource(std::shared_ptr<const TreeSource> source) {
        beginResetModel();
        source_ = std::move(source);
        endResetModel();
    }

    static TreePlace placeOf(const QModelIndex& at) {
        return {at.internalId() != 0 ? std::optional<std::size_t>(at.internalId() - 1)
                                     : std::nullopt,
                at.row()};
    }
    [[nodiscard]] QModelIndex indexOf(TreePlace place, int column = 0) const {
        return createIndex(place.row, column, place.parent ? *place.parent + 1 : 0);
    }

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& above) const override {
        if (!hasIndex(row, column, above)) return {};
        return indexOf({above.isValid() ? source_->nodeAt(placeOf(above)) : std::nullopt, row},
                       column);
    }
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override {
        const auto node = placeOf(child).parent;
        return node ? indexOf(source_->placeOf(*node)) : QModelIndex();
    }
    [[nodiscard]] int rowCount(const QModelIndex& above) const override {
        if (!source_ || above.column() > 0) return 0;
        if (!above.isValid()) return source_->rowCount(std::nullopt);
        const auto node = source_->nodeAt(placeOf(above));
        return node ? source_->rowCount(node) : 0;
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*above*/) const override {
        return static_cast<int>(headings_.size());
    }
    [[nodiscard]] QVariant data(const QModelIndex& at, int role) const override {
        if (role == Qt::TextAlignmentRole && at.column() > 0)
            return (Qt::AlignRight | Qt::AlignVCenter).toInt();
        return role == Qt::DisplayRole ? source_->texts(placeOf(at)).value(at.column())
                                       : QVariant();
    }
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation /*way*/,
                                      int role) const override {
        return role == Qt::DisplayRole ? headings_.value(section) : QVariant();
    }

private:
    QStringList headings_;
    std::shared_ptr<const TreeSource> source_;
};

NodeTree::NodeTree(const QString& name, const QStringList& headings)
    : model_(new Model(headings, this)) {
    setAccessibleName(name);
    setModel(model_);
    setUniformRowHeights(true);
    setIndentation(9);
    setAllColumnsShowFocus(true);
    setExpandsOnDoubleClick(false);
    header()->setStretchLastSection(false);
    header()->setDefaultSectionSize(fontMetrics().horizontalAdvance("1,000,000") + 4);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& rows) {
                if (!isMarking_ && !rows.isEmpty())
                    emit placeChosen(Model::placeOf(rows.first().topLeft()));
            });
    connect(this, &QTreeView::activated, this,
            [this](const QModelIndex& at) { emit placeActivated(Model::placeOf(at)); });
}

void NodeTree::setSource(std::shared_ptr<const TreeSource> source) {
    const QScopedValueRollback marking(isMarking_, true);
    model_->setSource(std::move(source));
    // A root over very many cells is left shut, as listing them would take longer than a frame.
    for (int row = 0; row < model_->rowCount({}); ++row) {
        const QModelIndex root = model_->index(row, 0, {});
        setExpanded(root, model_->rowCount(root) <= 16 ||
                              (model_->rowCount({}) == 1 && model_->rowCount(root) <= 5000));
    }
}

void NodeTree::mark(std::optional<TreePlace> place) {
    const QScopedValueRollback marking(isMarking_, true);
    if (!place) {
        selectionModel()->clear();
        return;
    }
    setCurrentIndex(model_->indexOf(*place));
    scrollTo(currentIndex());
}

} // namespace waysmith::editor
