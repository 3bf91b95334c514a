package dev.vicinity.lua;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.Vicinity;
import dev.vicinity.lua.sandbox.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.logging.Formatter;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;

/** A copy of the spec folder as a project. While a spec runs, the log goes to its file {@code log.txt}. */
final class SpecProject {
    private static final Logger LOGGER = Logger.getLogger("dev.vicinity");
    private static final long SECONDS_UNTIL_HUNG = 60;

    private final Path root;
    private final AssetManager assets = new DesktopAssetManager(true);

    SpecProject(Path specs, Path root) throws IOException {
        this.root = root;
        try (Stream<Path> files = Files.walk(specs)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = root.resolve(specs.relativize(file).toString());
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        assets.registerLocator(root.toString(), FileLocator.class);
    }

    List<String> specFiles() throws IOException {
        try (Stream<Path> files = Files.list(root)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".lua"))
                    .sorted()
                    .toList();
        }
    }

    void deleteWorldsAndSaves() throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(root, "*.{world,save}")) {
            for (Path file : files) {
                Files.delete(file);
            }
        }
    }

    /** Runs a file in a fresh world, and returns the lines that it printed. */
    List<String> run(String file, List<String> arguments, Duration callbackLimit) throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        LevelOptions options =
                new LevelOptions(root).output(printed).arguments(arguments).callbackLimit(callbackLimit);
        FutureTask<Boolean> task = new FutureTask<>(
                () -> {
                    try (Vicinity world = new Vicinity(assets);
                            LuaLevel level = new LuaLevel(world, options)) {
                        level.run(root.resolve(file), Duration.ZERO);
                    }
                },
                true);
        try (OutputStream log = Files.newOutputStream(root.resolve("log.txt"))) {
            StreamHandler handler = lineWriter(log);
            LOGGER.setUseParentHandlers(false);
            LOGGER.addHandler(handler);
            try {
                Thread thread = new Thread(null, task, "spec", Sandbox.STACK_BYTES);
                thread.setDaemon(true);
                thread.start();
                task.get(SECONDS_UNTIL_HUNG, TimeUnit.SECONDS);
            } finally {
                LOGGER.removeHandler(handler);
                LOGGER.setUseParentHandlers(true);
            }
        }
        return printed.toString(UTF_8).lines().toList();
    }

    private static StreamHandler lineWriter(OutputStream log) throws IOException {
        Formatter oneLine = new Formatter() {
            @Override
            public String format(LogRecord record) {
                return record.getLevel() + ": " + record.getMessage().replace('\n', ' ') + "\n";
            }
        };
        StreamHandler handler = new StreamHandler(log, oneLine) {
            @Override
            public synchronized void publish(LogRecord record) {
                super.publish(record);
                flush();
            }
        };
        handler.setEncoding(UTF_8.name());
        return handler;
    }
}
