package dev.vicinity.player.window;

import com.jme3.input.RawInputListenerAdapter;
import com.jme3.input.event.MouseButtonEvent;
import com.jme3.input.event.MouseMotionEvent;
import com.jme3.renderer.Camera;
import dev.vicinity.lua.LuaLevel;
import dev.vicinity.player.level.Session;

/** Tells the level's scripts of the mouse. What the tuning panel has taken never comes here. */
final class Pointer extends RawInputListenerAdapter {
    /** What jME reports for one notch of the wheel. */
    private static final double NOTCH = 120;

    private final Session session;
    private final Camera camera;

    Pointer(Session session, Camera camera) {
        this.session = session;
        this.camera = camera;
    }

    @Override
    public void onMouseMotionEvent(MouseMotionEvent event) {
        session.play().level.mouseMoved(event.getX(), camera.getHeight() - event.getY(), event.getDeltaWheel() / NOTCH);
    }

    @Override
    public void onMouseButtonEvent(MouseButtonEvent event) {
        LuaLevel level = session.play().level;
        level.mouseMoved(event.getX(), camera.getHeight() - event.getY(), 0);
        level.mouseButtonChanged(event.getButtonIndex(), event.isPressed());
    }
}
