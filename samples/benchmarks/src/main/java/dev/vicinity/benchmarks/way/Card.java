package dev.vicinity.benchmarks.way;

import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.Renderer;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.lwjgl.LwjglGL;
import com.jme3.renderer.lwjgl.LwjglGLExt;
import com.jme3.renderer.lwjgl.LwjglGLFboGL3;
import com.jme3.renderer.opengl.GL;
import com.jme3.renderer.opengl.GLExt;
import com.jme3.renderer.opengl.GLRenderer;
import com.jme3.scene.Spatial;
import com.jme3.system.NanoTimer;
import dev.vicinity.benchmarks.content.HeavyArt;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.opengl.GL11;

/** Real OpenGL in a window that is not shown, with a count of the bytes of buffers and texels that it is sent. */
public final class Card implements AutoCloseable {
    private static final int SIDE = 64;
    private static final Pattern SENDING = Pattern.compile("gl(Buffer(Sub)?Data|(Compressed)?Tex(Sub)?Image.D)");

    public final RenderManager manager;

    private final long window;
    private long bytes;

    public Card() throws IOException {
        GLFW.glfwInit();
        GLFW.glfwWindowHint(GLFW.GLFW_VISIBLE, GLFW.GLFW_FALSE);
        GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MAJOR, 3);
        GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MINOR, 2);
        GLFW.glfwWindowHint(GLFW.GLFW_OPENGL_PROFILE, GLFW.GLFW_OPENGL_CORE_PROFILE);
        window = GLFW.glfwCreateWindow(SIDE, SIDE, "Vicinity", 0, 0);
        if (window == 0) {
            throw new IOException("no window with OpenGL 3.2 can be opened");
        }
        GLFW.glfwMakeContextCurrent(window);
        org.lwjgl.opengl.GL.createCapabilities(true);
        Renderer renderer =
                new GLRenderer((GL) counting(new LwjglGL()), (GLExt) counting(new LwjglGLExt()), new LwjglGLFboGL3());
        renderer.initialize();
        manager = new RenderManager(renderer);
        manager.setTimer(new NanoTimer());
    }

    /** A view down the road of heavy art, with all of it in sight. */
    public ViewPort view(Spatial scene, int models) {
        Camera camera = new Camera(SIDE, SIDE);
        camera.setFrustumPerspective(60, 1, 1, (float) (models * HeavyArt.SPACING) + 200);
        camera.setLocation(new Vector3f(12, 8, -100));
        camera.lookAtDirection(Vector3f.UNIT_Z, Vector3f.UNIT_Y);
        ViewPort view = manager.createMainView("road", camera);
        view.attachScene(scene);
        return view;
    }

    /** Returns once OpenGL has done all that it was asked. */
    public void draw() {
        manager.getMainViews().forEach(view -> view.getScenes().forEach(Spatial::updateGeometricState));
        manager.render(0, true);
        manager.getRenderer().postFrame();
        GL11.glFinish();
    }

    public long bytesSent() {
        return bytes;
    }

    @Override
    public void close() {
        GLFW.glfwDestroyWindow(window);
    }

    private Object counting(Object gl) {
        Map<Method, Boolean> sends = new HashMap<>();
        return Proxy.newProxyInstance(
                gl.getClass().getClassLoader(), gl.getClass().getInterfaces(), (proxy, method, arguments) -> {
                    if (sends.computeIfAbsent(
                            method, unused -> SENDING.matcher(method.getName()).matches())) {
                        Arrays.stream(arguments).forEach(this::count);
                    }
                    return method.invoke(gl, arguments);
                });
    }

    private void count(@Nullable Object argument) {
        if (argument instanceof Buffer data) {
            bytes += (long) data.remaining()
                    * (data instanceof ByteBuffer
                            ? Byte.BYTES
                            : data instanceof ShortBuffer ? Short.BYTES : Float.BYTES);
        }
    }
}
