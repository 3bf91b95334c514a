/** A PostgreSQL server for tests and benchmarks. */
@NullMarked
package dev.vicinity.testpostgres;

import org.jspecify.annotations.NullMarked;
