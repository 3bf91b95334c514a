package dev.vicinity.inspector.internal.draw;

import java.awt.Color;

/** A text in one colour. */
public record Paragraph(String text, Color colour) {}
