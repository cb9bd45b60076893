// How Catch2 prints Qt's types.
#pragma once

#include "support/catch.hpp"

#include <QString>

template <>
struct Catch::StringMaker<QString> {
    static std::string convert(const QString& text) { return '"' + text.toStdString() + '"'; }
};
