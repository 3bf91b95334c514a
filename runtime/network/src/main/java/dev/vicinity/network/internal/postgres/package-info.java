/** The shared database as tables of PostgreSQL. */
@NullMarked
package dev.vicinity.network.internal.postgres;

import org.jspecify.annotations.NullMarked;
