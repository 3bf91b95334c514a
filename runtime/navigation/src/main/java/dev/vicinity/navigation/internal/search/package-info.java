/** The tiles that stand, linked to one another, and the questions that are asked of them. Each tile is measured from its own corner and links go round a seam, which Detour's floats cannot do. */
@NullMarked
package dev.vicinity.navigation.internal.search;

import org.jspecify.annotations.NullMarked;
