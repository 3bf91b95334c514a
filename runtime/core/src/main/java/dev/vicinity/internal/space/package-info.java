/** Cell keys, squares and distances on the ground plane. */
@NullMarked
package dev.vicinity.internal.space;

import org.jspecify.annotations.NullMarked;
