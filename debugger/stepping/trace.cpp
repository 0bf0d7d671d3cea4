#include "debugger/stepping/trace.h"

#include "debugger/variables/scope.h"

namespace reticle {

Value assignedValue(Timeline& timeline, const Op& op, size_t limit) {
    const Product& product = timeline.program().symbols.products[op.operation.immediate];
    const std::span<const Slot> operands = timeline.program().operands(op);
    ValueSource source = pickedSource(timeline);
    const auto picked = source.registers;

    std::string name = product.name;
    for (uint32_t index = 0; index < product.indexes && name.find("[]") != std::string::npos; ++index)
        name.insert(name.find("[]") + 1, std::to_string(static_cast<int32_t>(picked(operands[index]).bits)));
    source.registers = [&](Slot word) { return picked(operands[product.indexes + word]); };
    return readValue(source, {.type = product.type}, name, {limit, product.followsValues});
}

Trace traceRun(Timeline& timeline, const std::optional<CodePlace>& only, size_t limit) {
    const Symbols& symbols = timeline.program().symbols;
    Trace trace;
    // A statement goes on assigning after the calls that it makes, so each call has its own open row.
    std::vector<std::optional<size_t>> openRows(symbols.calls.size());
    const auto startRow = [&] {
        if (!timeline.isAtStatement())
            return false;
        const StopSite& site = timeline.site();
        const std::string& file = symbols.files[site.place.file];
        const bool isWanted = !only || (only->line == site.place.line && only->file == file);
        trace.total += isWanted ? 1 : 0;
        openRows[site.call.index].reset();
        if (isWanted && (limit == 0 || trace.rows.size() < limit)) {
            openRows[site.call.index] = trace.rows.size();
            trace.rows.push_back({timeline.step(), file, site.place.line});
        }
        return false;
    };
    timeline.seekMoment(0);
    startRow();
    timeline.forward(startRow, [&](const Op& op) {
        if (const std::optional<size_t> row = openRows[symbols.products[op.operation.immediate].call.index])
            trace.rows[*row].values.push_back(assignedValue(timeline, op, limit));
    });
    return trace;
}

} // namespace reticle
