// Under the map: the transport, the current step in words, and the timeline.
#pragma once

#include "inspect/timeline.hpp"
#include "modes/search/search_session.hpp"

class QLabel;

namespace waysmith::editor {

class SearchFooter final : public QWidget {
    Q_OBJECT

public:
    explicit SearchFooter(SearchSession& session);

    [[nodiscard]] Transport& transport() const { return *transport_; }

signals:
    /// By the user, with the transport or the timeline.
    void moved();

private:
    void showSeries();
    void showMarks();
    void showMoment();

    SearchSession& session_;
    Transport* transport_;
    QLabel* words_;
    Timeline* timeline_;
};

} // namespace waysmith::editor
