/** What has changed on a server, tick by tick, as bytes. Clients, the save and the database all get it from here. */
@NullMarked
package dev.vicinity.network.internal.journal;

import org.jspecify.annotations.NullMarked;
