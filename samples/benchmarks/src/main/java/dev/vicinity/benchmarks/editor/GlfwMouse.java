package dev.vicinity.benchmarks.editor;

import static java.util.Objects.requireNonNull;

import com.jme3.app.Application;
import com.jme3.system.lwjgl.LwjglWindow;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.glfw.GLFWCursorPosCallback;
import org.lwjgl.glfw.GLFWMouseButtonCallback;

/** Tells a real window of the mouse as GLFW would. Only the window's thread uses it. */
record GlfwMouse(Application window) implements Gestures.Mouse {
    @Override
    public void moveTo(double x, double y) {
        // GLFW gives a callback only in exchange for another.
        GLFWCursorPosCallback callback = requireNonNull(GLFW.glfwSetCursorPosCallback(handle(), null));
        GLFW.glfwSetCursorPosCallback(handle(), callback);
        callback.invoke(handle(), x, y);
    }

    @Override
    public void setPressed(boolean pressed) {
        GLFWMouseButtonCallback callback = requireNonNull(GLFW.glfwSetMouseButtonCallback(handle(), null));
        GLFW.glfwSetMouseButtonCallback(handle(), callback);
        callback.invoke(handle(), GLFW.GLFW_MOUSE_BUTTON_LEFT, pressed ? GLFW.GLFW_PRESS : GLFW.GLFW_RELEASE, 0);
    }

    private long handle() {
        return ((LwjglWindow) window.getContext()).getWindowHandle();
    }
}
