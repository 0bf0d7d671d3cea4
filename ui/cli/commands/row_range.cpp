#include "ui/cli/commands/row_range.h"

namespace reticle {

RowRange::RowRange(Request& request) {
    takeFrom(request);
    // After a move the same command would lead on to another node.
    const bool moves = request.command.name == "go" || request.command.repeats;
    command_ = moves ? "list" : trimmed(fmt::format("{} {}", request.command.name, request.words.peekAll()));
    command_ += request.words.takenOptions();
}

void RowRange::takeFrom(Request& request) {
    wasGiven_ = request.words.flag("--all");
    if (wasGiven_)
        return;
    count_ = request.limit;
    const std::string_view last = request.words.peekLast();
    const size_t dash = last.find('-');
    if (dash == std::string_view::npos || last.find_first_not_of("0123456789-") != std::string_view::npos)
        return;
    first_ = wholeNumber<uint64_t>(last.substr(0, dash), "N");
    count_ = wholeNumber(last.substr(dash + 1), "M", first_) - first_ + 1;
    wasGiven_ = true;
    request.words.lastWord("N-M");
}

uint64_t RowRange::end(uint64_t total) const {
    if (first_ > 0 && first_ >= total)
        fail("bad-arguments", "there is no row {} among {}; they count from 0", first_,
             counted(total, "row"));
    return count_ == 0 ? total : first_ + std::min(count_, total - first_);
}

void RowRange::markIfPart(Reply& reply, uint64_t total) const {
    const uint64_t next = end(total);
    if (next - first_ == total)
        return;
    reply.json.add("truncated", true);
    reply.json.add("total", total);
    reply.text.add(fmt::format("Rows {}-{} of {} ", first_, next - 1, total), Style::Faint);
    reply.isCut = true;
    reply.rest = next == total
                     ? fmt::format("{} 0-{}", command_, std::min(count_, first_) - 1)
                     : fmt::format("{} {}-{}", command_, next, next + std::min(count_, total - next) - 1);
}

} // namespace reticle
