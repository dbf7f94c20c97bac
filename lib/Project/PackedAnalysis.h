// What of an Analysis is packed. Exported fixes hold these bytes, so a change
// here needs a new version in ExportedFixes.cpp, and a reader for the old one.
#pragma once

#include "cu-rewrite/Project/Analysis.h"
#include "cu-rewrite/Support/Packing.h"

namespace curewrite {

void fields(auto &Visit, Diagnostic &D) {
  Visit(D.File, D.Line, D.Column, D.Level, D.Message, D.Name, D.SourceLine,
        D.Notes);
}

void fields(auto &Visit, Edit &E) {
  Visit(E.Range.File, E.Range.Begin, E.Range.End, E.Text, E.Supersedes);
}

void fields(auto &Visit, Fix &F) { Visit(F.Description, F.IsSafe, F.Edits); }

void fields(auto &Visit, Finding &F) { Visit(F.What, F.Repair); }

void fields(auto &Visit, ReadFile &F) { Visit(F.Digest, F.Unparsed, F.How); }

void fields(auto &Visit, Analysis &A) {
  Visit(A.Findings, A.UnparsedFindings, A.Failures, A.Warnings, A.Files);
}

} // namespace curewrite
