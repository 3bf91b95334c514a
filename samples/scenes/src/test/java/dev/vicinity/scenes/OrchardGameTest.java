package dev.vicinity.scenes;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.texture.FrameBuffer;
import com.jme3.texture.Image;
import com.jme3.util.BufferUtils;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.VicinityState;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(
        named = "DISPLAY",
        matches = ".+",
        disabledReason = "there is no X display for a window; run the tests under xvfb-run")
@Timeout(value = 5, unit = TimeUnit.MINUTES)
@Tag("slow")
class OrchardGameTest {
    private static final int BYTES_PER_PIXEL = 4;

    private final OrchardGame game = new OrchardGame();

    @BeforeEach
    void open() {
        game.start();
    }

    @AfterEach
    void close() {
        game.stop(true);
    }

    @Test
    void aBalloonThatWasReleasedIsDrawnAgainInItsColour() throws Exception {
        Entity red = inFrame(() -> world().entities().findAll("balloon_*").stream()
                .filter(balloon -> isRed(balloon.spatial()))
                .findFirst()
                .orElseThrow());

        flyTo(new Vector3f(50_000, 0, 0));
        assertThat(inFrame(() -> world().streaming().stats().entitiesResident()))
                .isZero();
        assertThat(inFrame(this::shareOfRed)).isZero();

        flyTo(inFrame(() -> whereIs(red)));
        assertThat(inFrame(() -> world().entities().findAll("tree"))).isNotEmpty();
        double share = inFrame(() -> {
            Vector3f at = red.spatial().getWorldTranslation();
            game.getCamera().setLocation(at.add(8, 14, 16));
            game.getCamera().lookAt(at, Vector3f.UNIT_Y);
            return shareOfRed();
        });
        assertThat(share).isBetween(0.05, 0.5);
    }

    private static boolean isRed(Spatial balloon) {
        Geometry envelope = (Geometry) ((Node) balloon).getChild("envelope");
        ColorRGBA colour = envelope.getMaterial().getParamValue("Diffuse");
        return colour.r > 10 * colour.g;
    }

    private Vector3f whereIs(Entity root) {
        var at = world().streaming().locate(root.id()).position();
        return new Vector3f((float) at.x(), (float) at.y(), (float) at.z());
    }

    /** Moves the camera, and lets the game's own frames do the streaming. */
    private void flyTo(Vector3f place) throws Exception {
        // Several tasks can run before one frame, so only the world's clock shows that a step has followed.
        double moved = inFrame(() -> {
            game.getCamera().setLocation(place);
            return world().time();
        });
        boolean settled;
        do {
            settled = inFrame(
                    () -> world().time() > moved && world().streaming().stats().pending() == 0);
        } while (!settled);
    }

    private double shareOfRed() {
        int width = game.getCamera().getWidth();
        int height = game.getCamera().getHeight();
        FrameBuffer picture = new FrameBuffer(width, height, 1);
        picture.setDepthTarget(FrameBuffer.FrameBufferTarget.newTarget(Image.Format.Depth));
        picture.addColorTarget(FrameBuffer.FrameBufferTarget.newTarget(Image.Format.RGBA8));
        game.getViewPort().setOutputFrameBuffer(picture);
        game.getRenderManager().renderViewPort(game.getViewPort(), 0);
        game.getViewPort().setOutputFrameBuffer(null);
        ByteBuffer pixels = BufferUtils.createByteBuffer(width * height * BYTES_PER_PIXEL);
        game.getRenderer().readFrameBuffer(picture, pixels);
        long red = IntStream.range(0, width * height)
                .map(pixel -> pixel * BYTES_PER_PIXEL)
                .filter(at -> Byte.toUnsignedInt(pixels.get(at)) > 20 + 5 * Byte.toUnsignedInt(pixels.get(at + 1)))
                .count();
        return (double) red / (width * height);
    }

    private Vicinity world() {
        return game.getStateManager().getState(VicinityState.class).world();
    }

    private <T> T inFrame(Callable<T> work) throws Exception {
        return game.enqueue(work).get(1, TimeUnit.MINUTES);
    }
}
