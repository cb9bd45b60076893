#include "window/theme.hpp"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>
#include <QWidget>

namespace waysmith::editor {
namespace {

struct ThemeColours {
    QColor window;
    QColor base;
    QColor button;
    QColor line;
    QColor canvas;
    QColor text;
    QColor quietText;
    QColor disabledText;
    QColor accent;
    QColor alarm;
};

ThemeColours coloursOf(Theme theme) {
    if (theme == Theme::Dark) {
        return {0x2b2e35, 0x212329, 0x3a3e47, 0x474c57, 0x17191d,
                0xe6e8ec, 0xa3a9b5, 0x868c98, 0x3572d4, 0xff8a75};
    }
    return {0xf3f4f6, 0xffffff, 0xf8f9fa, 0xcfd3da, 0xc9cdd5,
            0x20242b, 0x5f6673, 0xa4a9b3, 0x2f6fd6, 0xc02b12};
}

QPalette paletteOf(const ThemeColours& colours) {
    QPalette palette(colours.button, colours.window);
    palette.setColor(QPalette::Base, colours.base);
    palette.setColor(QPalette::AlternateBase, colours.window);
    palette.setColor(QPalette::Mid, colours.line);
    palette.setColor(QPalette::Dark, colours.canvas);
    palette.setColor(QPalette::Highlight, colours.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::BrightText, colours.alarm);
    palette.setColor(QPalette::Link, colours.accent);
    palette.setColor(QPalette::PlaceholderText, colours.quietText);
    palette.setColor(QPalette::ToolTipBase, colours.base);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.disabledText);
    }
    return palette;
}

/// Fusion, with flat tool bars, and chosen tools and check boxes that stand out in both themes.
class FlatStyle final : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        if (element == PE_FrameStatusBarItem) return;
        if (element == PE_PanelButtonTool && option->state.testFlag(State_AutoRaise)) {
            QColor fill = option->palette.color(QPalette::Highlight);
            const bool chosen = option->state.testAnyFlags(State_On | State_Sunken);
            fill.setAlpha(chosen ? 80 : 35);
            drawPlate(*painter, option->rect, fill,
                      chosen ? option->palette.color(QPalette::Highlight) : Qt::transparent);
            return;
        }
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck) {
            drawPlate(*painter, option->rect, Qt::transparent,
                      option->palette.color(QPalette::Disabled, QPalette::Text));
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        if (element != CE_ToolBar) {
            QProxyStyle::drawControl(element, option, painter, widget);
            return;
        }
        painter->fillRect(option->rect.adjusted(0, option->rect.height() - 1, 0, 0),
                          option->palette.mid());
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option,
                    const QWidget* widget) const override {
        const int own = metric == PM_SmallIconSize ? menuIconSizeOf(widget) : 0;
        return own > 0 ? own : QProxyStyle::pixelMetric(metric, option, widget);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                           const QWidget* widget) const override {
        const int icon = type == CT_MenuItem ? menuIconSizeOf(widget) : 0;
        if (icon > 0) return {contents.width() + icon + 48, icon * 2 / 3 + 6};
        return QProxyStyle::sizeFromContents(type, option, contents, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* answer) const override {
        const bool unwanted = hint == SH_DialogButtonBox_ButtonsHaveIcons ||
                              hint == SH_EtchDisabledText || hint == SH_ComboBox_Popup;
        return unwanted ? 0 : QProxyStyle::styleHint(hint, option, widget, answer);
    }

private:
    static int menuIconSizeOf(const QWidget* widget) {
        return widget != nullptr ? widget->property(menuIconSizeProperty).toInt() : 0;
    }

    static void drawPlate(QPainter& painter, const QRect& area, const QColor& fill,
                          const QColor& edge) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(edge);
        painter.setBrush(fill);
        painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
        painter.restore();
    }
};

} // namespace

void applyTheme(Theme theme) {
    if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new FlatStyle);
    }
    const QPalette palette = paletteOf(coloursOf(theme));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

} // namespace waysmith::editor
