// No call here waits, and no thread is started: the game polls once a frame.
#include "capture/listener.hpp"

#ifdef __EMSCRIPTEN__

waysmith::Result<std::unique_ptr<waysmith::capture::Listener>>
waysmith::capture::Listener::open(const ListenOptions& /*options*/) {
    return Error{"a web page cannot listen for an editor; record to a sink or in a ring"};
}

#else

#include "capture/editor_link.hpp"

#include <waysmith/base/text.hpp>

// The game may link another version of Asio.
#define asio waysmith_asio // NOLINT(readability-identifier-naming)
#define ASIO_STANDALONE
#define ASIO_NO_DEPRECATED
#ifndef __cpp_exceptions
#define ASIO_NO_EXCEPTIONS
#define ASIO_DISABLE_SOURCE_LOCATION
#endif
#ifndef __cpp_rtti
#define ASIO_NO_TYPEID
#endif
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

#include <deque>
#include <list>
#include <random>

#ifndef __cpp_exceptions
template <class Exception>
void asio::detail::throw_exception(const Exception& /*exception*/) {
    std::abort();
}
#endif

namespace waysmith::capture {
namespace {

using asio::ip::tcp;

std::string randomToken() {
    constexpr std::string_view digits = "0123456789abcdef";
    std::random_device source;
    std::string token(32, '0');
    for (char& digit : token)
        digit = digits[source() % digits.size()];
    return token;
}

class SocketListener final : public Listener {
public:
    asio::error_code listen(const tcp::endpoint& place) {
        asio::error_code code;
        acceptor_.open(place.protocol(), code);
#ifndef _WIN32 // There it would let another program share the port.
        if (!code) acceptor_.set_option(tcp::acceptor::reuse_address(true), code);
#endif
        // Or else `accept` would wait for another caller when one has already gone.
        if (!code) acceptor_.set_option(tcp::acceptor::enable_connection_aborted(true), code);
        if (!code) acceptor_.bind(place, code);
        if (!code) acceptor_.listen(tcp::acceptor::max_listen_connections, code);
        if (!code) acceptor_.non_blocking(true, code);
        if (code) return code;
        const std::string host = place.address().to_string();
        address = (place.address().is_v6() ? "[" + host + "]" : host) + ":" +
                  std::to_string(acceptor_.local_endpoint(code).port());
        return code;
    }

    [[nodiscard]] bool isOpen() const override { return editor_ && editor_->hasKeyframe && !fault; }
    [[nodiscard]] bool wantsKeyframe() const override {
        return editor_ && !editor_->hasKeyframe && !fault;
    }

    void writeKeyframe(std::string_view block) override {
        editor_->mostUnsent = std::max(editor_->mostUnsent, mostBehind + 2 * block.size());
        if (!std::exchange(editor_->hasKeyframe, true)) write(headerOf(fileMark, formatVersion));
        if (editor_) write(block);
    }

    void write(std::string_view block) override {
        editor_->unsent.emplace_back(block);
        editor_->unsentBytes += block.size();
        if (!editor_->send() || editor_->unsentBytes > editor_->mostUnsent) editor_.reset();
    }

    std::vector<std::vector<WorldEdit>> poll() override {
        // A frame that is being sent has system calls enough, and a second editor can wait.
        constexpr unsigned framesBetweenLooks = 8;
        if (!editor_ || ++polls_ % framesBetweenLooks == 0) acceptCallers();
        std::vector<std::vector<WorldEdit>> batches;
        if (editor_ && (!receive(*editor_, batches) || fault)) editor_.reset();
        std::erase_if(callers_, [&](std::unique_ptr<Connection>& caller) {
            if (!receive(*caller, batches)) return true;
            if (caller->messages.state() == EditorMessages::State::Greeting) return false;
            // One that has vanished never hangs up, so the newer takes its place.
            editor_ = std::move(caller);
            return true;
        });
        return batches;
    }

private:
    static constexpr std::size_t mostBehind = std::size_t{32} << 20U;
    static constexpr std::size_t mostCallers = 4;

    struct Connection {
        tcp::socket socket;
        EditorMessages messages;
        std::deque<std::string> unsent{};
        std::size_t unsentBytes = 0;
        std::size_t sentOfFirst = 0;
        std::size_t mostUnsent = 0;
        bool hasKeyframe = false;

        /// As much as the system takes at once. False if the other end has gone.
        bool send() {
            asio::error_code code;
            while (!unsent.empty() && !code) {
                const std::size_t sent =
                    socket.write_some(asio::buffer(unsent.front()) + sentOfFirst, code);
                unsentBytes -= sent;
                sentOfFirst += sent;
                if (sentOfFirst < unsent.front().size()) break;
                unsent.pop_front();
                sentOfFirst = 0;
            }
            return !code || code == asio::error::would_block;
        }
    };

    void acceptCallers() {
        for (std::size_t count = 0; count < mostCallers; ++count) {
            asio::error_code code;
            tcp::socket socket = acceptor_.accept(code);
            if (!code) socket.non_blocking(true, code);
            if (!code) socket.set_option(tcp::no_delay(true), code);
            if (code) return;
            if (callers_.size() == mostCallers) callers_.pop_front();
            callers_.push_back(
                std::make_unique<Connection>(Connection{std::move(socket), EditorMessages(token)}));
        }
    }

    /// False if the connection is over.
    bool receive(Connection& own, std::vector<std::vector<WorldEdit>>& batches) {
        asio::error_code code;
        const std::size_t count = own.socket.read_some(asio::buffer(buffer_), code);
        if (code) return code == asio::error::would_block;
        std::ranges::move(own.messages.take({buffer_.data(), count}), std::back_inserter(batches));
        if (own.messages.state() != EditorMessages::State::Refused) return true;
        own.socket.write_some(asio::buffer(own.messages.refusal()), code);
        return false;
    }

    asio::io_context context_;
    tcp::acceptor acceptor_{context_};
    std::list<std::unique_ptr<Connection>> callers_; ///< Who have not yet given a token.
    std::unique_ptr<Connection> editor_;
    unsigned polls_ = 0;
    std::vector<char> buffer_ = std::vector<char>(std::size_t{64} << 10U); ///< A frame's worth.
};

} // namespace

Result<std::unique_ptr<Listener>> Listener::open(const ListenOptions& options) {
    auto listener = std::make_unique<SocketListener>();
    listener->token = options.token.empty() ? randomToken() : options.token;
    if (listener->token.size() < leastTokenBytes || listener->token.size() > mostTokenBytes)
        return Error{"a token must have from 8 to 64 bytes"};
    asio::error_code code;
    const auto host = asio::ip::make_address(options.address, code);
    if (code) return Error{inQuotes(options.address) + " is not an address such as 127.0.0.1"};
    code = listener->listen({host, options.port});
    if (code)
        return Error{"cannot listen on port " + std::to_string(options.port) + " of " +
                     options.address + ": " + code.message()};
    return std::unique_ptr<Listener>(std::move(listener));
}

} // namespace waysmith::capture

#undef asio
#endif
