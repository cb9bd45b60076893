#include <waysmith/base/files.hpp>
#include <waysmith/base/text.hpp>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace waysmith {
namespace {

template <class Bytes>
Result<Bytes> readWhole(const std::filesystem::path& file, std::size_t maxBytes) {
    const auto failure = [&](const std::string& cause) { return Error{cause, displayName(file)}; };
    std::error_code code;
    const auto status = std::filesystem::status(file, code);
    if (code) return failure("cannot be opened: " + code.message());
    if (std::filesystem::is_directory(status)) return failure("is a folder, not a file");
    if (!std::filesystem::is_regular_file(status)) return failure("is not a regular file");

    const auto size = std::filesystem::file_size(file, code);
    if (code) return failure("cannot be opened: " + code.message());
    if (size > maxBytes) {
        return failure("the file has " + std::to_string(size) + " bytes; the limit is " +
                       std::to_string(maxBytes / megabyte) + " MB");
    }

    std::ifstream stream(file, std::ios::binary);
    if (!stream) return failure("cannot be opened: " + std::generic_category().message(errno));
    Bytes bytes(static_cast<std::size_t>(size), {});
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
        return failure("cannot be read past byte " + std::to_string(stream.gcount()));
    }
    return bytes;
}

} // namespace

std::string displayName(const std::filesystem::path& file) {
    const std::u8string name = file.u8string();
    return {name.begin(), name.end()};
}

Result<std::vector<std::byte>> readBinaryFile(const std::filesystem::path& file,
                                              std::size_t maxBytes) {
    return readWhole<std::vector<std::byte>>(file, maxBytes);
}

Result<std::string> readTextFile(const std::filesystem::path& file) {
    auto bytes = readWhole<std::string>(file, maxTextFileBytes);
    if (!bytes) return bytes;
    return toUtf8(*std::move(bytes));
}

} // namespace waysmith
