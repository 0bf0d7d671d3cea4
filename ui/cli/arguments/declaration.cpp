#include "ui/cli/arguments/declaration.h"

#include <algorithm>

namespace reticle {

std::vector<std::string> CliOption::spellings() const {
    std::vector<std::string> each;
    for (size_t start = 0; start < names.size(); start += each.back().size() + 1)
        each.emplace_back(names.substr(start, names.find(',', start) - start));
    return each;
}

std::vector<OptionGroup> CliProgram::allGroups() const {
    std::vector<OptionGroup> all{{"Options", options}};
    all[0].options.push_back(jsonOption);
    if (bounds != Bounds::Nothing)
        all[0].options.push_back(deadlineOption);
    all[0].options.push_back(helpOption);
    for (const OptionGroup* group : groups)
        all.push_back(*group);
    return all;
}

std::vector<CliOption> CliProgram::allOptions() const {
    std::vector<CliOption> all;
    for (const OptionGroup& group : allGroups())
        all.insert(all.end(), group.options.begin(), group.options.end());
    return all;
}

std::string CliProgram::synopsis() const {
    std::string text = "reticle";
    for (const std::string_view part : {name, usage})
        if (!part.empty())
            text.append(" ").append(part);
    return text;
}

} // namespace reticle
