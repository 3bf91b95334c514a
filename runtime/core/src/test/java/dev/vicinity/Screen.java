package dev.vicinity;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.jme3.asset.AssetManager;
import com.jme3.material.TechniqueDef;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.Renderer;
import com.jme3.renderer.Statistics;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.lwjgl.LwjglGLFboGL3;
import com.jme3.renderer.opengl.GLRenderer;
import com.jme3.scene.Node;
import com.jme3.system.NanoTimer;
import com.jme3.texture.FrameBuffer;
import com.jme3.texture.FrameBuffer.FrameBufferTarget;
import com.jme3.texture.Image;
import com.jme3.util.BufferUtils;
import dev.vicinity.builtin.Daylight;
import java.nio.ByteBuffer;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.opengl.GL;

/**
 * Draws a world with real OpenGL, on the test's own thread. Making one skips the test where there is no display. The
 * camera starts 5 m along +z and looks at the origin, with a field of view of 45 degrees.
 */
public final class Screen implements AutoCloseable {
    public static final int SIZE = 128;

    static final CountingGl COUNTS = new CountingGl();

    /** One for the JVM, since meshes and shaders that tests share remember the context that they were sent to. */
    private static Renderer renderer;

    private static FrameBuffer target;
    private static long window;

    public final Camera camera = new Camera(SIZE, SIZE);
    public final RenderManager renderManager;
    public final ViewPort viewPort;

    /** Null on a screen that is {@link #dark}. */
    public final Daylight daylight;

    private final Vicinity world;
    private final ByteBuffer pixels = BufferUtils.createByteBuffer(4 * SIZE * SIZE);

    /** Under daylight, as the vicinity command draws. {@code assets} is the world's asset manager. */
    public Screen(Vicinity world, AssetManager assets) {
        this(world, new Daylight(assets));
        renderManager.setPreferredLightMode(TechniqueDef.LightMode.SinglePass);
        renderManager.setSinglePassLightBatchSize(3);
        daylight.attachTo(world.sceneRoot());
    }

    private Screen(Vicinity world, Daylight daylight) {
        open();
        this.world = world;
        this.daylight = daylight;
        renderManager = new RenderManager(renderer);
        renderManager.setTimer(new NanoTimer());
        viewPort = renderManager.createMainView("test", camera);
        viewPort.setClearFlags(true, true, true);
        viewPort.setBackgroundColor(ColorRGBA.Black);
        viewPort.setOutputFrameBuffer(target);
        viewPort.attachScene(world.sceneRoot());
        camera.setFrustumPerspective(45, 1, 0.1f, 5000);
        look(new Vector3f(0, 0, 5), Vector3f.ZERO);
    }

    /** As a plain jME game draws: a pass for each light, a black background, and no light until one is added. */
    public static Screen dark(Vicinity world) {
        return new Screen(world, (Daylight) null);
    }

    public Node root() {
        return world.sceneRoot();
    }

    public Screen look(Vector3f from, Vector3f at) {
        camera.setLocation(from);
        boolean upright = from.x != at.x || from.z != at.z;
        camera.lookAt(at, upright ? Vector3f.UNIT_Y : Vector3f.UNIT_Z.negate());
        return this;
    }

    /** Of the one renderer: what it holds counts other tests' leavings too, so compare before and after. */
    public Statistics statistics() {
        return renderer.getStatistics();
    }

    /** Draws what stands, with no step of the world. */
    public void draw() {
        world.kernel.culler.beforeDrawing();
        world.sceneRoot().updateGeometricState();
        statistics().clearFrame();
        renderManager.render(0, true);
        renderer.postFrame();
    }

    /** Lets the world settle and draws it, twice over: the first time that it is drawn, it asks for its textures. */
    public Picture shoot() {
        for (int i = 0; i < 2; i++) {
            world.streaming().flush();
            world.step(0);
            draw();
        }
        return picture();
    }

    /** What was last drawn. */
    public Picture picture() {
        renderer.readFrameBufferWithFormat(target, pixels.clear(), Image.Format.RGBA8);
        return new Picture(pixels, SIZE, camera.clone());
    }

    @Override
    public void close() {
        viewPort.clearProcessors();
        viewPort.clearScenes();
        GLFW.glfwMakeContextCurrent(0);
    }

    private static synchronized void open() {
        String display = System.getenv("DISPLAY");
        assumeTrue(display != null && !display.isEmpty(), "DISPLAY is not set; xvfb-run gives one");
        if (window == 0) {
            GLFW.glfwInitHint(GLFW.GLFW_PLATFORM, GLFW.GLFW_PLATFORM_X11);
            assumeTrue(GLFW.glfwInit(), "no window can be opened on this display");
            GLFW.glfwWindowHint(GLFW.GLFW_VISIBLE, GLFW.GLFW_FALSE);
            GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MAJOR, 3);
            GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MINOR, 2);
            GLFW.glfwWindowHint(GLFW.GLFW_OPENGL_PROFILE, GLFW.GLFW_OPENGL_CORE_PROFILE);
            window = GLFW.glfwCreateWindow(SIZE, SIZE, "test", 0, 0);
            assumeTrue(window != 0, "this display has no OpenGL 3.2");
        }
        GLFW.glfwMakeContextCurrent(window);
        GL.createCapabilities(true);
        if (renderer == null) {
            renderer = new GLRenderer(COUNTS, COUNTS.ext, new LwjglGLFboGL3());
            renderer.initialize();
            renderer.setMainFrameBufferSrgb(true);
            renderer.setLinearizeSrgbImages(true);
            renderer.getStatistics().setEnabled(true);
            target = new FrameBuffer(SIZE, SIZE, 1);
            target.setSrgb(true);
            target.setDepthTarget(FrameBufferTarget.newTarget(Image.Format.Depth24));
            target.addColorTarget(FrameBufferTarget.newTarget(Image.Format.RGBA8));
        }
    }
}
