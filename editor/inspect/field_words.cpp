#include "inspect/field_words.hpp"

#include <map>

namespace waysmith::editor {

FieldWords FieldWords::of(std::string_view key) {
    const QString degrees = tr("°");
    const QString seconds = tr(" s");
    static const std::map<std::string_view, FieldWords> all{
        {"name", {tr("Name")}},
        {"at", {tr("Position"), {}, tr("In cells, from the top left")}},
        {"facing", {tr("Facing"), degrees, tr("0 is to the right, 90 down the screen")}},
        {"team", {tr("Team"), {}, tr("A team shares its fog, and does not watch its own")}},
        {"range", {tr("Range"), {}, tr("In cells; in steps on hexes"), tr("Cone")}},
        {"angle", {tr("Angle"), degrees, tr("The cone's whole width")}},
        {"nearRange",
         {tr("Near zone"), {}, tr("Within it a target is noticed all round, however dark it is")}},
        {"peripheralRange",
         {tr("Side range"), {}, tr("Of peripheral vision, which halves the score")}},
        {"peripheralAngle",
         {tr("Side angle"), degrees, tr("The whole width of peripheral vision")}},
        {"loseRange",
         {tr("Loses sight at"), {}, tr("How far it follows a target that it has seen")}},
        {"eyeHeight", {tr("Eye height"), {}, tr("In cells above the ground")}},
        {"threshold",
         {tr("Threshold"), {}, tr("The lowest score that counts as seen"), tr("Detection")}},
        {"interval",
         {tr("Checks every"), seconds, tr("Watchers take turns, spread evenly over this time")}},
        {"targets",
         {tr("Target layers"),
          {},
          tr("The layers of the units that it looks for: all, or such as 1, 4-6")}},
        {"obstacles",
         {tr("Blocking layers"),
          {},
          tr("The layers that it cannot see through. Terrain is on 0.")}},
        {"height", {tr("Height"), {}, tr("In cells above the ground. Higher eyes see over it.")}},
        {"crouching", {tr("Crouching"), {}, tr("Halves its height and its score")}},
        {"invisibility", {tr("Invisibility"), {}, tr("From 0 to 1")}},
        {"layer", {tr("Layer"), {}, tr("From 0 to 31, for the layers of watchers")}},
        {"speed", {tr("Speed"), tr(" cells/s"), tr("On plain ground"), tr("Walking")}},
        {"turnSpeed", {tr("Turn speed"), tr("°/s")}},
        {"retraces", {tr("Back and forth"), {}, tr("It goes home through its stops in reverse")}},
        {"profile", {tr("Profile"), {}, tr("The costs that its patrol is planned on")}},
        {"radius", {tr("Radius")}},
        {"length", {tr("Length"), {}, tr("Along its facing")}},
        {"width", {tr("Width"), {}, tr("Across its facing")}},
        {"open", {tr("Open")}},
        {"blocksMovement", {tr("Solid"), {}, tr("Blocks movement")}},
        {"blocksSight", {tr("Opaque"), {}, tr("Blocks sight")}},
        {"brightness", {tr("Brightness"), {}, tr("At the lamp. It falls to 0 at the range.")}},
        {"cover", {tr("Cover"), {}, tr("How much each cell of it dims a view, from 0 to 1")}},
        {"wait", {tr("Wait"), seconds}},
        {"time", {tr("Time"), seconds}},
        {"duration", {tr("Duration"), seconds}},
        {"unit", {tr("Unit")}},
        {"door", {tr("Door")}},
        {"daylight", {tr("Daylight"), {}, tr("From 0, pitch dark, to 1")}},
        {"visibility", {tr("Visibility"), {}, tr("The weather: from 0 to 1, it scales ranges")}},
        {"heightStep",
         {tr("Height step"), {}, tr("Cells of height for each step of the height brush")}},
        {"enabled", {tr("In use")}},
        {"priority",
         {tr("Priority"),
          {},
          tr("Where two providers give a unit the same cell, the higher counts")}},
        {"onlyTells", {tr("Only tells"), {}, tr("Its cells become known instead of visible")}}};
    const auto found = all.find(key);
    return found != all.end() ? found->second
                              : FieldWords{QString::fromUtf8(key.data(), std::ssize(key))};
}

} // namespace waysmith::editor
