// Somebody who follows a guide in the real window. Whatever is not as the guide says throws.
#pragma once

#include "support/window_driver.hpp"

namespace waysmith::screenshots {

void expect(bool isSo, const std::string& claim);

class Reader : public test::WindowDriver {
public:
    Reader();

    void resize(QSize size);
    void openSample(const QString& name);
    /// The one that is showing, of those with that title.
    void openTab(const QString& title);
    void pressTimes(const QString& keys, int times);
    /// The first row that holds the text.
    void clickRowWith(const QString& table, const std::string& text);
    /// Zooms until these cells fill the view, whatever room the panels leave it.
    void lookAt(Cell topLeft, Cell bottomRight);

    /// Waits until a label says this.
    void read(const QString& label, const std::string& part);
    /// Waits until a mode's session has caught up with the level, and the window with it.
    template <class Session>
    void await() {
        test::waitUntil([this] { return window().findChild<Session*>()->isCurrent(); });
        rest();
    }

    /// From the screen, as a widget's own picture leaves out the 3D view.
    QImage photograph() { return photograph(window()); }
    QImage photograph(QWidget& subject);

private:
    static void rest();
};

} // namespace waysmith::screenshots
