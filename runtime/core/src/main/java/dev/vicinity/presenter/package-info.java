/** How a type of component becomes something in the scene that streams with its entity. */
@NullMarked
package dev.vicinity.presenter;

import org.jspecify.annotations.NullMarked;
