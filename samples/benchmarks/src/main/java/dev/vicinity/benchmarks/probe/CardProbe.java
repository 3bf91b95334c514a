package dev.vicinity.benchmarks.probe;

import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.Renderer;
import com.jme3.renderer.lwjgl.LwjglGL;
import com.jme3.renderer.lwjgl.LwjglGLExt;
import com.jme3.renderer.lwjgl.LwjglGLFboGL3;
import com.jme3.renderer.opengl.GLRenderer;
import com.jme3.system.NanoTimer;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.HeavyArt;
import java.io.IOException;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL11;
import org.lwjgl.opengl.GL15;

/** What OpenGL itself still has after a flight over heavy art, in a window that is not shown. */
public final class CardProbe {
    private static final int SIDE = 64;

    /** Above any number that a driver gives an object in the longest flight. */
    private static final int HIGHEST_NAME = 200_000;

    private CardProbe() {}

    public static boolean hasDisplay() {
        return !System.getProperty("os.name").equals("Linux")
                || !System.getenv().getOrDefault("DISPLAY", "").isEmpty();
    }

    static Figures flight(Job job) throws IOException {
        long window = openWindow();
        try (Vicinity world = new Vicinity(ArtProbes.art(job).assets())) {
            Renderer renderer = new GLRenderer(new LwjglGL(), new LwjglGLExt(), new LwjglGLFboGL3());
            renderer.initialize();
            RenderManager manager = new RenderManager(renderer);
            manager.setTimer(new NanoTimer());
            manager.createMainView("road", seeingTheWholeRoad(job.land().cells()))
                    .attachScene(world.sceneRoot());
            Runnable draw = () -> {
                world.sceneRoot().updateGeometricState();
                manager.render(0, true);
                renderer.postFrame();
            };
            long[] drawnAt = {-1};
            ArtProbes.fly(world, job.land().cells(), () -> {
                // Software draws slowly, and only a frame in which something has landed sends anything.
                if (drawnAt[0] != world.streaming().stats().spawned()) {
                    drawnAt[0] = world.streaming().stats().spawned();
                    draw.run();
                }
            });
            draw.run();
            return new Figures()
                    .put("textures", alive(GL11::glIsTexture))
                    .put("buffers", alive(GL15::glIsBuffer))
                    .put("models", (double) world.streaming().stats().models())
                    .put("standing", (double) world.streaming().stats().entitiesResident());
        } finally {
            GLFW.glfwDestroyWindow(window);
        }
    }

    private static Camera seeingTheWholeRoad(int models) {
        float length = (float) (models * HeavyArt.SPACING);
        Camera camera = new Camera(SIDE, SIDE);
        camera.setFrustumPerspective(60, 1, 1, length + 200);
        camera.setLocation(new Vector3f(12, 8, -100));
        camera.lookAtDirection(Vector3f.UNIT_Z, Vector3f.UNIT_Y);
        return camera;
    }

    private static long openWindow() throws IOException {
        GLFW.glfwInit();
        GLFW.glfwWindowHint(GLFW.GLFW_VISIBLE, GLFW.GLFW_FALSE);
        GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MAJOR, 3);
        GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MINOR, 2);
        GLFW.glfwWindowHint(GLFW.GLFW_OPENGL_PROFILE, GLFW.GLFW_OPENGL_CORE_PROFILE);
        long window = GLFW.glfwCreateWindow(SIDE, SIDE, "Vicinity", 0, 0);
        if (window == 0) {
            throw new IOException("no window with OpenGL 3.2 can be opened");
        }
        GLFW.glfwMakeContextCurrent(window);
        GL.createCapabilities(true);
        return window;
    }

    private static double alive(IntPredicate exists) {
        return (double) IntStream.rangeClosed(1, HIGHEST_NAME).filter(exists).count();
    }
}
