#include "capture/editor_link.hpp"

namespace waysmith::capture {

std::string greetingWith(std::string_view token) {
    std::string greeting = headerOf(greetingMark, formatVersion).append(token);
    greeting.resize(headerBytes + mostTokenBytes);
    return greeting;
}

std::string blockOfEdits(std::vector<WorldEdit> edits) {
    Archive archive;
    describeEdits(archive, edits);
    std::string block;
    appendBlock(block, archive.values());
    return block;
}

void EditorMessages::checkGreeting() {
    // A browser cannot choose the first bytes that it sends, so a web page gets no further.
    if (!greetingMark.starts_with(std::string_view(received_).substr(0, greetingMark.size()))) {
        state_ = State::Refused;
    } else if (received_.size() >= headerBytes && versionIn(received_) != formatVersion) {
        refusal_ = headerOf(wrongVersionMark, formatVersion);
        state_ = State::Refused;
    } else if (received_.size() >= greeting_.size()) {
        // The time that this takes says nothing of how much was right.
        unsigned difference = 0;
        for (std::size_t index = 0; index < greeting_.size(); ++index)
            difference |= static_cast<unsigned char>(greeting_[index] ^ received_[index]);
        if (difference != 0) refusal_ = headerOf(wrongTokenMark, formatVersion);
        state_ = difference == 0 ? State::Accepted : State::Refused;
        received_.erase(0, greeting_.size());
    }
}

std::vector<std::vector<WorldEdit>> EditorMessages::take(std::string_view bytes) {
    if (state_ != State::Refused) received_.append(bytes);
    if (state_ == State::Greeting) checkGreeting();
    std::vector<std::vector<WorldEdit>> batches;
    std::string_view left = received_;
    while (state_ == State::Accepted) {
        const NextBlock block(left, maxEditBlockBytes);
        if (block.state == NextBlock::State::Unfinished) break;
        Archive archive(block.values);
        std::vector<WorldEdit> edits;
        if (block.state == NextBlock::State::Whole) describeEdits(archive, edits);
        if (archive.expect(block.state == NextBlock::State::Whole && archive.isAtEnd())) {
            batches.push_back(std::move(edits));
            left.remove_prefix(block.size);
        } else {
            state_ = State::Refused;
        }
    }
    received_.erase(0, received_.size() - left.size());
    return batches;
}

} // namespace waysmith::capture
