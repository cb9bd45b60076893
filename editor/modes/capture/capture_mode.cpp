// Capture mode: a game that was recorded or is attached, frame by frame and question by question.
#include "inspect/actions.hpp"
#include "inspect/long_task.hpp"
#include "inspect/track_footer.hpp"
#include "modes/capture/attach_dialog.hpp"
#include "modes/capture/capture_overlay.hpp"
#include "modes/capture/capture_panel.hpp"
#include "modes/capture/frame_track.hpp"
#include "modes/capture/question_table.hpp"
#include "overlays/cone_overlay.hpp"
#include "overlays/figure_overlay.hpp"
#include "overlays/object_overlay.hpp"
#include "overlays/route_overlay.hpp"
#include "window/mode.hpp"

#include <QScopeGuard>

namespace waysmith::editor {
namespace {

class CaptureMode final : public Mode {
    Q_DECLARE_TR_FUNCTIONS(CaptureMode)

public:
    explicit CaptureMode(const ModeContext& context)
        : context_(context), session_(context.workspace) {
        session_.setParent(this);
        context.files.addKind({format(), [this](const QString& path) { return open(path); }});
    }

    ModeParts makeParts() override {
        makeCommands();
        table_ = new QuestionTable(session_);
        footer_ = new TrackFooter(track_, {tr("Frame"), tr("This frame"), tr("Capture timeline")});
        footer_->transport().addButton(follow_);
        ModeParts parts{
            .name = tr("Capture"),
            .icon = "capture",
            .panel = new CapturePanel(
                session_, {{open_, attach_}, {save_, detach_}, heat_, {step_, asLevel_}}),
            .footer = footer_};
        parts.beside = table_;
        parts.standsAlone = parts.listsTerrains = true;
        parts.actions << open_ << attach_ << detach_ << save_ << nullptr << step_ << asLevel_
                      << heat_ << table_->clearCommand() << nullptr << follow_
                      << footer_->transport().controls();

        // With the footer as their context, these end when the window's widgets do.
        connect(&session_, &CaptureSession::momentChanged, footer_, [this] { showMoment(); });
        connect(&session_, &CaptureSession::summaryChanged, footer_, [this] {
            footer_->transport().showSpeed();
            footer_->showTrack();
            showMoment();
        });
        connect(&session_, &CaptureSession::heatChanged, footer_, [this] {
            heat_->setChecked(session_.state().showsHeat);
            emit canvasChanged();
        });
        connect(&session_, &CaptureSession::warned, &context_.files, &LevelFiles::warned);
        connect(&context_.workspace, &Workspace::closing, footer_,
                [this] { footer_->transport().pause(); });
        connect(&context_.workspace, &Workspace::levelChanged, footer_,
                [this] { stage_.setLevel(context_.workspace.level()); });
        connect(&context_.workspace, &Workspace::routeChanged, footer_, [this] { showMoment(); });
        stage_.setLevel(context_.workspace.level());
        showMoment();
        return parts;
    }

    void setActive(bool active) override {
        isActive_ = active;
        if (!active) footer_->transport().pause();
        footer_->showTrack();
        showMoment();
    }

    [[nodiscard]] Tool* tool() override { return &picker_; }
    [[nodiscard]] std::vector<const Overlay*> overlays() const override {
        std::vector<const Overlay*> all{&heatMap_, &cones_, &figures_, &objects_, &units_};
        if (!showsSearch()) return all;
        all.insert(all.end() - 1, &path_);
        all.push_back(&ends_);
        return all;
    }
    [[nodiscard]] std::vector<const Overlay*>
    overlaysElsewhere(const ModeParts& /*other*/) const override {
        return {&units_};
    }

private:
    static FormatInfo format() { return {tr("Waysmith capture"), {"wscapture"}}; }
    [[nodiscard]] QWidget* window() const { return context_.view.window(); }
    [[nodiscard]] bool showsSearch() const {
        return context_.workspace.route().gameSearch() != nullptr;
    }

    void makeCommands() {
        open_ = makeAction(this, {tr("&Open Capture…"), "open"}, [this] {
            const QString path =
                context_.files.prompts().askWhatToOpen(tr("Open Capture"), {format()});
            if (!path.isEmpty()) context_.files.open(path);
        });
        open_->setIconText(tr("Open…"));
        attach_ =
            makeAction(this, {tr("&Attach to a Game…"), "attach", {Qt::CTRL | Qt::ALT | Qt::Key_P}},
                       [this] { attach(); });
        detach_ = makeAction(this, {tr("&Detach"), "stop"}, [this] { session_.detach(); });
        save_ = makeAction(
            this, {tr("Save &Capture As…"), "save", {}, tr("All that the game has sent so far")},
            [this] { save(); });
        step_ = makeAction(this,
                           {tr("Step &Through the Search"),
                            "search",
                            {Qt::Key_O},
                            tr("In the debugger, on the very map that the game had")},
                           [this] { session_.choose(*session_.state().chosen, true); });
        step_->setIconText(tr("Step Through"));
        asLevel_ = makeAction(this,
                              {tr("Open This &Moment as a Level"),
                               "duplicate",
                               {},
                               tr("With the chosen question as a saved search and a check")},
                              [this] { session_.openMomentAsLevel(); });
        asLevel_->setIconText(tr("As a Level"));
        heat_ = makeAction(this,
                           {tr("Show Where the Time &Goes"),
                            "traffic",
                            {Qt::Key_T},
                            tr("Of the questions that the table lists")},
                           [this](bool on) { session_.setShowsHeat(on); });
        heat_->setCheckable(true);
        follow_ = makeAction(this,
                             {tr("&Follow the Game"),
                              "follow",
                              {Qt::Key_F4},
                              tr("Or pause the view, while the game runs on")},
                             [this](bool on) {
                                 footer_->transport().pause();
                                 session_.setFollowing(on);
                             });
        follow_->setIconText(tr("Follow"));
        follow_->setCheckable(true);
    }

    void showMoment() {
        const CaptureState& state = session_.state();
        const bool hasCapture = state.capture != nullptr;
        follow_->setEnabled(session_.isAttached());
        follow_->setChecked(state.isFollowing && session_.isAttached());
        detach_->setEnabled(session_.isAttached());
        save_->setEnabled(state.link != nullptr);
        step_->setEnabled(state.chosen.has_value());
        asLevel_->setEnabled(hasCapture);
        heat_->setEnabled(hasCapture);
        table_->setVisible(isActive_ && hasCapture);
        footer_->showPosition();
        const std::pair look(showsSearch(), units_.legend(context_.workspace.level()));
        if (std::exchange(look_, look) != look) emit canvasChanged();
        if (hasCapture) context_.view.update();
    }

    bool open(const QString& path) {
        Origin origin{fileNameOf(path), path, false, FileStamp::of(path),
                      tr("it is a capture of a game")};
        const auto isWanted = std::make_shared<std::atomic<bool>>(true);
        const auto giveUp = qScopeGuard([&] { *isWanted = false; });
        const auto opened =
            runLongTask(window(), tr("Opening %1…").arg(origin.name), [path, isWanted] {
                return Capture::open(toFilePath(path), [&] { return isWanted->load(); });
            });
        if (!opened) return false;
        if (!*opened)
            return context_.files.prompts().fail(tr("The capture could not be opened."),
                                                 opened->error());
        const std::string damage = (*opened)->damage();
        session_.open(*std::move(*opened), std::move(origin));
        if (!damage.empty())
            emit context_.files.warned(fileNameOf(path) + ": " + QString::fromStdString(damage));
        emit wanted();
        return true;
    }

    void attach() {
        AttachDialog dialog(token_, window());
        if (dialog.exec() != QDialog::Accepted) return;
        token_ = dialog.token();
        session_.attach(dialog.takeLink());
        emit context_.files.shown();
    }

    void save() {
        const FilePrompts& prompts = context_.files.prompts();
        const QByteArray bytes = session_.state().link->bytes();
        const QString path = prompts.askWhereToWrite(tr("Save Capture"), {format()});
        if (!path.isEmpty() &&
            prompts.write(
                path,
                std::as_bytes(std::span(bytes.constData(), static_cast<std::size_t>(bytes.size()))),
                tr("The capture could not be saved.")))
            emit context_.files.done(tr("Saved %1").arg(path));
    }

    ModeContext context_;
    CaptureSession session_;
    FrameTrack track_{session_};
    AgentPicker picker_{session_};
    SightStage stage_;
    HeatOverlay heatMap_{session_};
    ConeOverlay cones_{stage_};
    FigureOverlay figures_;
    ObjectOverlay objects_;
    PathOverlay path_{context_.workspace};
    EndsOverlay ends_{context_.workspace};
    CaptureOverlay units_{session_};
    std::pair<bool, Legend> look_; ///< What the overlays were last announced with.

    QuestionTable* table_ = nullptr;
    TrackFooter* footer_ = nullptr;
    QAction* open_ = nullptr;
    QAction* attach_ = nullptr;
    QAction* detach_ = nullptr;
    QAction* save_ = nullptr;
    QAction* step_ = nullptr;
    QAction* asLevel_ = nullptr;
    QAction* heat_ = nullptr;
    QAction* follow_ = nullptr;
    QString token_;
    bool isActive_ = false;
};

} // namespace

std::unique_ptr<Mode> makeCaptureMode(const ModeContext& context) {
    return std::make_unique<CaptureMode>(context);
}

} // namespace waysmith::editor
