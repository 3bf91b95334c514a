/** What a run costs and how it looks: the figures, their pages, and the search for the cheapest setting. */
@NullMarked
package dev.vicinity.player.measure;

import org.jspecify.annotations.NullMarked;
