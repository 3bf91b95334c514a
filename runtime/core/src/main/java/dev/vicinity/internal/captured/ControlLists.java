package dev.vicinity.internal.captured;

import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import com.jme3.util.SafeArrayList;
import java.lang.reflect.Field;

/** Reaches the list in which a spatial has its controls, which jME keeps to itself. */
public final class ControlLists {
    private static final Field CONTROLS = field();

    private ControlLists() {}

    @SuppressWarnings("unchecked")
    public static SafeArrayList<Control> of(Spatial spatial) {
        try {
            return (SafeArrayList<Control>) CONTROLS.get(spatial);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    public static void set(Spatial spatial, SafeArrayList<Control> controls) {
        try {
            CONTROLS.set(spatial, controls);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static Field field() {
        try {
            Field field = Spatial.class.getDeclaredField("controls");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
