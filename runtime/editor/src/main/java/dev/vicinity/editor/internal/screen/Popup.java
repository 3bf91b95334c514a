package dev.vicinity.editor.internal.screen;

import dev.vicinity.editor.internal.form.Lines;
import java.util.function.Consumer;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/**
 * Lines in front of the window.
 *
 * @param at the corner of a menu, which any choice closes; null for a dialog in the middle
 * @param onEnter what Enter does
 * @param onEscape what Escape does, and a click beside a menu
 */
record Popup(@Nullable Vector2dc at, Consumer<Lines> content, Runnable onEnter, Runnable onEscape) {}
