/** Where encoded groups and proxies are kept, and the one thread that reads and writes them. */
@NullMarked
package dev.vicinity.internal.store;

import org.jspecify.annotations.NullMarked;
