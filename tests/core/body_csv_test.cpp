#include "support/catch.hpp"

#include <waysmith/tools/exchange/body_csv.hpp>

namespace waysmith::test {
namespace {

/// Each body's centre and half sizes, in one list.
std::vector<double> numbersIn(const std::string& text) {
    std::vector<double> numbers;
    std::visit(
        [&](const auto& bodies) {
            for (const auto& body : bodies) {
                numbers.insert(numbers.end(), body.shape.centre.begin(), body.shape.centre.end());
                numbers.insert(numbers.end(), body.shape.half.begin(), body.shape.half.end());
            }
        },
        valueOf(spatial::parseBodies(text, "a.csv")));
    return numbers;
}

} // namespace

TEST_CASE("CSV reads alike however a spreadsheet saved it", "[spatial]") {
    const std::string text =
        GENERATE(as<std::string>(), "x,y,radius\n1.5,-2,3\n1200,0,0.25\n",
                 "X;Y;Radius\r\n1,5;-2;3\r\n1.200;0;0,25\r\n",
                 "sep=;\nMarket square, by x;;\n\n;;\nRADIUS;name; y ;x "
                 "(m)\n3;\"a;\n\"\"b\"\"\";\u22122;+1,5\n;;;\n0,25;c;0;1\u00a0200",
                 "radius\tx\ty\r3\t1.5\t-2\r\r0.25\t1.2E3\t0\r",
                 "\"x\",\"y\",\"radius\",\n\"1.5\",-2,3,\n\"1,200\",0,.25,,\n");
    CHECK(numbersIn(text) == std::vector{1.5, -2.0, 3.0, 3.0, 1200.0, 0.0, 0.25, 0.25});
}

TEST_CASE("CSV holds boxes, three dimensions, or both kinds of shape", "[spatial]") {
    CHECK(numbersIn("x,y,z,width,height,depth\n1,2,3,4,6,8") ==
          std::vector<double>{1, 2, 3, 2, 3, 4});
    CHECK(numbersIn("x,y,radius,width,height\n0,0,1,,\n0,0,,4,6") ==
          std::vector<double>{0, 0, 1, 1, 0, 0, 2, 3});
    CHECK(numbersIn("x,y,radius\n").empty());
}

TEST_CASE("bad CSV is refused with the line", "[spatial]") {
    const auto [text, wanted] = GENERATE(table<std::string, std::string>({
        {"", ":1: there is no header"},
        {"1,2,3\n", ":1: there is no header"},
        {"title\nx,radius\n", R"(:2: there is no "y" column)"},
        {"x,y\n", R"(:1: there is no "radius" column)"},
        {"x,y,z,width,height\n", R"(:1: there is no "depth" column)"},
        {"x,y,X,radius\n", R"(:1: two columns are named "x")"},
        {"x,y,radius\n1,2,3\n\n1,NaN,3\n", R"(:4: "y" is not a finite number: "NaN")"},
        {"x,y,radius\n1e999,2,3\n", R"(:2: "x" is not a finite number)"},
        {"x,y,radius\n1e16,2,3\n", R"(:2: "x" is past the limit)"},
        {"x,y,width,height\n1,2,3,-4\n", R"(:2: "height" is negative: -4)"},
        {"x,y,radius\n1,2\n", R"(:2: "radius" is empty)"},
        {"x,y,radius\n1,5,2,5,3\n", ":2: this row has more values"},
        {"x,y,radius\n\"1,500\",2,3\n", ":2: \"x\" \"1,500\" may have a decimal comma"},
        {"x,y,radius,name\n1,2,3,\"a\n4,5,6,b\n", ":2: a quote is never closed"},
    }));
    CHECK_THAT(errorOf(spatial::parseBodies(text, "a.csv")), has("a.csv" + wanted));
}

TEST_CASE("a row of totals is not an object", "[spatial]") {
    for (const char* last :
         {"Total,4,6,3", "\"Grand total:\",4,6,3", ",,Sum,3", "AVERAGE,2,3,1.5"}) {
        const auto bodies = valueOf(spatial::parseBodies(
            std::string("name,x,y,radius\na,1,2,1\ntotally,3,4,2\n") + last, "a.csv"));
        CHECK(std::get<0>(bodies).size() == 2);
    }
}

} // namespace waysmith::test
