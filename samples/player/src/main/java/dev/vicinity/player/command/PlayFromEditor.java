package dev.vicinity.player.command;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.ground.Ground;
import dev.vicinity.lua.sandbox.FileRedirect;
import dev.vicinity.player.level.Launch;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.level.Scratch;
import dev.vicinity.player.level.Session;
import dev.vicinity.player.window.Window;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The editor's Play: the command line of its process, and what that does. No user types these options. */
final class PlayFromEditor {
    private static final double EYE_HEIGHT = 1.7;

    /** A character that would fall further starts on the ground. */
    private static final double LONGEST_FALL = 10;

    @Option(names = "--play", hidden = true)
    private @Nullable Path map;

    /** The name of the world that the script opens, if it opens one. */
    @Option(names = "--in-place-of", hidden = true)
    private @Nullable String replaced;

    /** The eye's position, and its rotation as a quaternion. */
    @Option(names = "--from", hidden = true, split = ",")
    private List<Double> eye = new ArrayList<>();

    /** {@code arguments} are those that the editor was given. */
    static List<String> command(List<String> arguments, @Nullable Path opened, Path map, Transform eye) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        // A debugger's port is taken, and all else holds for the level too.
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> !option.startsWith("-agentlib"))
                .forEach(command::add);
        command.addAll(List.of(
                "-cp", System.getProperty("java.class.path"), "dev.vicinity.player.Main", "edit", "--play=" + map));
        command.add("--from="
                + DoubleStream.of(eye.x(), eye.y(), eye.z(), eye.qx(), eye.qy(), eye.qz(), eye.qw())
                        .mapToObj(Double::toString)
                        .collect(Collectors.joining(",")));
        if (opened != null) {
            command.add("--in-place-of=" + opened.getFileName());
        }
        command.addAll(arguments.subList(1, arguments.size()));
        return command;
    }

    boolean isAsked() {
        return map != null;
    }

    /** The level finds no save, since none fits this map, and what it saves is dropped. */
    int run(Launch launch) throws InterruptedException {
        Path folder = requireNonNull(map);
        // An editor that is killed cannot end it.
        ProcessHandle.current().parent().ifPresent(editor -> {
            var unused = editor.onExit().thenRun(() -> System.exit(1));
        });
        try (Scratch scratch = new Scratch(file -> {}, file -> {})) {
            FileRedirect redirect = new FileRedirect() {
                @Override
                public Path toRead(Path file) {
                    return String.valueOf(file.getFileName()).equals(replaced) ? folder : scratch.toRead(file);
                }

                @Override
                public Path toWrite(Path file) {
                    return scratch.toWrite(file);
                }
            };
            Playthrough level = launch.prepare(redirect, new DesktopAssetManager(true));
            try (Session session = new Session(launch, level, "")) {
                if (replaced == null) {
                    level.world.streaming().open(folder);
                }
                launch.run(level);
                level.onScriptThread(() -> placePlayer(level));
                boolean isShown = Window.show(session, new Window.Options(null, null, false, null), launch.console());
                return isShown ? session.play().status() : 1;
            }
        }
    }

    private void placePlayer(Playthrough level) {
        if (!level.player.exists() || level.player.parent() != null) {
            return;
        }
        Vector3d feet = new Vector3d(eye.get(0), eye.get(1) - EYE_HEIGHT, eye.get(2));
        Quaterniond turn = new Quaterniond(eye.get(3), eye.get(4), eye.get(5), eye.get(6));
        Double ground = Ground.of(level.world).terrain().heightAt(feet.x, feet.z);
        if (level.world.streaming().sources().isEmpty()) {
            // Nothing of the map would stand.
            level.player.addComponent("StreamingSource", Table.EMPTY);
        }
        if (level.player.hasComponent("Character")) {
            Vector3d ahead = turn.transform(new Vector3d(0, 0, 1));
            turn.rotationY(Math.atan2(ahead.x, ahead.z));
            feet.y = ground != null && (feet.y > ground + LONGEST_FALL || Math.abs(feet.y - ground) < EYE_HEIGHT)
                    ? ground
                    : feet.y;
        }
        level.player.setPosition(feet);
        level.player.setRotation(turn);
        level.world.streaming().flush();
    }
}
