#include "tests/differential/random_shader.h"

#include "tests/differential/random_expressions.h"

#include <fmt/core.h>

#include <array>

namespace reticle {
namespace {

constexpr const char* randomPrelude = R"(#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = LANES) in;
struct Result { uint digest; float near; };
layout(binding = 0) buffer Results { Result results[]; };
struct Record { uint count; ivec2 pair; float weights[2]; };
#define lane gl_LocalInvocationIndex
#define tame(x) (clamp(floor((x) * 16.0), -1024.0, 1024.0) * 0.0625)
uint digest, noise;
void note(uint bits) { digest = digest * 16777619u + bits; }
uint highProduct(uint a, uint b) { uint high, low; umulExtended(a, b, high, low); return high; }
uint carry(uint a, uint b) { uint over; uaddCarry(a, b, over); return over; }
)";

// clang-format off
constexpr std::array subgroupPatterns{
    "subgroupAdd($u)", "subgroupMul($u | 1u)", "subgroupMin($u)", "uint(subgroupMax($i))", "subgroupAnd($u)",
    "subgroupOr($u)", "subgroupXor($w).y", "subgroupInclusiveAdd($u)", "subgroupExclusiveAdd($u)",
    "uint(subgroupExclusiveMin($i))", "subgroupInclusiveMax($u)", "uint(int(subgroupAdd($f) * 16.0))",
    "subgroupBallot($b).x", "uint(subgroupAll($b))", "uint(subgroupAny($b))", "uint(subgroupAllEqual($u & 1u))",
    "uint(subgroupElect())", "subgroupBroadcastFirst($u)", "subgroupBallotBitCount(subgroupBallot($b))",
    "subgroupBallotExclusiveBitCount(subgroupBallot($b))",
    "subgroupShuffle($u, subgroupBallotFindMSB(subgroupBallot(true)))"};

constexpr std::array nearPatterns{
    "sin($f * 0.03125)", "cos($f * 0.03125)", "exp($f * 0.125)", "exp2($f * 0.125)", "log(abs($f) + 0.5)",
    "log2(abs($f) + 0.5)", "sqrt(abs($f))", "inversesqrt(abs($f) + 0.5)", "$f / (abs($f) + 0.5)",
    "pow(abs($f) + 0.5, $f * 0.03125)", "atan($f, abs($f) + 0.5)", "length($v)", "normalize(abs($v) + 0.5).y",
    "smoothstep(-8.0, 8.0, $f)"};
// clang-format on

class RandomShaderWriter {
public:
    explicit RandomShaderWriter(uint32_t seed) : random_(seed) {}

    RandomShader write() {
        const uint32_t lanes = random_.oneOf(std::array{8U, 13U, 32U, 70U});
        usesSubgroups_ = random_.oneIn(2);
        usesShared_ = random_.oneIn(4);
        text_ = fmt::format("#version 450\n#define LANES {}\n{}", lanes, randomPrelude);
        if (usesShared_)
            line("shared uint table[LANES], total;");
        random_.places = {{"noise", &uint_, false}, {"lane", &uint_, false}};
        for (uint32_t count = random_.below(3); count > 0; --count)
            writeFunction();
        writeMain();
        return {text_, lanes};
    }

private:
    struct Parameter {
        const RandomType* type = nullptr;
        std::string_view qualifier;
    };
    struct Function {
        std::string name;
        const RandomType* result = nullptr;
        std::vector<Parameter> parameters;
        bool usesSubgroups = false;
    };
    // Where a statement stands.
    struct Context {
        int depth = 0;
        bool inLoop = false;
        bool inSwitch = false;
        Function* function = nullptr;
    };

    void line(const std::string& text) { text_ += std::string(4 * indent_, ' ') + text + "\n"; }
    std::string expand(std::string_view pattern) { return random_.expand(pattern, uint_); }
    std::string freshName() { return fmt::format("v{}", names_++); }

    std::string declare(const RandomType& type, const std::string& value) {
        std::string name = freshName();
        line(fmt::format("{} {} = {};", type.name, name, value));
        random_.places.push_back({name, &type});
        return name;
    }

    void writeDeclaration() {
        const RandomType& type = random_.anyType();
        if (!random_.oneIn(3)) {
            declare(type, random_.expression(type));
        } else if (const std::string name = freshName(); random_.oneIn(2)) {
            line(random_.expand("@ " + name + "[3] = @[3]($T, $T, $T);", type, 0));
            random_.places.push_back({name + "[$u % 3u]", &type});
        } else {
            line(random_.expand("Record " + name + " = Record($u, ivec2($i, $i), float[2]($f, $f));", type,
                                0));
            random_.places.push_back({name + ".count", &uint_});
            random_.places.push_back({name + ".pair[$u & 1u]", &randomTypeNamed("int")});
            random_.places.push_back({name + ".weights[$u & 1u]", &randomTypeNamed("float")});
        }
    }

    void writeNote(const RandomPlace& place) {
        std::string value = random_.expand(place.pattern, uint_, 0);
        if (place.type->kind == RandomType::Kind::Float)
            value = fmt::format("{}({} * 16.0)", place.type->components == 1 ? "int" : "ivec3", value);
        if (place.type->components != 1)
            value = fmt::format("{0}.x * 5 + {0}.{1}", value, place.type->components == 2 ? "y" : "z");
        if (place.type->bits == 64)
            value = fmt::format("{0} + 3 * ({0} >> 32)", value);
        line(fmt::format("note(uint({}));", value));
    }

    void writeAssignment() {
        const RandomPlace place = random_.oneOf(random_.places);
        if (!place.isWritable) {
            line(expand("note($u);"));
            return;
        }
        const std::string target = random_.expand(place.pattern, uint_, 0);
        line(fmt::format("{} = {};", target, random_.expression(*place.type)));
    }

    // Its variables reach the digest as they leave their scope. It may end with a jump.
    void writeBlock(const std::string& head, Context context, bool mayJump, const std::string& tail = "}") {
        line(head);
        ++indent_;
        ++context.depth;
        const size_t outer = random_.places.size();
        for (uint32_t count = 1 + random_.below(2); count > 0; --count)
            writeStatement(context);
        closeScope(outer);
        if (mayJump)
            writeJump(context);
        --indent_;
        line(tail);
    }

    void closeScope(size_t outer) {
        for (; random_.places.size() > outer; random_.places.pop_back())
            writeNote(random_.places.back());
    }

    void writeJump(const Context& context) {
        const uint32_t choice = random_.below(4);
        if (choice == 0 && (context.inLoop || context.inSwitch))
            line("break;");
        else if (choice == 1 && context.inLoop)
            line("continue;");
        else if (choice == 2 && context.function != nullptr)
            line(random_.expand("return $T;", *context.function->result));
    }

    void writeLoop(Context context) {
        context.inLoop = true;
        const std::string passes = expand("($u & 3u)");
        const std::string counter = declare(uint_, "0u");
        random_.places.back().isWritable = false;
        const uint32_t form = random_.below(3);
        if (form == 0)
            writeBlock(fmt::format("for (; {0} < {1}; ++{0}) {{", counter, passes), context, false);
        else if (form == 1)
            writeBlock(fmt::format("while ({}++ <= {}) {{", counter, passes), context, false);
        else
            writeBlock("do {", context, false, fmt::format("}} while ({}++ < {});", counter, passes));
    }

    void writeSwitch(Context context) {
        context.inSwitch = true;
        line(expand("switch ($u & 3u) {"));
        const uint32_t defaultAt = random_.below(4);
        for (uint32_t option = 0; option < 3; ++option)
            writeBlock(option == defaultAt ? "default: {" : fmt::format("case {}u: {{", option), context,
                       true, random_.oneIn(2) ? "} break;" : "}");
        line("}");
    }

    // In a switch, even maximal reconvergence leaves a choice of which invocations run together.
    bool allowsSubgroups(const Context& context) const { return usesSubgroups_ && !context.inSwitch; }

    void writeCall(const Context& context) {
        const Function& callee = random_.oneOf(functions_);
        if (callee.usesSubgroups && !allowsSubgroups(context))
            return;
        if (context.function != nullptr)
            context.function->usesSubgroups |= callee.usesSubgroups;
        std::string arguments;
        for (const Parameter& parameter : callee.parameters) {
            const std::string value = random_.expression(*parameter.type, 1);
            arguments += arguments.empty() ? "" : ", ";
            arguments += parameter.qualifier == "in" ? value : declare(*parameter.type, value);
        }
        declare(*callee.result, fmt::format("{}({})", callee.name, arguments));
    }

    void writeStatement(const Context& context) {
        const bool mayNest = context.depth < 3 && constructsLeft_ > 0;
        const uint32_t choice = mayNest ? random_.below(13) : 6 + random_.below(7);
        constructsLeft_ -= choice < 6 ? 1 : 0;
        if (choice < 3) {
            writeBlock(expand("if ($b) {"), context, true);
            if (choice == 0)
                writeBlock("else {", context, true);
        } else if (choice < 5) {
            writeLoop(context);
        } else if (choice == 5) {
            writeSwitch(context);
        } else if (choice == 6 && !functions_.empty()) {
            writeCall(context);
        } else if (choice <= 8 && allowsSubgroups(context)) {
            declare(uint_, expand(random_.oneOf(subgroupPatterns)));
            if (context.function != nullptr)
                context.function->usesSubgroups = true;
        } else if (choice == 9 && usesShared_) {
            line(expand("atomicAdd(total, $u);"));
        } else if (choice == 10) {
            writeDeclaration();
        } else {
            writeAssignment();
        }
    }

    void writeFunction() {
        Function function{fmt::format("f{}", functions_.size()), &random_.anyType()};
        const size_t outer = random_.places.size();
        std::string list;
        std::string outputs; // An out parameter has no value until it is assigned.
        for (uint32_t count = 1 + random_.below(2); count > 0; --count) {
            const Parameter parameter{&random_.anyType(), random_.oneOf(std::array{"in", "out", "inout"})};
            const std::string name = freshName();
            list += fmt::format("{}{} {} {}", list.empty() ? "" : ", ", parameter.qualifier,
                                parameter.type->name, name);
            if (parameter.qualifier == "out")
                outputs += fmt::format(" {} = {};", name, random_.expression(*parameter.type, 1));
            function.parameters.push_back(parameter);
            random_.places.push_back({name, parameter.type});
        }
        line(fmt::format("{} {}({}) {{{}", function.result->name, function.name, list, outputs));
        ++indent_;
        constructsLeft_ = 2;
        for (int count = 0; count < 2; ++count)
            writeStatement({.depth = 1, .function = &function});
        line(random_.expand("return $T;", *function.result));
        random_.places.resize(outer);
        --indent_;
        line("}");
        functions_.push_back(std::move(function));
    }

    void writeMain() {
        line("void main() {");
        ++indent_;
        line(fmt::format("digest = 1u; noise = (lane + {}u) * 2654435761u; noise ^= noise >> 15;",
                         random_.below(1000)));
        if (usesShared_)
            line("if (lane == 0u) total = 0u; barrier();");
        const size_t outer = random_.places.size();
        for (int count = 0; count < 2; ++count)
            writeDeclaration();
        constructsLeft_ = 3;
        for (int count = 0; count < 3; ++count)
            writeStatement({});
        if (!functions_.empty())
            writeCall({});
        if (usesShared_)
            line(expand("table[lane] = digest; barrier(); note(table[$u % uint(LANES)] + total);"));
        line("results[lane].near = " + expand(random_.oneOf(nearPatterns)) + ";");
        closeScope(outer);
        line("results[lane].digest = digest;");
        --indent_;
        line("}");
    }

    RandomExpressions random_;
    const RandomType& uint_ = randomTypeNamed("uint");
    std::vector<Function> functions_;
    std::string text_;
    size_t indent_ = 0;
    int names_ = 0;
    int constructsLeft_ = 0; // A driver's compile time sets the cost of a run, so shaders stay small.
    bool usesSubgroups_ = false;
    bool usesShared_ = false;
};

} // namespace

RandomShader randomShader(uint32_t seed) {
    return RandomShaderWriter(seed).write();
}

} // namespace reticle
