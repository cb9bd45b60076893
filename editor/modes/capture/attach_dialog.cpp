#include "modes/capture/attach_dialog.hpp"

#include "inspect/actions.hpp"
#include "inspect/plain_label.hpp"

#include <waysmith/capture/recorder.hpp>

#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>

namespace waysmith::editor {
namespace {

constexpr const char* addressKey = "gameAddress";

} // namespace

AttachDialog::AttachDialog(const QString& token, QWidget* window)
    : QDialog(window),
      address_(new QLineEdit(
          QSettings().value(addressKey, QString("127.0.0.1:%1").arg(usualEditorPort)).toString())),
      token_(new QLineEdit(token)),
      progress_(wrappedLabel(tr("Progress"))) {
    setWindowTitle(tr("Attach to a Game"));
    address_->setAccessibleName(tr("Address"));
    token_->setAccessibleName(tr("Token"));
    token_->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 38);
    progress_->setMinimumHeight(2 * fontMetrics().lineSpacing());
    progress_->setAlignment(Qt::AlignTop);
    auto* form = new QFormLayout;
    form->addRow(tr("&Address"), address_);
    form->addRow(tr("&Token"), token_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Attach"), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &AttachDialog::attach);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    columnOf(this, {hintLabel(tr("The game must be listening for an editor. Its code chooses the "
                                 "token, or prints one that was made for it.")),
                    form, progress_, buttons});
    token_->setFocus();
    token_->selectAll();
}

QString AttachDialog::token() const {
    return token_->text();
}

std::unique_ptr<GameLink> AttachDialog::takeLink() {
    link_->disconnect(this);
    return std::move(link_);
}

void AttachDialog::attach() {
    auto link = GameLink::connectTo(address_->text(), token_->text());
    if (!link) {
        showFailure(QString::fromStdString(link.error().cause));
        return;
    }
    link_ = *std::move(link);
    progress_->setText(tr("Calling %1…").arg(link_->address()));
    connect(link_.get(), &GameLink::connected, this, [this] {
        progress_->setText(tr("Waiting for the game to end a frame. If it is paused, let it run."));
    });
    connect(link_.get(), &GameLink::ended, this, [this] { showFailure(link_->ending()); });
    connect(link_.get(), &GameLink::grew, this, [this] {
        QSettings().setValue(addressKey, link_->address());
        accept();
    });
}

void AttachDialog::showFailure(const QString& cause) {
    progress_->setText(tr("Not attached: %1.").arg(cause));
}

} // namespace waysmith::editor
