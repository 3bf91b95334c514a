/** What servers keep in the database that they share, apart from how it is kept. */
@NullMarked
package dev.vicinity.network.internal.database;

import org.jspecify.annotations.NullMarked;
