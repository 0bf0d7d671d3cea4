#include "ui/cli/prompt/prompt.h"

#include "base/user_folders.h"
#include "ui/cli/commands/words.h"
#include "ui/cli/output/styled_text.h"

#include <histedit.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <filesystem>

namespace reticle {
namespace {

// Empty when the user has no home.
std::filesystem::path historyFile() {
    return userPath(UserFolder::State, "history");
}

std::string commonStart(const std::vector<std::string>& sorted) {
    return {sorted.front().begin(), std::ranges::mismatch(sorted.front(), sorted.back()).in1};
}

} // namespace

struct Prompt::Editor {
    FILE* screen = nullptr;
    Completer completer;
    std::string prompt;
    std::unique_ptr<History, void (*)(History*)> past{history_init(), history_end};
    std::unique_ptr<EditLine, void (*)(EditLine*)> line{nullptr, el_end};

    unsigned char complete() const {
        const LineInfo* info = el_line(line.get());
        const Completions found = completer(std::string(info->buffer, info->cursor));
        if (found.candidates.empty())
            return CC_ERROR;
        const std::string addition = commonStart(found.candidates).substr(found.typed);
        if (!addition.empty())
            return el_insertstr(line.get(), addition.c_str()) == 0 ? CC_REFRESH : CC_ERROR;
        StyledText choices = StyledText().line();
        for (const std::string& candidate : found.candidates)
            choices.add(trimmed(candidate)).add("  ");
        std::fputs(choices.line().render(false).c_str(), screen);
        return CC_REDISPLAY;
    }

    static Editor& of(EditLine* line) {
        void* self = nullptr;
        el_get(line, EL_CLIENTDATA, &self);
        return *static_cast<Editor*>(self);
    }

    static const char* onPrompt(EditLine* line) { return of(line).prompt.c_str(); }

    static unsigned char onTab(EditLine* line, int /*key*/) {
        try {
            return of(line).complete();
        } catch (const std::exception&) {
            // An exception cannot pass through libedit.
            return CC_ERROR;
        }
    }

    // A history that cannot be saved is no reason to stop debugging.
    void remember(const std::string& text) const {
        HistEvent event;
        history(past.get(), &event, H_ENTER, text.c_str());
        const std::filesystem::path file = historyFile();
        std::error_code ignored;
        std::filesystem::create_directories(file.parent_path(), ignored);
        history(past.get(), &event, H_SAVE, file.c_str());
    }
};

Prompt::Prompt(FILE* screen, Completer completer) : editor_(std::make_unique<Editor>()) {
    // Without the user's character set, libedit drops all that is not ASCII.
    std::setlocale(LC_CTYPE, "");
    editor_->screen = screen;
    editor_->completer = std::move(completer);
    editor_->line.reset(el_init("reticle", stdin, screen, stderr));
    if (!editor_->line || !editor_->past)
        fail("no-prompt", "cannot start the line editor");

    History* past = editor_->past.get();
    HistEvent event;
    history(past, &event, H_SETSIZE, 1000);
    history(past, &event, H_SETUNIQUE, 1);
    history(past, &event, H_LOAD, historyFile().c_str());

    EditLine* line = editor_->line.get();
    el_set(line, EL_CLIENTDATA, editor_.get());
    el_set(line, EL_PROMPT, Editor::onPrompt);
    el_set(line, EL_EDITOR, "emacs");
    el_set(line, EL_SIGNAL, 1);
    el_set(line, EL_HIST, history, past);
    el_set(line, EL_ADDFN, "complete", "Complete the word", Editor::onTab);
    el_set(line, EL_BIND, "^I", "complete", nullptr);
    el_set(line, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(line, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_source(line, nullptr);
}

Prompt::~Prompt() = default;

std::optional<std::string> Prompt::read(std::string prompt) {
    editor_->prompt = std::move(prompt);
    while (true) {
        int length = 0;
        if (const char* typed = el_gets(editor_->line.get(), &length)) {
            std::string text(trimmed(typed));
            if (!text.empty())
                editor_->remember(text);
            return text;
        }
        const bool interrupted = length < 0 && errno == EINTR;
        std::fputc('\n', editor_->screen);
        if (!interrupted)
            return std::nullopt;
    }
}

FILE* promptScreen(const Console& console) {
    return !console.showsJson() && ::isatty(STDOUT_FILENO) != 0 ? stdout : stderr;
}

} // namespace reticle
