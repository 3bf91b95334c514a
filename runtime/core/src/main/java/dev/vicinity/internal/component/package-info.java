/** What each type of component may hold. */
@NullMarked
package dev.vicinity.internal.component;

import org.jspecify.annotations.NullMarked;
