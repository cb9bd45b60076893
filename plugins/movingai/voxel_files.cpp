#include "plugin.hpp"
#include "text_lines.hpp"

#include <algorithm>

namespace waysmith::movingai {
namespace {

constexpr int maxVoxelSide = 4096;
constexpr std::size_t maxVoxelRows = 20'000'000;

/// Only the first few: no line of either format has more.
QStringList wordsOf(std::string_view line) {
    QString text = QString::fromUtf8(line.substr(0, 400)).remove('"');
    // A comma among other separators is a decimal mark, unless a space follows it.
    const bool commas =
        text.contains(", ") || (!text.contains(' ') && !text.contains('\t') && !text.contains(';'));
    return text.replace(commas ? ',' : ';', ' ').simplified().split(' ', Qt::SkipEmptyParts);
}

Result<std::array<int, 3>> voxelFrom(const QStringList& words, qsizetype first,
                                     const TextLines& lines) {
    std::array<int, 3> voxel{};
    for (int& part : voxel) {
        const auto value = toWholeNumber(words[first]);
        if (!value)
            return lines.error(
                Plugin::tr("%1 is not a whole number").arg(excerpt(words[first].toStdString())));
        part = *value;
        ++first;
    }
    return voxel;
}

Point3 centreOfVoxel(const std::array<int, 3>& voxel) {
    return {voxel[0] + 0.5, voxel[1] + 0.5, voxel[2] + 0.5};
}

Result<std::array<int, 3>> voxelMapSize(TextLines& lines) {
    const QStringList words = wordsOf(lines.next().value_or(""));
    if (words.size() != 4 || words[0].compare("voxel", Qt::CaseInsensitive) != 0)
        return lines.error(Plugin::tr("a voxel map starts with \"voxel\" and its three sizes"));
    auto size = voxelFrom(words, 1, lines);
    if (size && (std::ranges::min(*size) < 1 || std::ranges::max(*size) > maxVoxelSide))
        return lines.error(
            Plugin::tr("a voxel map's sizes must be from 1 to %1").arg(maxVoxelSide));
    return size;
}

} // namespace

FormatInfo Plugin::sceneFormatInfo() const {
    return {tr("Moving AI voxel map"), {"3dmap"}};
}

Result<VolumeScene> Plugin::readScene(const SourceFile& file) const {
    TextLines lines(file.contents);
    const auto size = voxelMapSize(lines);
    if (!size) return size.error();
    std::vector<std::array<int, 3>> voxels;
    while (const auto line = lines.next()) {
        const QStringList words = wordsOf(*line);
        if (words.isEmpty()) continue;
        if (words.size() != 3)
            return lines.error(tr("a voxel is three numbers, not %1").arg(excerpt(*line)));
        const auto voxel = voxelFrom(words, 0, lines);
        if (!voxel) return voxel.error();
        if (std::ranges::min(*voxel) < 0 || !std::ranges::equal(*voxel, *size, std::less()))
            return lines.error(tr("the voxel %1 lies outside the map").arg(excerpt(*line)));
        if (voxels.size() == maxVoxelRows)
            return lines.error(tr("there are over %1 voxels").arg(maxVoxelRows));
        voxels.push_back(*voxel);
    }
    std::ranges::sort(voxels);
    VolumeScene scene{.limits = Box3{{}, {1.0 * (*size)[0], 1.0 * (*size)[1], 1.0 * (*size)[2]}},
                      .voxelSize = 1};
    // A run along z is one box.
    std::array<int, 3> following{-1};
    for (const auto& voxel : voxels) {
        if (std::exchange(following, {voxel[0], voxel[1], voxel[2] + 1}) == voxel) {
            scene.solids.back().centre[2] += 0.5;
            scene.solids.back().half[2] += 0.5;
        } else {
            scene.solids.push_back(Solid3::box(centreOfVoxel(voxel), {0.5, 0.5, 0.5}));
        }
    }
    return scene;
}

FormatInfo Plugin::flightListFormatInfo() const {
    return {tr("Moving AI voxel scenario"), {"3dscen"}};
}

Result<std::vector<FlightRow>> Plugin::readFlights(const SourceFile& file) const {
    constexpr std::size_t mostRows = 1'000'000;
    TextLines lines(file.contents);
    std::vector<FlightRow> rows;
    for (int headings = 0; const auto line = lines.next();) {
        const QStringList words = wordsOf(*line);
        // The version and the map's name come first.
        if (words.isEmpty() ||
            (rows.empty() && words.size() < 7 && !toNumber(words[0]) && ++headings <= 2))
            continue;
        if (words.size() < 7)
            return lines.error(
                tr("a row needs a start and a goal of three numbers each, then a length"));
        const auto start = voxelFrom(words, 0, lines);
        const auto goal = voxelFrom(words, 3, lines);
        if (!start || !goal) return (start ? goal : start).error();
        const auto length = toNumber(words[6]);
        if (!length || *length < 0)
            return lines.error(
                tr("the length %1 is not a number from 0").arg(excerpt(words[6].toStdString())));
        if (rows.size() == mostRows) return lines.error(tr("there are over %1 rows").arg(mostRows));
        rows.push_back({centreOfVoxel(*start), centreOfVoxel(*goal), *length, lines.number()});
    }
    if (rows.empty()) return lines.error(tr("the file is empty: it has no queries"));
    return rows;
}

} // namespace waysmith::movingai
