/** Material definitions and their shaders, shared with the kernel. No game should use it. */
@NullMarked
package dev.vicinity.builtin.internal;

import org.jspecify.annotations.NullMarked;
