#include "ui/cli/commands/row_range.h"

namespace reticle {

RowRange::RowRange(Request& request) : wasGiven_(request.words.flag("--all")) {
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
    if (end(total) - first_ == total)
        return;
    reply.json.add("truncated", true);
    reply.json.add("total", total);
    reply.text.line(
        fmt::format("(rows {}-{} of {}; N-M or --all shows others)", first_, end(total) - 1, total),
        Style::Faint);
}

} // namespace reticle
