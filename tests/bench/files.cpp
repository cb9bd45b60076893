// Loading and saving large levels, beside Tiled doing the same map. Each is a whole process.
#include "support/levels.hpp"

#include <waysmith/level/level_file.hpp>

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QTemporaryDir>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

namespace waysmith::bench {
namespace {

struct Usage {
    double milliseconds = HUGE_VAL;
    double megabytes = 0;
};

Usage runProgram(const QStringList& words) {
    QList<QByteArray> bytes;
    std::vector<char*> arguments;
    for (const QString& word : words)
        arguments.push_back(bytes.emplace_back(word.toLocal8Bit()).data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t quiet{};
    posix_spawn_file_actions_init(&quiet);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_WRONLY, 0);
    QElapsedTimer timer;
    timer.start();
    pid_t child = 0;
    int status = 1;
    rusage used{};
    if (posix_spawnp(&child, arguments[0], &quiet, nullptr, arguments.data(), environ) == 0)
        wait4(child, &status, 0, &used);
    posix_spawn_file_actions_destroy(&quiet);
    if (status != 0) throw std::runtime_error("this failed: " + words.join(' ').toStdString());
    return {static_cast<double>(timer.nsecsElapsed()) / 1e6,
            static_cast<double>(used.ru_maxrss) / 1024};
}

/// Noise of the seven terrains, as a level and as Tiled saves it by default. It is written a row at
/// a time, because a child's peak memory starts from this process's.
void writeMaps(const QString& stem, int side) {
    QFile level(stem + ".wslevel");
    QFile map(stem + ".tmx");
    if (!level.open(QIODevice::WriteOnly) || !map.open(QIODevice::WriteOnly))
        throw std::runtime_error("the maps cannot be written");
    const std::string blank = *levelText(*Level::create({1, 1}));
    level.write(QByteArray::fromStdString(blank.substr(0, blank.rfind('[') + 1)));
    map.write(
        QString(
            R"(<map version="1.8" orientation="orthogonal" width="%1" height="%1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="a" tilewidth="16" tileheight="16"><tile id="0"/><tile id="1"/><tile id="2"/><tile id="3"/><tile id="4"/><tile id="5"/><tile id="6"/></tileset>
<layer name="Ground" width="%1" height="%1"><data encoding="csv">)")
            .arg(side)
            .toUtf8());
    test::Dice dice(1);
    for (int y = 0; y < side; ++y) {
        QByteArray glyphs;
        QByteArray tiles;
        for (int x = 0; x < side; ++x) {
            const int terrain = dice.between(0, 6);
            glyphs += std::string_view(".#=,^~w")[terrain];
            tiles += ',' + QByteArray::number(terrain + 1);
        }
        level.write((y > 0 ? ",\n\"" : "\"") + glyphs + '"');
        map.write((y > 0 ? ",\n" : "\n") + tiles.mid(1));
    }
    level.write("]}");
    map.write("</data></layer></map>");
}

struct Row {
    Usage own{};
    Usage imported{};
    Usage tiled{};
};

Row race(const QString& stem, int side) {
    writeMaps(stem, side);
    const QString command = QCoreApplication::applicationDirPath() + "/waysmith";
    Row row;
    const auto keepBest = [](Usage& best, const QStringList& words) {
        best = std::ranges::min(best, runProgram(words), {}, &Usage::milliseconds);
    };
    for (int round = 0; round < 5; ++round) {
        keepBest(row.own, {command, "convert", stem + ".wslevel", stem + "-out.wslevel"});
        keepBest(row.imported, {command, "convert", stem + ".tmx", stem + "-out.wslevel"});
        keepBest(row.tiled, {"tiled", "--export-map", "tmx", stem + ".tmx", stem + "-out.tmx"});
    }
    std::printf("%6d | %8.0f %6.0f | %8.0f %6.0f | %8.0f %6.0f\n", side, row.own.milliseconds,
                row.own.megabytes, row.imported.milliseconds, row.imported.megabytes,
                row.tiled.milliseconds, row.tiled.megabytes);
    return row;
}

bool measureFiles() {
    const QTemporaryDir folder;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* home : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(home, folder.path().toLocal8Bit());
    std::printf("Load and save, ms and peak MB\n  side |        .wslevel |  .tmx, imported |       "
                "    Tiled\n");
    std::map<int, Row> rows;
    for (const int side : {8, 1024, 2048, 4096})
        rows[side] = race(folder.filePath("map"), side);
    const auto net = [&](int side, Usage Row::*program,
                         double Usage::*figure = &Usage::milliseconds) {
        return rows[side].*program.*figure - rows[8].*program.*figure;
    };
    bool allMet = true;
    const auto report = [&](const char* what, double ratio, bool isMet) {
        std::printf("%-62s %5.1fx%s\n", what, ratio, isMet ? "" : "  MISSED");
        allMet = allMet && isMet;
    };
    const double whole = rows[2048].tiled.milliseconds / rows[2048].own.milliseconds;
    const double work = net(2048, &Row::tiled) / net(2048, &Row::own);
    const double time = net(4096, &Row::own) / net(2048, &Row::own);
    const double memory =
        net(4096, &Row::own, &Usage::megabytes) / net(2048, &Row::own, &Usage::megabytes);
    report("2048: Tiled's time over ours (at least 3)", whole, whole >= 3);
    report("the same, less each one's time for the smallest map", work, work >= 3);
    report("four times the cells: time, likewise (at most 5)", time, time <= 5);
    report("four times the cells: memory, likewise (at most 5)", memory, memory <= 5);
    return allMet;
}

} // namespace
} // namespace waysmith::bench

int main(int argc, char** argv) {
    try {
        const QCoreApplication application(argc, argv);
        return waysmith::bench::measureFiles() ? 0 : 1;
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "%s\n", fault.what());
        return 2;
    }
}
