// Variables that a replacement declares must not take over the names of others.
#pragma once

#include "Match.h"

namespace curewrite::rules {

/// A name that \p Replacement declares, and that code which would then lie in
/// its scope uses already.
std::optional<std::string> findShadowed(const Pattern &Replacement,
                                        const Match &Found, const Syntax &Code);

} // namespace curewrite::rules
