/** What a tool needs to edit an export in place. A game needs none of it. */
@NullMarked
package dev.vicinity.authoring;

import org.jspecify.annotations.NullMarked;
