// Every write to one element of a buffer.
#include "debugger/writers/history_source.h"
#include "debugger/writers/named_element.h"
#include "debugger/writers/shader_writes.h"
#include "debugger/writers/transfer_writes.h"

#include <algorithm>

namespace reticle {
namespace {

Value valueAfter(const HistorySource& source, const NamedElement& named, size_t commandCount,
                 const char* name) {
    const auto [id, offset, size] = named.element;
    const Blob contents = source.replayer.contentsAt(source.backend, source.frame, commandCount, {id}).at(id);
    return named.valueIn(contents.bytes().subspan(offset, size), name);
}

void addWritesOf(const HistorySource& source, size_t command, const NamedElement& named, size_t room,
                 ElementHistory& history) {
    const auto addWhole = [&](const std::string& what) {
        ++history.total;
        if (room != 0)
            history.writes.push_back({.command = source.tree.nodeOf(command).row.path,
                                      .what = what,
                                      .after = valueAfter(source, named, command + 1, "after")});
    };
    if (const std::optional<TransferWrite> write = transferWriteOf(source.frame, command, named.element))
        addWhole(write->what);
    if (!mayStoreTo(source, command, named.element))
        return;
    try {
        const ElementStores stores = storesOf(source, command, {named.element}, room).front();
        InvocationNamer namer(source, command);
        history.total += stores.total;
        for (const ShaderStore& store : stores.first)
            history.writes.emplace_back(namer.describe(store)).after = named.valueIn(store.after, "after");
    } catch (const Error& error) {
        if (error.code() != "unsupported")
            throw;
        history.notices.push_back(fmt::format("{} may write it, but its invocations are unknown: {}",
                                              source.tree.nodeOf(command).row.path, error.what()));
        addWhole("unknown");
    }
}

} // namespace

ElementHistory Session::history(const std::string& element, size_t limit) {
    const HistorySource source = historySourceOf(*state_);
    const NamedElement named = findElement(source, state_->spot({}), element, [&](const std::string& index) {
        if (!state_->picked)
            fail("bad-arguments", "an index must be a whole number while no invocation is picked, not '{}'",
                 index);
        const Value value = evaluate(index);
        if (const auto* number = std::get_if<uint32_t>(&value.scalar))
            return int64_t{*number};
        if (const auto* number = std::get_if<int32_t>(&value.scalar))
            return int64_t{*number};
        fail("type-error", "the index '{}' is not an integer with a value", index);
    });
    ElementHistory history{element, valueAfter(source, named, 0, "first")};
    for (size_t command = 0; command < source.frame.commands.size(); ++command) {
        source.progress.throwIfCancelled();
        addWritesOf(source, command, named, limit == 0 ? SIZE_MAX : limit - history.writes.size(), history);
    }
    return history;
}

} // namespace reticle
