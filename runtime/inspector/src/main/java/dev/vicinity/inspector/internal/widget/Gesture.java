package dev.vicinity.inspector.internal.widget;

/** What the mouse does to a widget, in points from the widget's top left corner. A drag goes on outside the widget. */
public interface Gesture {
    default void press(double x, double y, int button) {}

    default void drag(double x, double y) {}

    default void release(double x, double y) {}

    /** Notches are positive away from the hand. */
    default void wheel(double x, double y, double notches) {}
}
