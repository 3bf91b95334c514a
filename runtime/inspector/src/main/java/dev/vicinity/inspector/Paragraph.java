package dev.vicinity.inspector;

import java.awt.Color;

/** A text in one colour. */
record Paragraph(String text, Color colour) {}
