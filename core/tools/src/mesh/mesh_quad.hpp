// Four floats worked on together: x, y, z and a spare. Every x86-64 has the instructions.
#pragma once

#include <waysmith/tools/mesh/mesh_shapes.hpp>

#if defined(__x86_64__) && defined(__GNUC__)
#define WAYSMITH_MESH_X86
#include <immintrin.h>
#endif

namespace waysmith {

#ifdef WAYSMITH_MESH_X86

class MeshQuad {
public:
    MeshQuad() = default;
    explicit MeshQuad(float all) : lanes_(_mm_set1_ps(all)) {}
    explicit MeshQuad(const MeshPoint& point, float spare = 0)
        : lanes_(_mm_setr_ps(point[0], point[1], point[2], spare)) {}

    float operator[](int lane) const { return lanes_[lane]; }
    [[nodiscard]] MeshPoint point() const { return {lanes_[0], lanes_[1], lanes_[2]}; }
    [[nodiscard]] std::array<int, 3> truncated() const {
        using Whole = int __attribute__((vector_size(16)));
        const Whole whole = __builtin_convertvector(lanes_, Whole);
        return {whole[0], whole[1], whole[2]};
    }

    friend MeshQuad operator+(MeshQuad a, MeshQuad b) { return MeshQuad(a.lanes_ + b.lanes_); }
    friend MeshQuad operator-(MeshQuad a, MeshQuad b) { return MeshQuad(a.lanes_ - b.lanes_); }
    friend MeshQuad operator*(MeshQuad a, MeshQuad b) { return MeshQuad(a.lanes_ * b.lanes_); }
    friend MeshQuad operator/(MeshQuad a, MeshQuad b) { return MeshQuad(a.lanes_ / b.lanes_); }
    friend MeshQuad lesser(MeshQuad a, MeshQuad b) {
        return MeshQuad(_mm_min_ps(a.lanes_, b.lanes_));
    }
    friend MeshQuad greater(MeshQuad a, MeshQuad b) {
        return MeshQuad(_mm_max_ps(a.lanes_, b.lanes_));
    }

private:
    explicit MeshQuad(__m128 lanes) : lanes_(lanes) {}

    __m128 lanes_;
};

#else

class MeshQuad {
public:
    MeshQuad() = default;
    explicit MeshQuad(float all) : lanes_{all, all, all, all} {}
    explicit MeshQuad(const MeshPoint& point, float spare = 0)
        : lanes_{point[0], point[1], point[2], spare} {}

    float operator[](int lane) const { return lanes_[lane]; }
    [[nodiscard]] MeshPoint point() const { return {lanes_[0], lanes_[1], lanes_[2]}; }
    [[nodiscard]] std::array<int, 3> truncated() const {
        return {static_cast<int>(lanes_[0]), static_cast<int>(lanes_[1]),
                static_cast<int>(lanes_[2])};
    }

    friend MeshQuad operator+(MeshQuad a, MeshQuad b) {
        return a.with(b, [](float p, float q) { return p + q; });
    }
    friend MeshQuad operator-(MeshQuad a, MeshQuad b) {
        return a.with(b, [](float p, float q) { return p - q; });
    }
    friend MeshQuad operator*(MeshQuad a, MeshQuad b) {
        return a.with(b, [](float p, float q) { return p * q; });
    }
    friend MeshQuad operator/(MeshQuad a, MeshQuad b) {
        return a.with(b, [](float p, float q) { return p / q; });
    }
    friend MeshQuad lesser(MeshQuad a, MeshQuad b) {
        return a.with(b, [](float p, float q) { return p < q ? p : q; });
    }
    friend MeshQuad greater(MeshQuad a, MeshQuad b) {
        return a.with(b, [](float p, float q) { return p > q ? p : q; });
    }

private:
    template <class Operation>
    [[nodiscard]] MeshQuad with(MeshQuad other, Operation operation) const {
        for (int lane = 0; lane < 4; ++lane)
            other.lanes_[lane] = operation(lanes_[lane], other.lanes_[lane]);
        return other;
    }

    std::array<float, 4> lanes_;
};

#endif

/// A box in the form that is quick to grow.
struct MeshQuadBox {
    MeshQuad low;
    MeshQuad high;

    static MeshQuadBox empty() { return {MeshQuad(meshInfinity), MeshQuad(-meshInfinity)}; }

    /// Wider than the triangle by more than rounding can move its corners in the ray test, so that
    /// no box turns away a ray that the triangle's neighbour leaves to it.
    static MeshQuadBox padded(const MeshTriangle& triangle) {
        const MeshQuad a(triangle[0]);
        const MeshQuad b(triangle[1]);
        const MeshQuad c(triangle[2]);
        const MeshQuad low = lesser(lesser(a, b), c);
        const MeshQuad high = greater(greater(a, b), c);
        const MeshQuad size = high - low;
        // The second term keeps the first from being rounded away far from the origin.
        const MeshQuad pad = MeshQuad((size[0] + size[1] + size[2]) * 0x1p-20F) +
                             greater(high, MeshQuad(0.0F) - low) * MeshQuad(0x1p-23F);
        return {low - pad, high + pad};
    }

    void add(const MeshQuadBox& other) {
        low = lesser(low, other.low);
        high = greater(high, other.high);
    }

    [[nodiscard]] float halfArea() const {
        const MeshQuad size = high - low;
        return size[0] * size[1] + size[2] * (size[0] + size[1]);
    }

    [[nodiscard]] MeshBox box() const { return {low.point(), high.point()}; }
};

} // namespace waysmith
