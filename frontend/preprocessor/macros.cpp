#include "frontend/preprocessor/macros.h"

#include "frontend/preprocessor/limits.h"

#include <fmt/core.h>

#include <algorithm>

namespace reticle::glsl {
namespace {

// A long token counts as several, since each copy takes its memory.
size_t weightOf(TokenSpan tokens) {
    size_t weight = 0;
    for (const Token& token : tokens)
        weight += 1 + token.text.size() / 32;
    return weight;
}

std::vector<std::string> takeParameters(const Token& name, TokenSpan& rest) {
    std::vector<std::string> parameters;
    size_t i = 1;
    while (i < rest.size() && rest[i].isWord()) {
        parameters.push_back(rest[i++].text);
        if (i + 1 < rest.size() && rest[i] == "," && rest[i + 1].isWord())
            i++;
        else
            break;
    }
    if (i == rest.size() || rest[i] != ")")
        throw SyntaxError{name.place, fmt::format("the parameters of macro '{}' are malformed", name.text)};
    if (parameters.size() > mostMacroParameters)
        throw PastLimit{
            {name.place, fmt::format("a macro can have at most {} parameters", mostMacroParameters)}};
    rest = rest.subspan(i + 1);
    return parameters;
}

void paste(Tokens& left, TokenSpan right) {
    constexpr size_t longest = 1024; // As in glslang.
    if (left.back().text.size() + right.front().text.size() > longest)
        throw PastLimit{{{}, fmt::format("## makes a token of more than {} characters", longest)}};
    const Tokens joined = tokenize(left.back().text + right.front().text, -1);
    left.pop_back();
    append(left, joined);
    append(left, right.subspan(1));
}

} // namespace

void Macros::define(TokenSpan definition) {
    const Token& name = definition.front();
    Macro macro{.place = name.place};
    TokenSpan rest = definition.subspan(1);
    if (!rest.empty() && rest[0] == "(" && !rest[0].afterSpace)
        macro.parameters = takeParameters(name, rest);
    macro.body.assign(rest.begin(), rest.end());

    if (const auto old = macros_.find(name.text); old != macros_.end()) {
        const bool same = old->second.parameters == macro.parameters &&
                          std::ranges::equal(old->second.body, macro.body, {}, &Token::text, &Token::text);
        if (!same && old->second.defined) {
            const char* origin = old->second.place.generated() ? " by -D or by Reticle" : "";
            throw SyntaxError{name.place,
                              fmt::format("macro '{}' is already defined differently{}", name.text, origin)};
        }
        macro.everChanged = old->second.everChanged || !same;
    }
    macros_[name.text] = std::move(macro);
}

void Macros::undefine(const std::string& name) {
    if (const auto macro = macros_.find(name); macro != macros_.end())
        macro->second.defined = false;
}

bool Macros::defined(const std::string& name) const {
    const auto macro = macros_.find(name);
    return macro != macros_.end() ? macro->second.defined : name == "__LINE__" || name == "__FILE__";
}

Tokens Macros::expand(TokenSpan input) {
    Tokens pending(input.rbegin(), input.rend());
    Tokens output;
    while (!pending.empty()) {
        Token token = std::move(pending.back());
        pending.pop_back();
        const size_t n = output.size();
        if ((n > 0 && output[n - 1] == "defined") ||
            (n > 1 && output[n - 2] == "defined" && output[n - 1] == "("))
            token.final = true;
        if (token.kind == Token::Kind::EndOfMacro)
            macros_.at(token.text).expanding = false;
        else if (!token.isWord() || token.final || !replace(token, pending))
            output.push_back(std::move(token));
    }
    return output;
}

bool Macros::replace(Token& name, Tokens& pending) {
    if (name.isAnyOf({"__LINE__", "__FILE__"})) {
        append(pending,
               name == "__FILE__" ? numbering.file : std::to_string(name.place.line + numbering.lineShift),
               name.place);
        charge(1 + numbering.file.size() / 32, name.place);
        return true;
    }
    const auto found = macros_.find(name.text);
    if (found == macros_.end() || !found->second.defined)
        return false;
    Macro& macro = found->second;
    if (macro.expanding) {
        name.final = true;
        return false;
    }
    std::vector<Tokens> arguments;
    if (macro.parameters) {
        const auto next = std::find_if(pending.rbegin(), pending.rend(), [](const Token& token) {
            return token.kind != Token::Kind::EndOfMacro;
        });
        if (next == pending.rend() || *next != "(")
            return false;
        arguments = takeArguments(name, pending);
        if (macro.parameters->empty() && arguments.size() == 1 && arguments[0].empty())
            arguments.clear();
        if (arguments.size() != macro.parameters->size())
            throw SyntaxError{name.place, fmt::format("macro '{}' takes {} arguments, but is given {}",
                                                      name.text, macro.parameters->size(), arguments.size())};
    }
    if (++depth_ > deepestArguments)
        throw PastLimit{{name.place, fmt::format("macros are nested more than {} deep", deepestArguments)}};
    Tokens body;
    try {
        body = substitute(macro, arguments);
    } catch (SyntaxError& error) {
        if (error.place.generated())
            error.place = name.place;
        throw;
    }
    depth_--;
    charge(1, name.place);
    macro.expanding = true;
    pending.push_back({.kind = Token::Kind::EndOfMacro, .text = name.text});
    for (auto token = body.rbegin(); token != body.rend(); ++token) {
        token->place = name.place;
        pending.push_back(std::move(*token));
    }
    return true;
}

std::vector<Tokens> Macros::takeArguments(const Token& name, Tokens& pending) {
    std::vector<Tokens> arguments(1);
    int depth = 0;
    while (!pending.empty()) {
        Token token = std::move(pending.back());
        pending.pop_back();
        charge(1, name.place);
        if (token.kind == Token::Kind::EndOfMacro)
            macros_.at(token.text).expanding = false;
        else if (token == ")" && --depth == 0)
            return arguments;
        else if (token == "," && depth == 1)
            arguments.emplace_back();
        else if (token != "(" || depth++ > 0)
            arguments.back().push_back(std::move(token));
    }
    throw SyntaxError{name.place, fmt::format("the arguments of macro '{}' have no closing ')'", name.text)};
}

Tokens Macros::substitute(const Macro& macro, const std::vector<Tokens>& arguments) {
    const auto argumentFor = [&](const Token& token) -> const Tokens* {
        for (size_t i = 0; i < arguments.size(); i++)
            if (token == (*macro.parameters)[i])
                return &arguments[i];
        return nullptr;
    };
    Tokens result;
    bool leftIsEmpty = true;
    for (size_t i = 0; i < macro.body.size(); i++) {
        const Token& token = macro.body[i];
        if (token == "##") {
            charge(1, {});
            continue;
        }
        const bool pastedOn = i > 0 && macro.body[i - 1] == "##";
        const bool pastedTo = i + 1 < macro.body.size() && macro.body[i + 1] == "##";
        const Tokens* argument = argumentFor(token);
        const Tokens piece = argument == nullptr    ? Tokens{token}
                             : pastedOn || pastedTo ? *argument
                                                    : expand(*argument);
        charge(std::max<size_t>(weightOf(piece), 1), {});
        if (pastedOn && !leftIsEmpty && !piece.empty()) {
            charge(result.back().text.size() / 32, {});
            paste(result, piece);
        } else {
            append(result, piece);
        }
        leftIsEmpty = result.empty() || (piece.empty() && (leftIsEmpty || !pastedOn));
    }
    return result;
}

void Macros::charge(size_t tokens, Place place) {
    tokensMade_ += tokens;
    if (tokensMade_ > mostExpandedTokens)
        throw PastLimit{{place, fmt::format("macros expand to more than {} tokens", mostExpandedTokens)}};
}

std::vector<PlainMacro> Macros::plainMacros() {
    // A macro that is built on a changing one then keeps that one's name, and so has no false value.
    for (auto& [name, macro] : macros_)
        macro.defined = !macro.everChanged;
    // A macro that no code uses may be huge, and must not slow each compilation.
    constexpr size_t allowance = 1'000'000;
    tokensMade_ = mostExpandedTokens - allowance;
    std::vector<PlainMacro> plain;
    for (const auto& [name, macro] : macros_) {
        if (tokensMade_ > mostExpandedTokens)
            break;
        if (!macro.defined || macro.parameters || macro.body.empty())
            continue;
        try {
            std::string value;
            for (const Token& token : expand(Tokens{{.kind = Token::Kind::Word, .text = name}}))
                value += (value.empty() ? "" : " ") + token.text;
            plain.push_back({name, value, macro.place});
        } catch (const SyntaxError&) {
            // It is a fragment, such as half of a call, and no expression.
            depth_ = 0;
            tokensMade_ += macros_.size() / 32;
            for (auto& entry : macros_)
                entry.second.expanding = false;
        }
    }
    return plain;
}

} // namespace reticle::glsl
