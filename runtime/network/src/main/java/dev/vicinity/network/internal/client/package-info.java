/** A client's connections, what it asks of each server, and what it has been told. */
@NullMarked
package dev.vicinity.network.internal.client;

import org.jspecify.annotations.NullMarked;
