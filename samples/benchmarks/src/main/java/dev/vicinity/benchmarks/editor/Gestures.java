package dev.vicinity.benchmarks.editor;

import static java.util.Objects.requireNonNull;

import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.tool.Lens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.LongSupplier;
import org.joml.Vector2d;
import org.joml.Vector3d;

/** What a user does, frame by frame: boxes all the entities, waits, drags them by their handle, lets go, and undoes that. */
final class Gestures {
    /** In pixels from the top left corner. Its events reach the application in the next frame. */
    interface Mouse {
        void moveTo(double x, double y);

        void setPressed(boolean pressed);
    }

    static final int WIDTH = 1280;
    static final int HEIGHT = 720;

    /** Takes the pointer round the handle's place, by more in each frame than any snapping would swallow. */
    private static final double RADIANS_PER_FRAME = 0.3;

    private static final double PIXELS_OF_THE_CIRCLE = 30;

    /** @param figure the mean that the frame counts towards, if it is not empty */
    private record Step(String figure, Runnable before) {}

    private final Editor editor;
    private final Mouse mouse;
    private final int entities;
    private final LongSupplier clock;
    private final List<Step> steps = new ArrayList<>();
    private final List<Figures> rounds = new ArrayList<>();
    private final Map<String, LongSummaryStatistics> round = new HashMap<>();
    private final Vector2d handle = new Vector2d();
    private int next;
    private long began;

    /** {@code frames} is the length of each rest and of the drag. */
    Gestures(Editor editor, Mouse mouse, int entities, int frames, LongSupplier clock) {
        this.editor = editor;
        this.mouse = mouse;
        this.entities = entities;
        this.clock = clock;
        add("", editor.selection::clear);
        add("", () -> mouse.moveTo(0.27 * WIDTH, 0.2 * HEIGHT));
        rest("idle", frames);
        add("", () -> mouse.setPressed(true));
        add("", () -> mouse.moveTo(0.73 * WIDTH, 0.8 * HEIGHT));
        add("select", () -> mouse.setPressed(false));
        add("", this::findTheHandle);
        rest("rest", frames);
        add("", () -> mouse.setPressed(true));
        for (int frame = 0; frame <= frames; frame++) {
            double angle = RADIANS_PER_FRAME * frame;
            add(
                    frame == 0 ? "grab" : "drag",
                    () -> mouse.moveTo(
                            handle.x + PIXELS_OF_THE_CIRCLE * Math.cos(angle),
                            handle.y + PIXELS_OF_THE_CIRCLE * Math.sin(angle)));
        }
        add("release", () -> mouse.setPressed(false));
        add("", () -> require("moved", editor.map.document.unsavedGroups().size()));
        add("undo", editor::undo);
        add("", () -> {});
    }

    /** Those that are complete. */
    List<Figures> rounds() {
        return rounds;
    }

    void beforeFrame() {
        began = clock.getAsLong();
        steps.get(next).before().run();
    }

    void afterFrame() {
        long nanos = clock.getAsLong() - began;
        round.computeIfAbsent(steps.get(next).figure(), unused -> new LongSummaryStatistics())
                .accept(nanos);
        next = (next + 1) % steps.size();
        if (next == 0) {
            Figures figures = new Figures();
            round.forEach((name, frames) -> figures.put(name, frames.getAverage()));
            rounds.add(figures);
            round.clear();
        }
    }

    private void add(String figure, Runnable before) {
        steps.add(new Step(figure, before));
    }

    private void rest(String figure, int frames) {
        steps.addAll(Collections.nCopies(frames, new Step(figure, () -> {})));
    }

    private void findTheHandle() {
        require("selected", editor.selection.ids().size());
        Vector3d middle = new Vector3d();
        editor.selection.tops().forEach(node -> middle.add(node.world().position()));
        handle.set(requireNonNull(new Lens(editor, WIDTH, HEIGHT).project(middle.div(entities))));
        mouse.moveTo(handle.x, handle.y);
    }

    private void require(String what, int count) {
        if (count != entities) {
            throw new IllegalStateException(count + " of " + entities + " entities were " + what);
        }
    }
}
