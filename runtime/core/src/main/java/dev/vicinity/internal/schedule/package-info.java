/** What is filed where, and the step that moves each cell toward its aim within the budget. Frame thread only. */
@NullMarked
package dev.vicinity.internal.schedule;

import org.jspecify.annotations.NullMarked;
