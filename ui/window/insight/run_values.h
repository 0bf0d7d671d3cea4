// The values of the picked invocation's lines, kept in step with its stop and with edits.
#pragma once

#include "debugger/line_values.h"
#include "ui/window/model/errand.h"

namespace reticle::window {

struct RunView {
    Target target;
    std::shared_ptr<const SourceView> source;
    LineValues values;
    std::set<const ProducedValue*> changed; // By the last edit.

    // The statement that holds the line.
    const LineRun* lineAt(const std::string& file, int line) const;
    // From the start of the line to the first semicolon.
    std::string statementAt(const std::string& file, int line) const;

    std::map<std::string, std::map<int, const LineRun*>> index; // By file and first line.
};

class RunValues {
public:
    // Null while nothing is picked, and until the first answer.
    const RunView* refresh(Workspace& workspace);
    const std::shared_ptr<const RunView>& view() const { return view_; }
    // The same line in the text that ran. It is 0 for one that was edited since.
    int compiledLine(const Document& document, int line);

private:
    using Place = std::pair<Target, uint64_t>;

    struct Alignment {
        const Document* document = nullptr;
        uint64_t revision = 0;
        std::shared_ptr<const SourceView> source;
        int sameUpTo = 0; // Lines of the edited text.
        int sameFrom = 0;
        int shift = 0;
    };

    Errand<Place, std::shared_ptr<const RunView>> errand_;
    std::shared_ptr<const RunView> view_;
    Alignment alignment_;
};

} // namespace reticle::window
