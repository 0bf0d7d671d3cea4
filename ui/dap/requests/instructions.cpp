// The shader as SPIR-V. An instruction's address is its place in that listing.
#include "debugger/disassembly.h"
#include "ui/dap/requests/requests.h"

#include <charconv>

namespace reticle::dap {
namespace {

// Clients ask for what lies before the first instruction, and that needs addresses too.
constexpr int64_t firstAddress = 0x10000;
constexpr int64_t mostInstructions = 100000;

std::string addressOf(int64_t place) {
    return fmt::format("{:#x}", std::max<int64_t>(firstAddress + place, 0));
}

int64_t placeOf(const std::string& address) {
    const bool isHex = address.starts_with("0x");
    const char* const end = address.data() + address.size();
    uint32_t number = 0;
    const auto [parsed, problem] =
        std::from_chars(address.data() + (isHex ? 2 : 0), end, number, isHex ? 16 : 10);
    if (problem != std::errc() || parsed != end)
        fail("bad-arguments", "'{}' is no instruction's address", address);
    return number - firstAddress;
}

Json listInstructions(Adapter& adapter, const Arguments& arguments) {
    const int64_t first = placeOf(arguments["memoryReference"].text()) + arguments["offset"].integerOr(0) +
                          arguments["instructionOffset"].integerOr(0);
    const int64_t end = first + arguments["instructionCount"].integer(0, mostInstructions);
    const std::vector<DisassembledInstruction> instructions = adapter.session().disassembly().instructions;
    Json list = Json::array();
    for (int64_t place = first; place < end; ++place) {
        const bool exists = place >= 0 && place < std::ssize(instructions);
        Json json = Json::object(
            {{"address", addressOf(place)}, {"instruction", exists ? instructions[place].text : ""}});
        if (!exists) {
            json.add("presentationHint", "invalid");
        } else if (instructions[place].line != 0) {
            json.add("location", adapter.sources.describe(instructions[place].file));
            json.add("line", adapter.style.lineToClient(instructions[place].line));
        }
        list.append(json);
    }
    return Json::object({{"instructions", list}});
}

} // namespace

std::optional<std::string> instructionPointerOf(Session& session) {
    const std::optional<size_t> current = session.disassembly().current;
    return current ? std::optional(addressOf(static_cast<int64_t>(*current))) : std::nullopt;
}

std::vector<RequestKind> instructionRequests() {
    return {{"disassemble", listInstructions}};
}

} // namespace reticle::dap
