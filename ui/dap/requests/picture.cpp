// Reticle's own requests, with which an editor shows the picture and picks in it.
#include "base/saving/image_encoding.h"
#include "ui/dap/requests/requests.h"

namespace reticle::dap {
namespace {

std::string base64Of(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t at = 0; at < bytes.size(); at += 3) {
        const size_t count = std::min<size_t>(bytes.size() - at, 3);
        uint32_t bits = 0;
        for (size_t index = 0; index < count; ++index)
            bits |= static_cast<unsigned char>(bytes[at + index]) << (16 - 8 * index);
        for (size_t index = 0; index < 4; ++index)
            text += index <= count ? digits[bits >> (18 - 6 * index) & 63] : '=';
    }
    return text;
}

Json drawPicture(Adapter& adapter, const Arguments& /*arguments*/) {
    Session& session = adapter.session();
    const std::string& at = adapter.config.at;
    const Inbox::Work work(adapter.inbox, session.progress(), [](const Message& message) {
        return message.command == "reticle/pick" ? Inbox::Treatment::Waits : interruptsToStop(message);
    });
    const Rendering rendering =
        at == "/" ? session.render({.backend = session.options().backend}) : session.fetch("/" + at);
    if (!rendering.picture)
        fail("no-picture", "there is no picture: the result is the buffer '{}'", rendering.resource);
    return Json::object({{"width", rendering.picture->width},
                         {"height", rendering.picture->height},
                         {"png", base64Of(encodePng(*rendering.picture))}});
}

Json pickAnother(Adapter& adapter, const Arguments& arguments) {
    Session& session = adapter.session();
    const Inbox::Work work(adapter.inbox, session.progress());
    enter(session, pickOf(arguments), "/" + adapter.config.at);
    adapter.afterwards([&adapter] {
        if (!adapter.isConfigured)
            return notePlace(adapter);
        adapter.channel.event("continued", Json::object({{"threadId", 1}, {"allThreadsContinued", true}}));
        startInvocation(adapter, false);
    });
    return Json::object();
}

} // namespace

std::vector<RequestKind> pictureRequests() {
    return {{"reticle/picture", drawPicture}, {"reticle/pick", pickAnother}};
}

} // namespace reticle::dap
