/** Keeps standing content and art under the memory limit, by having the farthest cells give way to their proxies. */
@NullMarked
package dev.vicinity.internal.stream.memory;

import org.jspecify.annotations.NullMarked;
