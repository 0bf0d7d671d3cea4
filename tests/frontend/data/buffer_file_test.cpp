#include "frontend/data/buffer_file.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Scalar int32{Scalar::Kind::Signed, 4};

template <class T>
std::vector<T> valuesIn(const std::string& name, const std::string& contents,
                        std::optional<Scalar> type = {}) {
    const Scratch scratch;
    const Blob blob(readBufferFile(scratch.write(name, contents), type));
    return {blob.as<T>().begin(), blob.as<T>().end()};
}

std::string numpyFile(const std::string& type, const std::string& shape, const std::string& data,
                      const std::string& fortran = "False") {
    const std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type, fortran, shape);
    return "\x93NUMPY\x01\x00"s + static_cast<char>(header.size()) + '\0' + header + data;
}

TEST(BufferFile, CsvHoldsFloatsAndMayHaveHeadings) {
    EXPECT_THAT(valuesIn<float>("a.CSV", "x,y\r\n1, 2.5\r\n\r\n# A comment\r\n\"-3\",4e2"),
                ElementsAre(1, 2.5, -3, 400));
    EXPECT_THAT(valuesIn<int>("a.csv", "7,-8\n", int32), ElementsAre(7, -8));
}

TEST(BufferFile, ABadCellIsNamedWithItsLine) {
    EXPECT_THAT([] { valuesIn<float>("a.csv", "1,2\n3,,4\n"); },
                ThrowsMessage<Error>(HasSubstr("a.csv:2: error: expected a number, found ''")));
    EXPECT_THAT([] { valuesIn<int>("a.csv", "1.5", int32); },
                ThrowsMessage<Error>(HasSubstr("a.csv:1: error: expected an integer")));
}

TEST(BufferFile, NumpyKeepsItsTypeOrIsConverted) {
    EXPECT_THAT(valuesIn<int16_t>("a.npy", numpyFile("<i2", "2, 1", "\x01\x02\xff\xff")),
                ElementsAre(0x0201, -1));
    EXPECT_THAT(valuesIn<int16_t>("a.npy", numpyFile(">i2", "1,", "\x01\x02")), ElementsAre(0x0102));
    EXPECT_THAT(valuesIn<int>("a.npy", numpyFile("<f8", "", "\0\0\0\0\0\0\x08\x40"s), int32), ElementsAre(3));
}

TEST(BufferFile, NumpyThatCannotBeReadIsRefused) {
    const std::string whole = numpyFile("<f4", "2,", "12345678");
    for (size_t length = 0; length < whole.size(); ++length)
        EXPECT_THROW(valuesIn<float>("a.npy", whole.substr(0, length)), Error) << length;
    EXPECT_THAT([] { valuesIn<char>("a.npy", numpyFile("|u1", "2, 2", "1234", "True")); },
                ThrowsMessage<Error>(HasSubstr("Fortran")));
    EXPECT_THAT([] { valuesIn<char>("a.npy", numpyFile("<c8", "1,", "12345678")); },
                ThrowsMessage<Error>(HasSubstr("integers or floats")));
}

} // namespace
} // namespace reticle
