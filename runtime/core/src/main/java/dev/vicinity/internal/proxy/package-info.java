/** Records in, stand-in records out. */
@NullMarked
package dev.vicinity.internal.proxy;

import org.jspecify.annotations.NullMarked;
