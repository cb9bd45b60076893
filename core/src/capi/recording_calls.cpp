// Recording a world, and listening for an editor.
#include "capi/open_world.hpp"

#include <waysmith/capture/recorder.hpp>

namespace waysmith::capi {
namespace {

struct OpenRecorder : OnWorld {
    static constexpr std::string_view noun = "recorder";
    OpenRecorder(OpenWorld& shared, Recorder made) : OnWorld(shared), recorder(std::move(made)) {}
    OpenRecorder(const OpenRecorder&) = delete;
    OpenRecorder& operator=(const OpenRecorder&) = delete;
    ~OpenRecorder() {
        const std::scoped_lock lock(mutex());
        recorder.finish();
    }

    Recorder recorder;
};

/// Publishes `start(call, live)`.
template <class Start>
WsStatus startRecorder(WsNavigation* navigation, WsRecorder** recorder, WsStatus ifRefused,
                       const Start& start) {
    const NewHandle made(recorder);
    return withLive(navigation, [&](Call& call, OpenWorld& world, LiveNavigation& live) {
        if (!call.needs({static_cast<const void*>(recorder)})) return;
        Result<Recorder> own = start(call, live);
        if (!call.failed() && call.accept(own, ifRefused))
            made.publish(call, std::make_shared<OpenRecorder>(world, *std::move(own)));
    });
}

ListenOptions readListening(Call& call, const WsListening& given) {
    ListenOptions options{std::string(call.text(given.token))};
    const auto port = static_cast<int>(call.number(given.port, "port", -1, UINT16_MAX));
    if (port != 0) options.port = static_cast<std::uint16_t>(std::max(port, 0));
    if (const std::string_view address = call.text(given.address); !address.empty())
        options.address = address;
    return options;
}

} // namespace
} // namespace waysmith::capi

using namespace waysmith;
using namespace waysmith::capi;

WsStatus wsRecordToFile(WsNavigation* navigation, const char* file, WsRecorder** recorder) {
    return startRecorder(navigation, recorder, WsBadFile, [&](Call& call, LiveNavigation& live) {
        const std::string_view name = call.text(file);
        return call.needs({file}) ? Recorder::toFile(live, std::u8string(name.begin(), name.end()))
                                  : Error();
    });
}

WsStatus wsRecordToSink(WsNavigation* navigation, WsSink sink, void* context,
                        WsRecorder** recorder) {
    const auto take = [=](std::span<const std::byte> bytes) {
        const InCallback inside;
        return sink(reinterpret_cast<const uint8_t*>(bytes.data()), countInC(bytes.size()),
                    context) != 0;
    };
    return startRecorder(
        navigation, recorder, WsBadArgument, [&](Call& call, LiveNavigation& live) {
            return call.expect(sink != nullptr, "a pointer is null") ? Recorder::toSink(live, take)
                                                                     : Error();
        });
}

WsStatus wsRecordInRing(WsNavigation* navigation, uint32_t bytes, WsRecorder** recorder) {
    return startRecorder(navigation, recorder, WsBadArgument,
                         [&](Call& /*call*/, LiveNavigation& live) {
                             return Recorder::inRing(live, bytes > 0 ? bytes : usualRingBytes);
                         });
}

WsStatus wsRingContents(WsRecorder* recorder, WsBlob** blob) {
    const NewHandle made(blob);
    return with<OpenRecorder>(recorder, [&](Call& call, OpenRecorder& open) {
        publishBlob(call, made, open.recorder.bytes());
    });
}

WsStatus wsListenForEditor(WsNavigation* navigation, const WsListening* listening,
                           WsRecorder** recorder) {
    return startRecorder(navigation, recorder, WsBadArgument,
                         [&](Call& call, LiveNavigation& live) {
                             const ListenOptions options = readListening(call, call.one(listening));
                             return call.failed() ? Error() : Recorder::forEditor(live, options);
                         });
}

WsStatus wsEditorAddress(const WsRecorder* recorder, char* text, uint32_t capacity,
                         uint32_t* count) {
    return with<OpenRecorder>(recorder, [&](Call& call, const OpenRecorder& open) {
        call.giveText(open.recorder.address(), text, capacity, count);
    });
}

WsStatus wsEditorToken(const WsRecorder* recorder, char* text, uint32_t capacity, uint32_t* count) {
    return with<OpenRecorder>(recorder, [&](Call& call, const OpenRecorder& open) {
        call.giveText(open.recorder.token(), text, capacity, count);
    });
}

WsStatus wsIsEditorAttached(const WsRecorder* recorder, WsBool* isAttached) {
    return with<OpenRecorder>(recorder, [&](Call& call, const OpenRecorder& open) {
        if (call.needs({isAttached})) *isAttached = inC(open.recorder.isAttached());
    });
}

WsStatus wsEndFrame(WsNavigation* navigation, WsBool* wasEdited) {
    return with<OpenWorld>(navigation, [&](Call& call, OpenWorld& world) {
        if (!call.needs({wasEdited})) return;
        *wasEdited = inC(world.endFrame());
        if (*wasEdited != 0) world.noteChange();
    });
}

WsStatus wsFinishRecording(WsRecorder* recorder) {
    return with<OpenRecorder>(recorder, [&](Call& call, OpenRecorder& open) {
        call.accept(open.recorder.finish(), WsBadFile);
    });
}
