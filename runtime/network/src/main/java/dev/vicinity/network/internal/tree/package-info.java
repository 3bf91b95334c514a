/** The trees that are in no group and travel all the same: replicated entities, avatars and loose ones. */
@NullMarked
package dev.vicinity.network.internal.tree;

import org.jspecify.annotations.NullMarked;
