package dev.vicinity.benchmarks.editor;

import static java.util.Objects.requireNonNull;

import com.jme3.input.RawInputListener;
import com.jme3.input.dummy.DummyMouseInput;
import com.jme3.input.event.MouseButtonEvent;
import com.jme3.input.event.MouseMotionEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The mouse of an application with no window. */
final class QueuedMouse extends DummyMouseInput implements Gestures.Mouse {
    private final List<Consumer<RawInputListener>> events = new ArrayList<>();
    private @Nullable RawInputListener listener;
    private int pixelX;
    private int pixelY;

    @Override
    public void moveTo(double x, double y) {
        pixelX = (int) Math.round(x);
        pixelY = Gestures.HEIGHT - (int) Math.round(y);
        MouseMotionEvent event = new MouseMotionEvent(pixelX, pixelY, 0, 0, 0, 0);
        events.add(to -> to.onMouseMotionEvent(event));
    }

    @Override
    public void setPressed(boolean pressed) {
        MouseButtonEvent event = new MouseButtonEvent(BUTTON_LEFT, pressed, pixelX, pixelY);
        events.add(to -> to.onMouseButtonEvent(event));
    }

    @Override
    public void setInputListener(RawInputListener newListener) {
        listener = newListener;
    }

    @Override
    public void update() {
        events.forEach(event -> event.accept(requireNonNull(listener)));
        events.clear();
    }
}
