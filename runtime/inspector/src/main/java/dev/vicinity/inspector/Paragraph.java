package dev.vicinity.inspector;

import java.awt.Color;

record Paragraph(String text, Color colour) {}
