// The live path's query and its answer, shown in every mode.
#pragma once

#include "document/workspace.hpp"

#include <QStringListModel>
#include <QWidget>

class QComboBox;
class QLabel;

namespace waysmith::editor {

class RoutePanel final : public QWidget {
    Q_OBJECT

public:
    explicit RoutePanel(Workspace& workspace, QWidget* parent = nullptr);

signals:
    void refused(const QString& cause);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QComboBox* makeEndBox(End end);
    void setEndFromText(End end, const QString& text);
    void showLevel(const LevelChange& change);
    void showQuery();
    void showAnswer();

    Workspace& workspace_;
    QStringListModel markerNames_;
    QComboBox* start_;
    QComboBox* goal_;
    QComboBox* profile_;
    QComboBox* algorithm_;
    QComboBox* smoothing_;
    QLabel* verdict_;
    QLabel* flag_;
    QLabel* detail_;
    QLabel* lines_;
    QLabel* caution_;
    std::optional<Ends> shownEnds_;
    bool isWhyShown_ = false;
};

/// Why there is no path, as a sentence.
QString explain(const Path& path);

} // namespace waysmith::editor
