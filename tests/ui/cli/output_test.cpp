#include "ui/cli/commands/command.h"
#include "ui/cli/output/values.h"
#include "ui/cli/schema/shape.h"

#include "base/text.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>

namespace reticle {
namespace {

TEST(JsonOutput, FloatsHaveTheFewestDigitsThatKeepTheirBits) {
    EXPECT_EQ(Json::array(std::array{0.1F, 1.0F, -0.0F, 16777216.0F, 1e-45F, 3.4028235e38F}).text(),
              "[0.1, 1.0, -0.0, 16777216.0, 1e-45, 3.4028235e+38]");
    EXPECT_EQ(Json::array(std::array{NAN, INFINITY, -INFINITY}).text(), R"(["NaN", "Inf", "-Inf"])");
    EXPECT_EQ(Json(0.1 + 0.2).text(), "0.30000000000000004");
}

TEST(JsonOutput, FloatsSurviveAReaderThatParsesDoubles) {
    // The shortest form of the first, 7.038531e-26, rounds to its neighbour by way of a double.
    for (uint32_t bits = 0x15ae43fd, tried = 0; tried < 20000; bits = bits * 1664525 + 1013904223, ++tried) {
        const auto number = std::bit_cast<float>(bits);
        if (!std::isfinite(number))
            continue;
        const auto read = nlohmann::json::parse(Json(number).text()).get<double>();
        ASSERT_EQ(std::bit_cast<uint32_t>(static_cast<float>(read)), bits);
    }
}

TEST(JsonOutput, AnyBytesMakeAValidString) {
    EXPECT_EQ(Json("a\"\\\n\x1b\xff\xc3\xa9").text(), R"("a\"\\\n\u001b\ufffd\u00e9")");
}

TEST(JsonOutput, ValuesKeepTheirShapeAndSayWhatIsMissing) {
    using enum Value::Shape;
    constexpr auto unset = Value::State::Uninitialized;
    const Value id{.name = "id", .scalar = uint64_t{1} << 63};
    const Value list{.name = "list",
                     .shape = Array,
                     .parts = {{.name = "[0]", .scalar = true}, {.name = "[1]", .state = unset}},
                     .total = 9};
    EXPECT_EQ(jsonOfValue({"s", "S", Struct, unset, {}, {id, list}, 2}).text(),
              R"({"name": "s", "type": "S", "value": {"id": "9223372036854775808", "list": [true, null]}, )"
              R"("state": "uninitialized", "truncated": true, "total": 9, "rest": "print s.list[2:4]"})");
}

TEST(TextOutput, OnlyStylesMakeEscapeSequences) {
    const StyledText text("\x1b[2J\r\xc2\x9b\xff\xe0\x80\x9b \xc3\xa9\t\xe2\x82", Style::Strong);
    const std::string shown = R"(\x1b[2J\x0d\xc2\x9b\xff\xe0\x80\x9b )"
                              "\xc3\xa9\t"
                              R"(\xe2\x82)";
    EXPECT_EQ(text.render(false), shown);
    EXPECT_EQ(text.render(true), "\x1b[1m" + shown + "\x1b[0m");
}

TEST(CommandTable, EveryNameAndAliasLeadsToItsOwnCommand) {
    for (const CommandTopic& topic : commandTopics()) {
        for (const DebugCommand& command : topic.commands) {
            EXPECT_EQ(findCommand(command.name), &command) << command.name;
            for (const std::string_view alias : command.aliases)
                EXPECT_EQ(findCommand(alias), &command) << alias;
        }
    }
}

TEST(CommandTable, EveryResultHasAWellFormedShape) {
    for (const CommandTopic& topic : commandTopics())
        for (const DebugCommand& command : topic.commands)
            EXPECT_NO_THROW(schemaOfShape(command.result)) << command.name;
}

} // namespace
} // namespace reticle
