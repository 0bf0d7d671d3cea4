#include "tests/fuzz/targets/protocols/command_lines.h"

#include "ui/cli/commands/command.h"
#include "ui/cli/output/prose.h"

#include <fmt/format.h>

namespace reticle::fuzz {
namespace {

constexpr std::string_view tellingWords =
    "0 1 2 3 8 14 15 -1 0.5 1e38 nan 2147483647 2147483648 4294967295 9223372036854775807 "
    "-9223372036854775808 18446744073709551615 0-0 1-0 1-18446744073709551615 0,0 0,0,9,9 "
    "2147483647,2147483647,2147483647,2147483647 me total uv color bias sums sums[1] sums[0:9] sums[-1] "
    "pair. "
    "pair.weights[me] square main Sums color0 depth pipeline compute fragment vertex geometry emulator "
    "vec3,mat4 "
    "/ .. /resources /performance /commands/cb0 /commands/cb0/re0/draw0 /commands/cb0/ce1/disp0 sum.comp:15 "
    "flat.frag sum.comp a.png a.csv a.npy a.exr a.obj a.json a.rtrace Sums=a.npy if ( ] { {me} \" ' = \xff "
    "\x1b "
    "--after --all --as --at --counters --deadline --expect --export --fragment --hit --ignore --instance "
    "--layer "
    "--level --limit --line --log --on --out --range --region --repeat --resource --revert --runs --sample "
    "--stage --step --strict --tolerance";

} // namespace

std::string madeUpCommand(Random& random) {
    const DebugCommand& command = oneOf(oneOf(commandTopics(), random).commands, random);
    const std::vector<std::string_view> examples = piecesOf(command.example, "\n");
    std::string line(examples.empty() || random() % 2 == 0 ? command.name : oneOf(examples, random));
    for (size_t changes = random() % 3; changes > 0; --changes)
        line = changedCommand(line, random);
    return line;
}

std::string changedCommand(const std::string& line, Random& random) {
    static const std::vector<std::string_view> telling = piecesOf(tellingWords, " ");
    std::vector<std::string_view> words = piecesOf(line, " ");
    // The first word stays, since it names the command.
    auto place = words.end() - static_cast<ptrdiff_t>(words.empty() ? 0 : random() % words.size());
    const bool drops = place != words.end() && random() % 3 != 0;
    if (drops)
        place = words.erase(place);
    if (!drops || random() % 4 != 0) {
        place = words.insert(place, oneOf(telling, random));
        if (place->starts_with("--"))
            words.insert(place + 1, oneOf(telling, random));
    }
    return fmt::to_string(fmt::join(words, " "));
}

} // namespace reticle::fuzz
