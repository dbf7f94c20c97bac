// The precedence of a replacement, and what each of its placeholders needs.
#pragma once

#include "cu-rewrite/Edit/Precedence.h"
#include "cu-rewrite/Rules/Pattern.h"

namespace curewrite::rules {

/// The least that the expression put at \p Hole may have.
Precedence neededAt(const Pattern &Text, size_t Hole);

/// That of its outermost operator.
Precedence precedenceOf(const Pattern &Text);

} // namespace curewrite::rules
