// What the parts of the AmberScript reader share: the words, the script so far, and the names it declared.
#pragma once

#include "frontend/amber/script.h"

namespace reticle::amber {

Script readAmberScript(const SourceFile& file);

// The things of one kind that a script has named.
template <class T>
class Declarations {
public:
    explicit Declarations(std::string_view kind) : kind_(kind) {}

    std::string readNewName(Words& words) const {
        std::string name(words.word(fmt::format("a name for the {}", kind_)));
        if (name.size() > longestName)
            words.fail("a name has at most {} bytes", longestName);
        if (find(name) != nullptr)
            words.fail("there is already a {} named '{}'", kind_, name);
        return name;
    }
    void declare(const std::string& name, T value) { values_.emplace(name, std::move(value)); }

    const T* find(std::string_view name) const {
        const auto found = values_.find(name);
        return found == values_.end() ? nullptr : &found->second;
    }
    const T& read(Words& words) const {
        const std::string_view name = words.word(fmt::format("the name of a {}", kind_));
        if (find(name) == nullptr)
            words.fail("no {} named '{}' is declared above", kind_, name);
        return *find(name);
    }

private:
    std::string_view kind_;
    std::map<std::string, T, std::less<>> values_;
};

// A type in each Layout, since a buffer chooses its layout after its type.
using LaidOutType = std::array<DataType, 2>;

struct AmberReader {
    Words words;
    Script script;
    Declarations<ShaderRef> shaders{"shader"};
    Declarations<BufferRef> buffers{"buffer"};
    Declarations<PipelineRef> pipelines{"pipeline"};
    Declarations<Sampler> samplers{"sampler"};
    Declarations<LaidOutType> structures{"structure"};
    Declarations<Passage> virtualFiles{"virtual file"};
    std::map<PipelineRef, ClearValues> clearValues;
};

// Each reads the statement that follows its keyword.
void readBufferStatement(AmberReader& reader);
void readImageStatement(AmberReader& reader);
void readStructure(AmberReader& reader);
void readPipeline(AmberReader& reader);
void readDerivedPipeline(AmberReader& reader);
void readBind(AmberReader& reader, ScriptPipeline& pipeline);
void readRepeat(AmberReader& reader);

// Reads a statement that may stand in a REPEAT, if one comes next.
bool readCommand(AmberReader& reader);

// None for "multi".
std::optional<VkShaderStageFlagBits> readShaderType(Words& words);
bool readOnOrOff(Words& words);

} // namespace reticle::amber
