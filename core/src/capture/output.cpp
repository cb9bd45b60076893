#include "capture/output.hpp"

#include "capture/events.hpp"

namespace waysmith::capture {

std::string endBlock() {
    Archive archive;
    Event end = End();
    describe(archive, end);
    std::string block;
    appendBlock(block, archive.values());
    return block;
}

void SinkOutput::writeKeyframe(std::string_view block) {
    if (!std::exchange(hasBegun_, true)) write(headerOf(fileMark, formatVersion));
    write(block);
}

void SinkOutput::write(std::string_view block) {
    if (!fault) fault = sink_(std::as_bytes(std::span(block)));
}

bool RingOutput::wantsKeyframe() const {
    return !fault && (starts_.empty() || isFull_ || end_ - endOfKeyframe_ >= capacity_ / 4);
}

void RingOutput::writeKeyframe(std::string_view block) {
    if (block.size() > (starts_.empty() ? capacity_ / 4 : capacity_ / 2)) {
        fault = {"a ring of " + std::to_string(capacity_) +
                 " bytes is too small for this world; give it at least " +
                 std::to_string(4 * block.size())};
        return;
    }
    // What followed a full ring's last block is lost, so the next stretch does not follow on.
    if (std::exchange(isFull_, false)) starts_.clear();
    starts_.push_back(end_);
    write(block);
    endOfKeyframe_ = end_;
}

void RingOutput::write(std::string_view block) {
    const auto fitsAfter = [&](std::uint64_t start) {
        return end_ + block.size() - start <= capacity_;
    };
    isFull_ = !fitsAfter(starts_.back());
    if (isFull_) return;
    starts_.erase(starts_.begin(), std::ranges::find_if(starts_, fitsAfter));
    while (!block.empty()) {
        const auto at = static_cast<std::size_t>(end_ % capacity_);
        const std::string_view part = block.substr(0, capacity_ - at);
        bytes_.replace(at, part.size(), part);
        block.remove_prefix(part.size());
        end_ += part.size();
    }
}

std::vector<std::byte> RingOutput::contents() const {
    const auto size = static_cast<std::size_t>(end_ - starts_.front());
    const std::string_view all = bytes_;
    const std::string_view older =
        all.substr(static_cast<std::size_t>(starts_.front() % capacity_), size);
    std::vector<std::byte> contents;
    const auto append = [&](std::string_view part) {
        const auto bytes = std::as_bytes(std::span(part));
        contents.insert(contents.end(), bytes.begin(), bytes.end());
    };
    append(headerOf(fileMark, formatVersion));
    append(older);
    append(all.substr(0, size - older.size()));
    if (!isFull_ && !fault) append(endBlock());
    return contents;
}

} // namespace waysmith::capture
