// Gives each of a script's buffers the resources that its uses need: a buffer, an image, or both, with a
// copy wherever a command reads the one after the other was written.
#pragma once

#include "frontend/amber/script.h"

namespace reticle::amber {

enum class Use : uint8_t { Read, Write };

// Commands that must run outside a pass are held until they are taken. Failures name no line.
class Storage {
public:
    Storage(const Script& script, Frame& frame, Budget& budget);

    ResourceId buffer(BufferRef ref, Use use) { return resource(ref, Form::Buffer, use); }
    ResourceId image(BufferRef ref, Use use) { return resource(ref, Form::Image, use); }
    // Whichever of the two is up to date. Its bytes start with the buffer's elements.
    ResourceId latest(BufferRef ref);

    // So far: a VkScript's buffers grow as they are written.
    uint64_t size(BufferRef ref) const { return slots_[ref.index].size; }
    // For push constants, which a Frame holds by value.
    Bytes knownContents(BufferRef ref) const;

    void write(const WriteStep& write);
    void copy(const CopyStep& copy);

    std::vector<Command> takeCommands() { return std::exchange(commands_, {}); }

private:
    enum Form : uint8_t { Buffer, Image };

    struct Slot {
        uint64_t size = 0;
        uint64_t finalSize = 0;
        Bytes contents;                      // With the script's own writes so far.
        std::array<ResourceId, 2> resources; // By Form.
        std::optional<Form> writtenLast;     // None while no command has written it.
        bool formsAgree = true;
    };

    ResourceId resource(BufferRef ref, Form form, Use use);
    ResourceId create(BufferRef ref, Form form);
    Form latestForm(BufferRef ref) const;
    Action transfer(ResourceId from, ResourceId to) const;

    const Script& script_;
    Frame& frame_;
    Budget& budget_;
    std::vector<Slot> slots_;
    std::vector<Command> commands_;
};

} // namespace reticle::amber
