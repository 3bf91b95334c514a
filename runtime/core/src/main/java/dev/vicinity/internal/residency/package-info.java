/** The rule that turns sources and layers into each cell's aim. Pure arithmetic: no jME and no I/O. */
@NullMarked
package dev.vicinity.internal.residency;

import org.jspecify.annotations.NullMarked;
