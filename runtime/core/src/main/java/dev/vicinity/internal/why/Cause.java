package dev.vicinity.internal.why;

/** Why the rule asks what it does of a cell: a code, and the clause that follows "because". */
record Cause(String reason, String clause) {}
