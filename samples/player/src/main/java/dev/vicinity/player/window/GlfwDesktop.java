package dev.vicinity.player.window;

import static java.util.Objects.requireNonNullElse;

import com.jme3.input.lwjgl.GlfwKeyMap;
import dev.vicinity.editor.internal.screen.Desktop;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.glfw.GLFWErrorCallback;

/** Asks GLFW, on the window's thread. */
final class GlfwDesktop implements Desktop {
    @Override
    public String clipboard() {
        // GLFW reports a clipboard with no text in it as an error, which would end the window.
        GLFWErrorCallback usual = GLFW.glfwSetErrorCallback(null);
        try {
            return requireNonNullElse(GLFW.glfwGetClipboardString(0), "");
        } finally {
            GLFW.glfwSetErrorCallback(usual);
        }
    }

    /** GLFW's code for a letter is that of its capital. */
    @Override
    public int asLabelled(int code) {
        int key = GlfwKeyMap.fromJmeKeyCode(code);
        String label = key >= GLFW.GLFW_KEY_APOSTROPHE && key <= GLFW.GLFW_KEY_Z ? GLFW.glfwGetKeyName(key, 0) : null;
        return label != null && label.matches("[a-z]")
                ? GlfwKeyMap.toJmeKeyCode(Character.toUpperCase(label.charAt(0)))
                : code;
    }
}
