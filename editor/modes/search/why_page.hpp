// Puts the "why" answers for the live path into words, while it is on show.
#pragma once

#include "inspect/row_table.hpp"
#include "modes/search/search_session.hpp"
#include "modes/search/why_answers.hpp"

class QLabel;

namespace waysmith::editor {

class WhyPage final : public QWidget {
    Q_OBJECT

public:
    explicit WhyPage(SearchSession& session);

    [[nodiscard]] const Overlay& overlay() const { return overlay_; }

signals:
    void answered();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void askIfDue();
    void showAnswers();
    void showShares();
    [[nodiscard]] QString terrainName(std::optional<TerrainId> terrain) const;
    [[nodiscard]] QString whyThisWay() const;
    [[nodiscard]] QString whyNotThrough() const;
    [[nodiscard]] QString whyNoPath() const;
    [[nodiscard]] QString whatToClear() const;

    SearchSession& session_;
    WhyAnswers answers_;
    WhyOverlay overlay_{answers_};
    std::optional<Cell> asked_;
    bool isStale_ = true;
    QLabel* firstQuestion_;
    QLabel* firstAnswer_;
    QLabel* secondQuestion_;
    QLabel* secondAnswer_;
    RowTable* shares_;
    BackgroundJob job_;
};

} // namespace waysmith::editor
