// Squares form one rectangular lattice, in which a pixel's column and row each name one coordinate
// of its cell. Hexes form two, the even lines and the odd ones, and a pixel belongs to the one with
// the nearer centre.
#include "canvas/cell_raster.hpp"

#include <waysmith/grid/hex.hpp>

#include <cmath>
#include <numeric>

namespace waysmith::editor {
namespace {

/// A lattice along x or along y. Its k-th centre is at `centre + k × pitch`, and has the texel
/// coordinate `first + k × stride`.
struct Spacing {
    double centre = 0.5;
    double pitch = 1;
    int first = 0;
    int stride = 1;
    bool hasLines = true;
};

/// A `Spacing` worked out for each pixel of one side of the image.
struct Axis {
    std::vector<int> texel;
    std::vector<float> squaredGap; ///< To the nearest centre, in cells.
    std::vector<int> linePixels;
};

struct Raster {
    ColourPyramid& colours;
    QSize size;
    Point origin;
    double scale = 1;        ///< In the image's own pixels.
    int lineWidth = 1;       ///< Likewise.
    unsigned lineWeight = 0; ///< Out of 256.

    /// Darker on light cells, lighter on dark ones, and absent outside the map.
    [[nodiscard]] QRgb lined(QRgb colour, unsigned weight) const {
        if (colour == colours.outside()) return colour;
        return mix(colour, qGreen(colour) < 90 ? 0xffc0c0c0U : 0xff000000U, weight);
    }

    [[nodiscard]] Axis axis(const Spacing& spacing, double start, int pixels) const {
        Axis axis;
        axis.texel.resize(pixels);
        axis.squaredGap.resize(pixels);
        for (int pixel = 0; pixel < pixels; ++pixel) {
            const double position = start + (pixel + 0.5) / scale - spacing.centre;
            const double nearest = std::floor(position / spacing.pitch + 0.5);
            const double gap = position - nearest * spacing.pitch;
            axis.texel[pixel] = spacing.first + static_cast<int>(nearest) * spacing.stride;
            axis.squaredGap[pixel] = static_cast<float>(gap * gap);
            const bool onLine = (gap + spacing.pitch / 2) * scale < lineWidth;
            if (onLine && spacing.hasLines && lineWeight > 0) axis.linePixels.push_back(pixel);
        }
        return axis;
    }
};

class Lattice {
public:
    Lattice(const Raster& raster, const Spacing& across, const Spacing& down, int detail = 0)
        : raster_(raster),
          detail_(detail),
          columns_(raster.axis(across, raster.origin.x, raster.size.width())),
          rows_(raster.axis(down, raster.origin.y, raster.size.height())),
          texels_(columns_.texel.back() - columns_.texel.front() + 1),
          plain_(columns_.texel.size() + pixelsPerStore),
          lined_(plain_.size()) {
        for (int x = 0; x < raster.size.width(); ++x) {
            const int texel = columns_.texel[x] - columns_.texel.front();
            if (runs_.empty() || runs_.back().texel != texel) runs_.push_back({texel, x, x});
            ++runs_.back().right;
        }
    }

    [[nodiscard]] const Axis& columns() const { return columns_; }
    [[nodiscard]] const Axis& rows() const { return rows_; }

    /// The pixels of row `y` as if this lattice were the only one.
    std::span<const QRgb> pixels(int y) {
        if (rows_.texel[y] != loadedRow_) load(rows_.texel[y]);
        const bool onLine = std::ranges::binary_search(rows_.linePixels, y);
        return std::span(onLine ? lined_ : plain_).first(columns_.texel.size());
    }

private:
    /// The pixels of a row that show one texel.
    struct Run {
        int texel;
        int left;
        int right;
    };
    static constexpr int pixelsPerStore = 4;

    /// The hottest loop of a zoomed-out frame. A run's last store may spill into the next run.
    void spread(std::vector<QRgb>& pixels) const {
        QRgb* const out = pixels.data();
        const QRgb* const texels = texels_.data();
        for (const Run run : runs_) {
            const QRgb colour = texels[run.texel];
            std::fill_n(out + run.left, pixelsPerStore, colour);
            if (run.right - run.left > pixelsPerStore)
                std::fill(out + run.left, out + run.right, colour);
        }
    }

    void load(int row) {
        loadedRow_ = row;
        const int first = columns_.texel.front();
        raster_.colours.readRow(detail_, {first, row}, texels_);
        spread(plain_);
        if (raster_.lineWeight == 0) return;
        for (QRgb& texel : texels_)
            texel = raster_.lined(texel, raster_.lineWeight);
        if (!rows_.linePixels.empty()) spread(lined_);
        for (const int x : columns_.linePixels)
            plain_[x] = texels_[columns_.texel[x] - first];
    }

    const Raster& raster_;
    int detail_;
    Axis columns_;
    Axis rows_;
    std::vector<Run> runs_;
    std::optional<int> loadedRow_;
    std::vector<QRgb> texels_;
    std::vector<QRgb> plain_;
    std::vector<QRgb> lined_;
};

QRgb* rowOf(QImage& image, int y) {
    return reinterpret_cast<QRgb*>(image.scanLine(y));
}

/// Squares, and hexes too small for their shape or their half-cell shift to show.
void drawRectangles(QImage& image, const Raster& raster, const Grid& grid) {
    Point pitch{1, 1};
    if (grid.isHex()) (isFlatTop(grid.layout) ? pitch.x : pitch.y) = hexPitch;
    int detail = 0;
    while (detail < ColourPyramid::coarsestDetail &&
           raster.scale * std::min(pitch.x, pitch.y) * (1 << detail) < 1) {
        ++detail;
    }
    const auto spacing = [&](double cellPitch, int cells, double extent) {
        const double texelPitch = cellPitch * (1 << detail);
        return Spacing{(extent - cells * cellPitch + texelPitch) / 2, texelPitch};
    };
    Lattice lattice(raster, spacing(pitch.x, grid.width, grid.extent().x),
                    spacing(pitch.y, grid.height, grid.extent().y), detail);
    for (int y = 0; y < image.height(); ++y)
        std::ranges::copy(lattice.pixels(y), rowOf(image, y));
}

Lattice hexLattice(const Raster& raster, const Grid& grid, int parity) {
    if (isFlatTop(grid.layout)) {
        const Point centre = grid.centre({parity, 0});
        return {raster, {centre.x, 2 * hexPitch, parity, 2, false}, {centre.y}};
    }
    const Point centre = grid.centre({0, parity});
    return {raster, {centre.x}, {centre.y, 2 * hexPitch, parity, 2, false}};
}

void drawHexes(QImage& image, const Raster& raster, const Grid& grid) {
    constexpr double smallestSmoothed = 8;
    Lattice even = hexLattice(raster, grid, 0);
    Lattice odd = hexLattice(raster, grid, 1);

    // The two centres are 1 apart, so half the difference of the squared distances to them is how
    // far a pixel lies past their slanted edge. That is a term for its column plus one for its row.
    const auto termOf = [half = static_cast<float>(raster.scale / 2)](float toEven, float toOdd) {
        return (toEven - toOdd) * half;
    };
    std::vector<float> columnTerms(even.columns().squaredGap.size());
    std::ranges::transform(even.columns().squaredGap, odd.columns().squaredGap, columnTerms.begin(),
                           termOf);
    // Sorted by their terms, the columns near an edge are one run on any row.
    std::vector<int> byTerm(columnTerms.size());
    std::iota(byTerm.begin(), byTerm.end(), 0);
    const auto termAt = [&](int x) { return columnTerms[x]; };
    std::ranges::stable_sort(byTerm, {}, termAt);
    const float reach = raster.lineWeight > 0 ? static_cast<float>(raster.lineWidth + 1) / 2 : 0.5F;

    for (int y = 0; y < image.height(); ++y) {
        const QRgb* evenPixels = even.pixels(y).data();
        const QRgb* oddPixels = odd.pixels(y).data();
        const float rowTerm = termOf(even.rows().squaredGap[y], odd.rows().squaredGap[y]);
        QRgb* out = rowOf(image, y);
        for (std::size_t x = 0; x < columnTerms.size(); ++x) {
            const QRgb evenPixel = evenPixels[x];
            const QRgb oddPixel = oddPixels[x];
            out[x] = columnTerms[x] > -rowTerm ? oddPixel : evenPixel;
        }
        if (raster.scale < smallestSmoothed) continue;
        const auto first = std::ranges::lower_bound(byTerm, -rowTerm - reach, {}, termAt);
        const auto last = std::ranges::upper_bound(byTerm, -rowTerm + reach, {}, termAt);
        for (const int x : std::span(first, last)) {
            const float past = columnTerms[x] + rowTerm;
            const int oddShare = std::clamp(static_cast<int>((past + 0.5F) * 256), 0, 256);
            const int onLine = std::clamp(static_cast<int>((reach - std::abs(past)) * 256), 0, 256);
            out[x] = raster.lined(mix(evenPixels[x], oddPixels[x], oddShare),
                                  onLine * raster.lineWeight >> 8U);
        }
    }
}

} // namespace

void rasteriseCells(QImage& image, ColourPyramid& colours, const Grid& grid,
                    const Viewport& viewport, GridLines lines) {
    constexpr double smallestLined = 8;
    constexpr double smallestHex = 3;
    if (image.isNull()) return;
    const double ratio = image.devicePixelRatio();
    Raster raster{colours, image.size(), viewport.origin, viewport.scale * ratio,
                  std::max(1, static_cast<int>(ratio))};
    if (lines == GridLines::Shown && viewport.scale >= smallestLined) {
        raster.lineWeight = static_cast<unsigned>(std::min(8 + viewport.scale, 40.0));
    }
    if (grid.isHex() && raster.scale >= smallestHex) {
        drawHexes(image, raster, grid);
    } else {
        drawRectangles(image, raster, grid);
    }
    colours.endFrame();
}

} // namespace waysmith::editor
