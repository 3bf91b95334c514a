/** The transport over TCP, with or without TLS. */
@NullMarked
package dev.vicinity.network.internal.netty;

import org.jspecify.annotations.NullMarked;
