// Where a capture's blocks go.
#pragma once

#include <waysmith/capture/recorder.hpp>

namespace waysmith::capture {

/// Its journal calls it under a lock.
class Output {
public:
    virtual ~Output() = default;

    /// Whether it takes blocks now. It does not before its first keyframe.
    [[nodiscard]] virtual bool isOpen() const = 0;
    [[nodiscard]] virtual bool wantsKeyframe() const = 0;
    virtual void writeKeyframe(std::string_view block) = 0;
    virtual void write(std::string_view block) = 0;

    /// Once a frame. It gives the batches of edits that an editor has sent.
    virtual std::vector<std::vector<WorldEdit>> poll() { return {}; }

    std::optional<Error> fault{};
};

class SinkOutput final : public Output {
public:
    using Sink = std::function<std::optional<Error>(std::span<const std::byte>)>;
    explicit SinkOutput(Sink sink) : sink_(std::move(sink)) {}

    [[nodiscard]] bool isOpen() const override { return hasBegun_ && !fault; }
    [[nodiscard]] bool wantsKeyframe() const override { return !hasBegun_ && !fault; }
    void writeKeyframe(std::string_view block) override;
    void write(std::string_view block) override;

private:
    Sink sink_;
    bool hasBegun_ = false;
};

/// It holds whole stretches, each from a keyframe, and drops the oldest to make room.
class RingOutput final : public Output {
public:
    explicit RingOutput(std::size_t capacity) : capacity_(capacity) { bytes_.reserve(capacity); }

    [[nodiscard]] bool isOpen() const override { return !starts_.empty() && !isFull_ && !fault; }
    [[nodiscard]] bool wantsKeyframe() const override;
    void writeKeyframe(std::string_view block) override;
    void write(std::string_view block) override;

    /// A whole capture.
    [[nodiscard]] std::vector<std::byte> contents() const;

private:
    std::size_t capacity_;
    std::string bytes_;
    /// These count all that was ever written.
    std::vector<std::uint64_t> starts_;
    std::uint64_t endOfKeyframe_ = 0;
    std::uint64_t end_ = 0;
    bool isFull_ = false; ///< Of one stretch, as the world has had no rest in which to be saved.
};

/// The block that ends a capture.
std::string endBlock();

} // namespace waysmith::capture
