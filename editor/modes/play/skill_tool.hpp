// Aiming a skill on the map, with its area and the verdict on each unit in it.
#pragma once

#include "canvas/tool.hpp"
#include "modes/play/play_session.hpp"

namespace waysmith::editor {

class SkillTool final : public QObject, public Tool, public Overlay {
    Q_OBJECT

public:
    explicit SkillTool(PlaySession& session);

    /// An index into the level's skills.
    void setSkill(std::size_t index);
    /// Null if the level has none.
    [[nodiscard]] const Skill* skill() const;
    /// Nothing until it has been aimed.
    [[nodiscard]] std::optional<Aiming> aiming() const;
    [[nodiscard]] const Targets& targets() const { return session_.frame().targets; }
    void cast();

    void press(const Pointer& pointer, const Scene& scene) override;
    void drag(const Pointer& pointer) override;
    void rightClick(const Pointer& pointer, const Scene& scene) override;
    [[nodiscard]] QString hint() const override;

    void paint(QPainter& painter, const Scene& scene) const override;
    [[nodiscard]] Legend legend(const Level& level) const override;

signals:
    void aimed();

private:
    void outdate();
    void paintVerdicts(QPainter& painter, const Scene& scene) const;

    PlaySession& session_;
    std::size_t skill_ = 0;
    std::optional<Point> at_;
    std::optional<Point> from_; ///< In place of a caster.
};

} // namespace waysmith::editor
