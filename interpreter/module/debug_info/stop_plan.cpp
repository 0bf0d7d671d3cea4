// Follows, through a function's blocks, the statement that each frame is in. A stop lies where one changes.
#include "interpreter/module/debug_info/plans.h"

#include <algorithm>
#include <set>

namespace reticle {
namespace {

struct OpenFrame {
    uint32_t instance = 0;
    uint32_t file = 0;
    LineRange lines;       // Of the statements that the ways here have come from.
    bool mustStop = false; // Even within the same statement.
};

struct OpenFrames {
    std::vector<OpenFrame> frames;
    std::set<uint32_t> instances; // Those that are open on any way here.
};

void joinInto(OpenFrames& into, const OpenFrames& other) {
    size_t depth = 0;
    for (; depth < std::min(into.frames.size(), other.frames.size()); ++depth) {
        OpenFrame& frame = into.frames[depth];
        const OpenFrame& joined = other.frames[depth];
        if (frame.instance != joined.instance)
            break;
        frame.lines = {std::min(frame.lines.first, joined.lines.first),
                       std::max(frame.lines.last, joined.lines.last)};
        frame.mustStop |= joined.mustStop || frame.file != joined.file;
    }
    into.frames.resize(depth);
    into.instances.insert(other.instances.begin(), other.instances.end());
}

struct LoopShape {
    std::vector<SourceFrame> frames; // Down to the one that the loop is in, at its first statement.
    LineRange lines;
    bool hasIncrement = false; // Its continue target comes back to the first statement, as a `for` does.
};

class StopPlanner {
public:
    StopPlanner(const Module& module, const DebugTables& tables, PlacedCode& code, DebugInfo& info)
        : module_(module), tables_(tables), code_(code), info_(info), exits_(code.blocks.size()) {}

    void plan() {
        for (uint32_t index = 0; index < code_.blocks.size(); ++index)
            if (code_.blocks[index].loopEnd != 0 && tables_.level != DebugLevel::Instructions)
                shapeLoop(index);
        for (uint32_t index = 0; index < code_.blocks.size(); ++index)
            planBlock(index);
    }

private:
    void shapeLoop(uint32_t header) {
        const PlacedCode::Block& block = code_.blocks[header];
        const std::span<const PlacedInstruction> inside =
            std::span(code_.instructions)
                .subspan(block.first, code_.blocks[block.loopEnd - 1].end - block.first);
        LoopShape shape;
        uint32_t firstBlock = 0;
        for (const PlacedInstruction& placed : inside) {
            if (placed.frames.empty() || describesPhi(placed))
                continue;
            if (shape.frames.empty()) {
                shape.frames = placed.frames;
                firstBlock = placed.block;
            }
            const auto shared = std::ranges::mismatch(shape.frames, placed.frames, {}, &SourceFrame::instance,
                                                      &SourceFrame::instance);
            shape.frames.resize(std::max<size_t>(shared.in1 - shape.frames.begin(), 1));
        }
        if (shape.frames.empty())
            return;
        const SourceLine first = shape.frames.back().place;
        shape.lines = {first.line, first.line};
        for (const PlacedInstruction& placed : inside) {
            if (placed.frames.size() < shape.frames.size() || describesPhi(placed))
                continue;
            const SourceLine place = placed.frames[shape.frames.size() - 1].place;
            shape.lines = {std::min(shape.lines.first, place.line), std::max(shape.lines.last, place.line)};
            shape.hasIncrement |=
                firstBlock < block.continueBlock && placed.block >= block.continueBlock && place == first;
        }
        if (shape.hasIncrement)
            loopOfIncrement_[block.continueBlock] = header;
        loops_[header] = std::move(shape);
    }

    bool describesPhi(const PlacedInstruction& placed) const {
        const DebugOperands in(module_, *placed.instruction);
        const auto value = in.op() == DebugOp::Value ? code_.orderOf.find(in.id(1)) : code_.orderOf.end();
        return value != code_.orderOf.end() && code_.instructions[value->second].block == placed.block &&
               code_.instructions[value->second].instruction->opcode == spv::OpPhi;
    }

    SourceMark& markOf(uint32_t order) { return info_.marks[code_.instructions[order].instruction]; }

    void planBlock(uint32_t index) {
        const PlacedCode::Block& block = code_.blocks[index];
        open_ = block.predecessors.empty() ? OpenFrames{} : exits_[block.predecessors.front()];
        for (const uint32_t predecessor : block.predecessors)
            joinInto(open_, exits_[predecessor]);
        // What the ways here have passed comes before the phis, whose values are right whatever was lost.
        for (OpenFrame& frame : open_.frames) {
            pass(block.first, frame, {frame.lines.first, frame.lines.last - 1});
            frame.mustStop |= frame.lines.first != frame.lines.last;
            frame.lines.first = frame.lines.last;
        }
        if (const auto loop = loops_.find(index); loop != loops_.end())
            beginPass(block, loop->second);
        if (const auto header = loopOfIncrement_.find(index); header != loopOfIncrement_.end())
            forceStop(loops_.at(header->second));

        for (uint32_t order = block.first; order < block.end; ++order) {
            PlacedInstruction& placed = code_.instructions[order];
            if (placed.written.line == 0 && block.loopEnd == 0 && !open_.frames.empty() &&
                !open_.frames.back().mustStop)
                placed.unfinishedLine = open_.frames.back().lines.last;
            if (!placed.frames.empty() && describesPhi(placed) && goesBack(placed.frames))
                placed.frames.clear();
            if (!placed.frames.empty())
                arrive(order, placed.frames, std::max(placed.lineStart, block.first));
        }
        enterLoop(index);
        exits_[index] = open_;
    }

    bool goesBack(const std::vector<SourceFrame>& frames) const {
        const size_t depth = frames.size() - 1;
        return depth >= open_.frames.size() || open_.frames[depth].instance != frames.back().instance ||
               frames.back().place.line < open_.frames[depth].lines.last;
    }

    void forceStop(const LoopShape& loop) {
        if (open_.frames.size() >= loop.frames.size())
            open_.frames[loop.frames.size() - 1].mustStop = true;
    }

    void beginPass(const PlacedCode::Block& header, const LoopShape& loop) {
        const SourceFrame& frame = loop.frames.back();
        pass(header.first, {frame.instance, frame.place.file}, writtenLoop(frame.place.file, loop.lines));
        if (!loop.hasIncrement)
            forceStop(loop);
    }

    // The stops that a loop makes only once lie before its header.
    void enterLoop(uint32_t index) {
        const SpirvInstruction& last = code_.blocks[index].spirv.instructions.back();
        const auto loop = loops_.find(index + 1);
        const uint32_t order = code_.blocks[index].end - 1;
        if (loop == loops_.end() || last.opcode != spv::OpBranch ||
            last[0] != code_.blocks[index + 1].spirv.label || markOf(order).stops != 0)
            return;
        std::vector<SourceFrame> frames = loop->second.frames;
        if (!loop->second.hasIncrement)
            frames.pop_back();
        const bool isOpen = open_.frames.size() > frames.size() &&
                            open_.frames[frames.size()].instance == loop->second.frames.back().instance;
        if (!frames.empty() && (loop->second.hasIncrement || !isOpen))
            arrive(order, frames, order);
    }

    LineRange writtenLoop(uint32_t file, LineRange lines) const {
        const SourceOutline* const outline = tables_.outline(file);
        return outline != nullptr ? outline->loopAround(lines).value_or(lines) : lines;
    }

    void pass(uint32_t order, const OpenFrame& frame, LineRange lines) {
        if (lines.first <= lines.last && !tables_.variables.empty())
            markOf(order).passed.push_back({frame.instance, frame.file, lines.first, lines.last});
    }

    void arrive(uint32_t order, const std::vector<SourceFrame>& frames, uint32_t lineStart) {
        OpenFrames now;
        size_t settled = frames.size();
        for (size_t depth = 0; depth < frames.size(); ++depth) {
            const SourceLine place = frames[depth].place;
            const OpenFrame frame{frames[depth].instance, place.file, {place.line, place.line}};
            const bool wasOpen =
                depth < open_.frames.size() && open_.frames[depth].instance == frame.instance;
            const int from = wasOpen ? open_.frames[depth].lines.last : 0;
            if (!wasOpen || from != place.line || open_.frames[depth].file != place.file ||
                open_.frames[depth].mustStop)
                settled = std::min(settled, depth);
            pass(lineStart, frame,
                 {from,
                  from <= place.line ? place.line - 1 : writtenLoop(place.file, {place.line, from}).last});
            now.frames.push_back(frame);
            now.instances.insert(frame.instance);
        }
        SourceMark& mark = markOf(order);
        mark.frames = frames;
        mark.order = order;
        mark.stops = frames.size() - settled;
        for (const uint32_t instance : open_.instances)
            if (!now.instances.contains(instance))
                mark.ended.push_back(instance);
        std::ranges::sort(mark.ended, std::greater(), [&](uint32_t instance) { return depthOf_[instance]; });
        for (size_t depth = settled; depth < frames.size(); ++depth)
            addLine(frames[depth], depth);
        open_ = std::move(now);
    }

    void addLine(const SourceFrame& frame, size_t depth) {
        const SourceOutline* const outline = tables_.outline(frame.place.file);
        const SourceOutline::Statement* const statement =
            outline != nullptr ? outline->statementAt(frame.place.line) : nullptr;
        info_.lines.push_back({frame.place, statement != nullptr ? statement->lines.last : frame.place.line,
                               info_.functionNames.at(frame.function),
                               depthOf_.try_emplace(frame.instance, depth).second});
    }

    const Module& module_;
    const DebugTables& tables_;
    PlacedCode& code_;
    DebugInfo& info_;
    std::map<uint32_t, LoopShape> loops_;          // By header.
    std::map<uint32_t, uint32_t> loopOfIncrement_; // The header, by continue target.
    std::vector<OpenFrames> exits_;
    OpenFrames open_;
    std::map<uint32_t, size_t> depthOf_; // By instance.
};

} // namespace

void planStops(const Module& module, const DebugTables& tables, PlacedCode& code, DebugInfo& info) {
    StopPlanner(module, tables, code, info).plan();
}

} // namespace reticle
