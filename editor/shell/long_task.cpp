#include "shell/long_task.hpp"

#include "inspect/plain_label.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QProgressBar>
#include <QTimer>
#include <QVBoxLayout>

namespace waysmith::editor {
namespace {

class ProgressDialog final : public QDialog {
public:
    ProgressDialog(QWidget* window, const QString& label, Cancellable cancellable)
        : QDialog(window), cancellable_(cancellable) {
        setMinimumWidth(360);
        auto* words = new PlainLabel;
        words->setText(label);
        bar_->setRange(0, 0);
        auto* column = new QVBoxLayout(this);
        column->addWidget(words);
        column->addWidget(bar_);
        if (cancellable == Cancellable::No) return;
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        column->addWidget(buttons);
    }

    void showShare(double share) {
        bar_->setMaximum(100);
        bar_->setValue(static_cast<int>(100 * share));
    }

    void reject() override {
        if (cancellable_ == Cancellable::Yes) QDialog::reject();
    }

private:
    Cancellable cancellable_;
    QProgressBar* bar_ = new QProgressBar;
};

} // namespace

bool waitWithProgress(QWidget* window, const QString& label, Cancellable cancellable,
                      const std::function<bool(std::chrono::milliseconds)>& finishesWithin,
                      const std::function<double()>& share) {
    using namespace std::chrono_literals;
    if (finishesWithin(90ms)) return true;
    ProgressDialog dialog(window, label, cancellable);
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
        if (share) dialog.showShare(share());
        if (finishesWithin(0ms)) dialog.accept();
    });
    poll.start(10ms);
    if (dialog.exec() == QDialog::Accepted) return true;
    // Quitting ends every dialog, but a file that is being written must be finished.
    while (cancellable == Cancellable::No && !finishesWithin(1s)) {
    }
    return cancellable == Cancellable::No;
}

} // namespace waysmith::editor
