#include "frontend/glsl/mark.h"

#include "frontend/dialect/assertion.h"
#include "frontend/glsl/syntax.h"
#include "frontend/preprocessor/limits.h"

#include <fmt/core.h>

#include <algorithm>

namespace reticle::glsl {
namespace {

template <class T>
int addTo(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

// Each function that takes tokens by reference consumes what it copies.
class Marker {
public:
    MarkedCode run(TokenSpan code) {
        emit("void reticle_constants();");
        std::vector<int> constants;
        for (const Global& global : parseGlobals(code)) {
            if (global.function)
                function(*global.function);
            else
                emit(global.tokens);
            if (global.declaration && global.declaration->has("const"))
                for (const Declarator& declarator : global.declaration->declarators)
                    constants.push_back(addVariable(declarator, Outline::noScope));
        }
        emit("void reticle_constants() {");
        marker(MarkerKind::Constants, 0, ";");
        for (const int constant : constants)
            declare(constant);
        emit("}");
        return {std::move(code_), std::move(outline_)};
    }

private:
    // A switch declares its variables again in each case, so the markers can far outnumber the code.
    void emit(std::string_view text) {
        append(code_, text);
        if (code_.size() > 4 * mostTokens)
            throw PastLimit{{{}, "this shader has too many statements and variables to be stepped"}};
    }
    void emit(TokenSpan tokens) { append(code_, tokens); }

    void marker(MarkerKind kind, int index, std::string_view after, std::string_view operand = "") {
        emit(fmt::format("debugPrintfEXT(\"{} {} {}\"{}{}){}", markerPrefix, static_cast<char>(kind), index,
                         operand.empty() ? "" : ",", operand, after));
    }

    void stop(TokenSpan statement, int scope, std::string_view after = ";") {
        const Place first = statement.front().place;
        const Place last = statement.back().place;
        const int lastLine = last.file == first.file ? std::max(first.line, last.line) : first.line;
        marker(MarkerKind::Stop, addTo(outline_.stops, {scope, first, lastLine}), after);
    }

    void declare(int variable) {
        marker(MarkerKind::Variable, variable, ";", outline_.variables[variable].name);
    }

    int addVariable(const Declarator& declarator, int scope) {
        const Token& name = declarator.name();
        return addTo(outline_.variables, {name.text, scope, name.place, !declarator.initializer.empty()});
    }

    int addScope(int parent, Place place) { return addTo(outline_.scopes, {parent, place}); }

    static TokenSpan take(TokenSpan& rest, size_t count) {
        const TokenSpan taken = rest.first(std::min(count, rest.size()));
        rest = rest.subspan(taken.size());
        return taken;
    }

    // Takes a keyword and the parentheses after it.
    static TokenSpan takeHeader(TokenSpan& rest) { return take(rest, skipGroup(rest, 1)); }

    void function(const FunctionDefinition& definition) {
        emit(definition.head);
        emit(*definition.name == "main" ? "{ reticle_constants();" : "{");
        if (definition.name->place.generated()) {
            emit(definition.body);
            // Only the marked text has the extension.
            if (*definition.name == assertFunction)
                emit(assertBody);
        } else {
            const int index = addTo(outline_.functions, {definition.name->text});
            Outline::Function& function = outline_.functions.back();
            function.scope = addScope(Outline::noScope, definition.name->place);
            for (const Declaration& parameter : definition.parameters) {
                const Token name = parameter.declarators.empty() ? Token() : parameter.declarators[0].name();
                function.parameters.push_back(
                    {name.text, name.place, parameter.has("out") && !parameter.has("in")});
            }
            marker(MarkerKind::Function, index, ";");
            statements(definition.body, function.scope);
        }
        emit("}");
    }

    void statements(TokenSpan rest, int block) {
        int scope = block;
        while (!rest.empty()) {
            if (startsCase(rest))
                scope = caseLabels(rest, block, scope);
            else
                statement(rest, scope);
        }
    }

    static bool startsCase(TokenSpan rest) { return !rest.empty() && rest[0].isAnyOf({"case", "default"}); }

    // Cases do not keep their order in the module. So each has a scope of its own, which it gives back, and
    // in which the variables of the case before are declared again.
    int caseLabels(TokenSpan& rest, int block, int before) {
        const int scope = addScope(block, rest[0].place);
        while (startsCase(rest)) {
            size_t end = 0;
            for (int colons = 1; colons > 0 && end < rest.size(); end = skipGroup(rest, end))
                colons += rest[end] == "?" ? 1 : rest[end] == ":" ? -1 : 0;
            emit(take(rest, end));
        }
        for (size_t i = 0, count = outline_.variables.size(); i < count; i++)
            if (const Outline::Variable& earlier = outline_.variables[i]; earlier.scope == before)
                declare(addTo(outline_.variables, {earlier.name, scope, earlier.place, true}));
        return scope;
    }

    void statement(TokenSpan& rest, int scope) {
        size_t attributeCount = 0;
        while (attributeCount < rest.size() && rest[attributeCount] == "[")
            attributeCount = skipGroup(rest, attributeCount);
        const TokenSpan attributes = take(rest, attributeCount);
        if (rest.empty())
            return;
        if (rest[0] == "{")
            body(rest, scope);
        else if (rest[0].isAnyOf({"if", "switch"}))
            selection(attributes, rest, scope);
        else if (rest[0] == "for")
            forLoop(attributes, rest, scope);
        else if (rest[0] == "while")
            whileLoop(attributes, rest, scope);
        else if (rest[0] == "do")
            doLoop(attributes, rest, scope);
        else
            simpleStatement(rest, scope);
    }

    // One statement in a scope of its own. It gets braces, since its markers make it several.
    void body(TokenSpan& rest, int outer) {
        if (rest.empty())
            return;
        const int scope = addScope(outer, rest[0].place);
        emit("{");
        if (rest[0] == "{")
            statements(insideGroup(take(rest, skipGroup(rest, 0)), 0), scope);
        else
            statement(rest, scope);
        emit("}");
    }

    void simpleStatement(TokenSpan& rest, int scope) {
        const TokenSpan tokens = take(rest, findOutside(rest, ";"));
        take(rest, 1);
        const auto declared =
            tokens.empty() || tokens[0] == "return" ? std::nullopt : parseDeclaration(tokens);
        const auto initialized = [](const Declarator& declarator) { return !declarator.initializer.empty(); };
        if (declared ? std::ranges::any_of(declared->declarators, initialized) : !tokens.empty())
            stop(tokens, scope);
        declarationOrExpression(tokens, declared, scope);
    }

    // `float a = 1., b = f(a)` becomes two declarations, so that a is in scope while f runs.
    void declarationOrExpression(TokenSpan tokens, const std::optional<Declaration>& declared, int scope) {
        // The compiler cannot pass a ray query to a marker.
        if (!declared || declared->declarators.empty() ||
            declared->type[0].isAnyOf({"rayQueryEXT", "hitObjectNV"})) {
            emit(tokens);
            emit(";");
            return;
        }
        if (declared->type[0] == "struct") {
            emit(tokens);
            emit(";");
        }
        for (const Declarator& declarator : declared->declarators) {
            if (declared->type[0] != "struct") {
                emit(declared->qualifiers);
                emit(declared->type);
                emit(declarator.whole);
                emit(";");
            }
            declare(addVariable(declarator, scope));
        }
    }

    void selection(TokenSpan attributes, TokenSpan& rest, int scope) {
        const bool isIf = rest[0] == "if";
        const TokenSpan header = takeHeader(rest);
        stop(header, scope);
        emit(attributes);
        emit(header);
        body(rest, scope);
        if (isIf && !rest.empty() && rest[0] == "else") {
            emit(take(rest, 1));
            body(rest, scope);
        }
    }

    // The test may declare a variable, as in `while (bool more = next())`.
    void loopBody(TokenSpan test, TokenSpan& rest, int scope) {
        emit("{");
        if (const auto declared = parseDeclaration(test); declared && !declared->declarators.empty())
            declare(addVariable(declared->declarators[0], scope));
        body(rest, scope);
        emit("}");
    }

    // The initializer moves in front of the loop, where markers can follow it.
    void forLoop(TokenSpan attributes, TokenSpan& rest, int outer) {
        const TokenSpan whole = takeHeader(rest);
        std::vector<TokenSpan> header = splitOutside(insideGroup(whole, 1), ";");
        header.resize(3);
        const int scope = addScope(outer, whole[0].place);
        stop(whole, outer);
        emit("{");
        declarationOrExpression(header[0], parseDeclaration(header[0]), scope);
        emit(attributes);
        emit("for (;");
        emit(header[1]);
        emit(";");
        stop(whole, scope, header[2].empty() ? "" : ",");
        emit(header[2]);
        emit(")");
        loopBody(header[1], rest, scope);
        emit("}");
    }

    // Takes `while (TEST)`, and gives the test.
    TokenSpan whileHeader(TokenSpan& rest, int scope) {
        const TokenSpan header = takeHeader(rest);
        const TokenSpan test = insideGroup(header, 1);
        const size_t declared =
            parseDeclaration(test) ? std::min(findOutside(test, "=") + 1, test.size()) : 0;
        emit("while (");
        emit(test.first(declared));
        emit("(");
        stop(header, scope, ",");
        emit(test.subspan(declared));
        emit("))");
        return test;
    }

    void whileLoop(TokenSpan attributes, TokenSpan& rest, int outer) {
        const int scope = addScope(outer, rest[0].place);
        emit(attributes);
        const TokenSpan test = whileHeader(rest, outer);
        loopBody(test, rest, scope);
    }

    void doLoop(TokenSpan attributes, TokenSpan& rest, int scope) {
        emit(attributes);
        emit(take(rest, 1));
        body(rest, scope);
        if (!rest.empty())
            whileHeader(rest, scope);
        emit(take(rest, 1));
    }

    Tokens code_;
    Outline outline_;
};

} // namespace

MarkedCode mark(TokenSpan code) {
    return Marker().run(code);
}

} // namespace reticle::glsl
