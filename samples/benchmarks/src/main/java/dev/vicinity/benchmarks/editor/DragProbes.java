package dev.vicinity.benchmarks.editor;

import com.jme3.app.state.AbstractAppState;
import dev.vicinity.authoring.Records;
import dev.vicinity.benchmarks.content.Hills;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.way.HeadlessApplication;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.editor.internal.document.Folders;
import dev.vicinity.editor.internal.screen.Desk;
import dev.vicinity.editor.internal.screen.Desktop;
import dev.vicinity.editor.internal.screen.EditorWindow;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.MapLoader;
import dev.vicinity.lua.LevelOptions;
import dev.vicinity.option.Side;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.window.EditWindow;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.lwjgl.glfw.GLFW;

/** What it costs to select a thousand entities on hills, to drag them, and to let go. */
public final class DragProbes {
    private static final int ENTITIES = 1000;
    private static final int IN_A_ROW = 40;
    private static final double SPACING = 2.5;
    private static final String MODEL = "\"Model\":{\"model\":\"@builtin::meshes.%s\"}";
    private static final String COLLIDER = ",\"Collider\":{}";
    private static final String PREFAB = "house.prefab.json";
    private static final int CHILDREN = 4;

    /** What is dragged. */
    public enum Kind {
        MODELS("\"name\":\"rock\",\"components\":{" + MODEL.formatted("rock") + "}"),
        COLLIDERS("\"name\":\"rock\",\"components\":{" + MODEL.formatted("rock") + COLLIDER + "}"),
        PREFABS("\"prefab\":\"" + PREFAB + "\"");

        private final String fields;

        Kind(String fields) {
            this.fields = fields;
        }
    }

    private interface Session {
        List<Figures> rounds(Playthrough level, Editor editor) throws InterruptedException;
    }

    private DragProbes() {}

    public static int entities(Scale scale) {
        return scale.fixed(ENTITIES);
    }

    /** The frame thread's CPU, down to a renderer that draws nothing. */
    public static Figures withoutWindow(Scale scale, Path folder) throws IOException {
        Figures all = new Figures();
        for (Kind kind : Kind.values()) {
            all.putAll(kind + ".", measure(kind, scale, folder, (level, editor) -> headless(level, editor, scale)));
        }
        return all;
    }

    /** By the clock, in the window of {@code vicinity edit}. */
    public static Figures inTheWindow(Scale scale, Path folder) throws IOException {
        return measure(Kind.MODELS, scale, folder, (level, editor) -> {
            EditWindow window = new EditWindow(level, editor, (map, eye) -> List.of());
            int warmUp = scale.rounds() / 2;
            GlfwMouse mouse = new GlfwMouse(window);
            Gestures gestures = new Gestures(editor, mouse, entities(scale), 2 * scale.rounds(), System::nanoTime);
            window.getStateManager().attach(new AbstractAppState() {
                private boolean hasBegun;

                @Override
                public void postRender() {
                    if (hasBegun) {
                        gestures.afterFrame();
                    }
                    hasBegun = true;
                    // Waiting for the display would make all frames as long.
                    GLFW.glfwSwapInterval(0);
                    if (gestures.rounds().size() == warmUp + scale.rounds()) {
                        window.stop();
                    } else {
                        gestures.beforeFrame();
                    }
                }
            });
            window.show("Vicinity", () -> {});
            return gestures.rounds().subList(warmUp, gestures.rounds().size());
        });
    }

    private static List<Figures> headless(Playthrough level, Editor editor, Scale scale) {
        QueuedMouse mouse = new QueuedMouse();
        HeadlessApplication game = new HeadlessApplication(mouse);
        game.getViewPort().attachScene(level.world.sceneRoot());
        Gestures gestures = new Gestures(editor, mouse, entities(scale), 9 * scale.rounds(), Stopwatch::threadNanos);
        try (EditorWindow window =
                new EditorWindow(game, new Desk(editor, (map, eye) -> List.of(), new Desktop() {}))) {
            game.getStateManager().attach(new AbstractAppState() {
                @Override
                public void update(float seconds) {
                    window.update(seconds);
                    level.world.sceneRoot().updateGeometricState();
                }
            });
            return Meters.rounds(scale, () -> {
                int round = gestures.rounds().size();
                while (gestures.rounds().size() == round) {
                    gestures.beforeFrame();
                    game.update();
                    gestures.afterFrame();
                }
                return gestures.rounds().get(round);
            });
        }
    }

    private static Figures measure(Kind kind, Scale scale, Path folder, Session session) throws IOException {
        Path project = Files.createTempDirectory(folder, "drag");
        Path map = writeMap(project, kind, entities(scale));
        Console console = new Console(System.out, System.err);
        try (console;
                Playthrough level = new Playthrough(
                        project,
                        new LevelOptions(project),
                        Side.CLIENT,
                        project.resolve("tuning.json"),
                        null,
                        console);
                MapLoader loader = new MapLoader(level.world, level.assets, project, opened -> map)) {
            level.setDrawn(true);
            Hills.raise(level.world, Hills.WIDE);
            try (Editor editor = loader.edit(Transform.IDENTITY)) {
                // From straight down, so that it does not matter how the camera starts.
                editor.viewer.turn(0, 90);
                editor.viewer.turn(0, -30);
                editor.viewer.frame(new Vector3d(0, editor.map.floorAt(0, 0), 0), 60);
                editor.settle();
                return Figures.median(session.rounds(level, editor));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("the window was interrupted", e);
        } finally {
            Folders.delete(project);
        }
    }

    private static Path writeMap(Path project, Kind kind, int entities) throws IOException {
        String children = IntStream.range(0, CHILDREN)
                .mapToObj(i -> "{\"name\":\"part" + i + "\",\"position\":[0," + i + ",1],\"components\":{"
                        + MODEL.formatted("cube") + COLLIDER + "}}")
                .collect(Collectors.joining(","));
        Files.writeString(
                project.resolve(PREFAB),
                "{\"name\":\"house\",\"components\":{" + MODEL.formatted("house") + COLLIDER + "},\"children\":["
                        + children + "]}");
        Map<String, List<String>> cells = new HashMap<>();
        for (int i = 0; i < entities; i++) {
            int row = i / IN_A_ROW;
            double x = SPACING * (i % IN_A_ROW - IN_A_ROW / 2.0);
            double z = SPACING * (row - entities / (2.0 * IN_A_ROW));
            cells.computeIfAbsent(
                            (int) Math.floor(x / Land.CELL_SIZE) + ":" + (int) Math.floor(z / Land.CELL_SIZE),
                            unused -> new ArrayList<>())
                    .add("{\"id\":" + (Records.FIRST_ID + (CHILDREN + 1L) * i) + ",\"position\":[" + x + ",0," + z
                            + "],\"onGround\":true," + kind.fields + "}");
        }
        Path map = project.resolve("map");
        for (Map.Entry<String, List<String>> cell : cells.entrySet()) {
            MapFolder.writeCell(map, cell.getKey(), cell.getValue());
        }
        MapFolder.writeSettings(map);
        return map;
    }
}
