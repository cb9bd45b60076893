#include "window/samples.hpp"

#include "canvas/map_painter.hpp"
#include "files/level_files.hpp"

#include <QApplication>
#include <QIconEngine>
#include <QPixmapCache>

namespace waysmith::editor {
namespace {

class SamplePicture final : public QIconEngine {
public:
    explicit SamplePicture(QString file) : file_(std::move(file)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new SamplePicture(file_); }

    QSize actualSize(const QSize& size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        return QSize(3, 2).scaled(size, Qt::KeepAspectRatio);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QSize own = actualSize(size, mode, state);
        const QRgb background = QApplication::palette().color(QPalette::Dark).rgb();
        const QString key = QString("sample %1 %2 %3").arg(own.width()).arg(background).arg(file_);
        QPixmap picture;
        if (own.isEmpty() || QPixmapCache::find(key, &picture)) return picture;
        const auto level = LevelFiles::readSample(file_);
        if (!level) return picture;
        Viewport viewport = Viewport::fitting(own, level->grid.oneFloor().extent());
        if (level->grid.hasFloors()) viewport.floor = 0;
        picture = QPixmap(own);
        {
            QPainter painter(&picture);
            MapPainter().paint(painter, {*level, viewport}, {},
                               {Colouring::Terrain, GridLines::Hidden, background, false}, {});
        }
        QPixmapCache::insert(key, picture);
        return picture;
    }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode,
               QIcon::State state) override {
        QRect place({}, actualSize(area.size(), mode, state));
        place.moveCenter(area.center());
        painter->drawPixmap(
            place, pixmap(area.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

private:
    QString file_;
};

} // namespace

QIcon Sample::picture() const {
    return QIcon(new SamplePicture(file));
}

std::vector<Sample> listSamples() {
    using Words = LevelFiles;
    std::vector<Sample> samples{
        {"riverside-keep.wslevel", Words::tr("Riverside Keep"),
         Words::tr("Paint terrain, and watch each profile's path answer.")},
        {"beacon-isle.wslevel", Words::tr("Beacon Isle"),
         Words::tr("Compare paths on hexes, by road and by sea.")},
        {"ogre-ford.wslevel", Words::tr("Ogre Ford"),
         Words::tr("See ranges and turns on hexes, with a big unit (Shift+M).")},
        {"quarry-skirmish.wslevel", Words::tr("Quarry Skirmish"),
         Words::tr("Try tactics on squares, with sizes, heights and keys.")},
        {"bridge-inn.wslevel", Words::tr("Bridge Inn"),
         Words::tr("Follow a path over floors, stairs and a bridge.")},
        {"manor-at-dusk.wslevel", Words::tr("Manor at Dusk"),
         Words::tr("Find the guards' blind spots in Sight mode.")},
        {"uncharted-isle.wslevel", Words::tr("Uncharted Isle"),
         Words::tr("Lift the fog of war in Sight mode.")},
        {"market-gate.wslevel", Words::tr("Market Gate"),
         Words::tr("Send crowds through a gate in Play mode.")},
        {"last-bastion.wslevel", Words::tr("Last Bastion"),
         Words::tr("Build towers while creeps run, in Play mode.")},
        {"drone-harbour.wslevel", Words::tr("Drone Harbour"),
         Words::tr("Plan a flight in 3D in Volume mode.")},
        {"fen-country.wslevel", Words::tr("Fen Country"),
         Words::tr("See what baking gains on a large map, in Ship mode.")}};
    for (const QString& file : LevelFiles::samples()) {
        if (std::ranges::count(samples, file, &Sample::file) == 0) samples.push_back({file, file});
    }
    return samples;
}

} // namespace waysmith::editor
