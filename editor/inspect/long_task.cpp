#include "inspect/long_task.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <QCoreApplication>
#include <QDialog>
#include <QProgressBar>
#include <QTimer>

namespace waysmith::editor {
namespace {

class ProgressDialog final : public QDialog {
public:
    ProgressDialog(QWidget* window, const QString& label) : QDialog(window) {
        setMinimumWidth(360);
        auto* words = new PlainLabel;
        words->setText(label);
        bar_->setRange(0, 0);
        bar_->setAccessibleName(label);
        QBoxLayout* column = columnOf(this, {words, bar_});

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        column->addWidget(buttons);
    }

    void showShare(double share) {
        bar_->setMaximum(100);
        bar_->setValue(static_cast<int>(100 * share));
    }

private:
    QProgressBar* bar_ = new QProgressBar;
};

} // namespace

QThreadPool& longTaskPool() {
    static QThreadPool* const pool = [] {
        auto* made = new QThreadPool(QCoreApplication::instance());
        made->setMaxThreadCount(64); // Cancelled work runs on, and must not hold up the next.
        return made;
    }();
    return *pool;
}

bool waitWithProgress(QWidget* window, const QString& label,
                      const std::function<bool(std::chrono::milliseconds)>& finishesWithin,
                      const std::function<double()>& share) {
    using namespace std::chrono_literals;
    if (finishesWithin(25ms)) return true;
    ProgressDialog dialog(window, label);
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
        if (share) dialog.showShare(share());
        if (finishesWithin(0ms)) dialog.accept();
    });
    poll.start(10ms);
    return dialog.exec() == QDialog::Accepted;
}

} // namespace waysmith::editor
