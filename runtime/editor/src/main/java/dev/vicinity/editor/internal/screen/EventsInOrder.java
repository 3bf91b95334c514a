package dev.vicinity.editor.internal.screen;

import com.jme3.input.RawInputListenerAdapter;
import com.jme3.input.event.InputEvent;
import com.jme3.input.event.KeyInputEvent;
import com.jme3.input.event.MouseButtonEvent;
import com.jme3.input.event.MouseMotionEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** jME gives a frame's keys before its clicks, so after a slow frame what was typed into a field would count as shortcuts. */
final class EventsInOrder extends RawInputListenerAdapter {
    private final List<InputEvent> events = new ArrayList<>();

    /** Those since the last call, as they happened. */
    List<InputEvent> take() {
        List<InputEvent> taken = events.stream()
                .sorted(Comparator.comparingLong(InputEvent::getTime))
                .toList();
        events.clear();
        return taken;
    }

    @Override
    public void onMouseMotionEvent(MouseMotionEvent event) {
        events.add(event);
    }

    @Override
    public void onMouseButtonEvent(MouseButtonEvent event) {
        events.add(event);
    }

    @Override
    public void onKeyEvent(KeyInputEvent event) {
        events.add(event);
    }
}
