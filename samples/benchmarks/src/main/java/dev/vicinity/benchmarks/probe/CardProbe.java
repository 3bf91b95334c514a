package dev.vicinity.benchmarks.probe;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.way.Card;
import java.io.IOException;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lwjgl.opengl.GL11;
import org.lwjgl.opengl.GL15;

/** What OpenGL itself still has after a flight over heavy art, in a window that is not shown. */
public final class CardProbe {
    /** Above any number that a driver gives an object in the longest flight. */
    private static final int HIGHEST_NAME = 200_000;

    private CardProbe() {}

    public static boolean hasDisplay() {
        return !System.getProperty("os.name").equals("Linux")
                || !System.getenv().getOrDefault("DISPLAY", "").isEmpty();
    }

    static Figures flight(Job job) throws IOException {
        try (Card card = new Card();
                Vicinity world = new Vicinity(ArtProbes.art(job).assets())) {
            card.view(world.sceneRoot(), job.land().cells());
            long[] drawnAt = {-1};
            ArtProbes.fly(world, job.land().cells(), () -> {
                // Software draws slowly, and only a frame in which something has landed sends anything.
                if (drawnAt[0] != world.streaming().stats().spawned()) {
                    drawnAt[0] = world.streaming().stats().spawned();
                    card.draw();
                }
            });
            card.draw();
            return new Figures()
                    .put("textures", alive(GL11::glIsTexture))
                    .put("buffers", alive(GL15::glIsBuffer))
                    .put("models", (double) world.streaming().stats().models())
                    .put("standing", (double) world.streaming().stats().entitiesResident());
        }
    }

    private static double alive(IntPredicate exists) {
        return (double) IntStream.rangeClosed(1, HIGHEST_NAME).filter(exists).count();
    }
}
