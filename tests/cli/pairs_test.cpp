#include "cli/run_command.hpp"
#include "support/catch_qt.hpp"
#include "support/scratch_folder.hpp"

#include <QJsonArray>

namespace waysmith::test {

TEST_CASE("pairs lists each overlap once, from any index, and compares them all") {
    const ScratchFolder folder;
    const QJsonArray wanted{QJsonArray{0, 2}, QJsonArray{1, 2}};
    const QString file = folder.write(
        "a.csv", GENERATE("\xef\xbb\xbfX;Y;Radius\r\n0;0;1\r\n;;\r\n3;0;0,5\r\n1,75;0;0,75\r\n",
                          "x,y,z,width,height,depth\n0,0,0,2,2,2\n0,0,4,2,2,2\n1,1,2,2,2,2\n"));
    for (const char* index :
         {"brute", "grid", "hash", "sweep", "quadtree", "octree", "BVH", "dynamic"}) {
        const QJsonObject answer = runCommand({"pairs", file, "--index", index, "--json"}).json();
        CHECK(answer["pairs"].toArray() == wanted);
        CHECK((answer["tests"].toInt() >= 2 && answer["microseconds"].toDouble() > 0));
    }
    const QJsonObject compared = runCommand({"pairs", file, "--json"}).json();
    CHECK(compared["pairs"].toArray() == wanted);
    CHECK(compared["indexes"].toArray().size() == 7);
    CHECK_THAT(runCommand({"pairs", file}).output,
               has("2 pairs among 3 objects") && has("dynamic") && has("\n1,2\n"));
}

TEST_CASE("pairs refuses 20,005,975 pairs") {
    const ScratchFolder folder;
    const QString file =
        folder.write("a.csv", "x,y,radius\n" + QString("0,0,1\n").repeated(6326).toStdString());
    CHECK_THAT(runCommand({"pairs", file, "--index", "grid"}).errors, has("over 20 million pairs"));
}

TEST_CASE("pairs refuses bad input with the file and the line") {
    const ScratchFolder folder;
    const QString file = folder.write("a.csv", "x,y,radius\n0,0,-1\n");
    const CommandRun refused = runCommand({"pairs", file});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.errors, has("a.csv:2: \"radius\" is negative"));
    CHECK_THAT(runCommand({"pairs", file, "--index", "kd"}).errors, has("is none of brute"));
}

} // namespace waysmith::test
