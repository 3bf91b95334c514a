package dev.vicinity.lua;

import dev.vicinity.lua.sandbox.FileRedirect;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** What a level is given besides its world. */
public final class LevelOptions {
    final Path project;
    Path lastingFiles;
    OutputStream output = System.out;
    List<String> arguments = List.of();
    Duration callbackLimit = Duration.ofSeconds(5);
    View view = new View() {};
    FileRedirect redirect = FileRedirect.NONE;
    Consumer<Path> onRead = file -> {};

    /** Scripts reach no file outside the project folder. */
    public LevelOptions(Path project) {
        this.project = project;
        this.lastingFiles = project;
    }

    /** The folder of the world files and saves that scripts name, where that is not the project's own. */
    public LevelOptions lastingFiles(Path folder) {
        this.lastingFiles = folder;
        return this;
    }

    /** Where {@code print} writes. */
    public LevelOptions output(OutputStream output) {
        this.output = output;
        return this;
    }

    /** What {@code engine.args} holds. */
    public LevelOptions arguments(List<String> arguments) {
        this.arguments = List.copyOf(arguments);
        return this;
    }

    /** How long one callback may run before it is stopped and cancelled. Zero is no limit. */
    public LevelOptions callbackLimit(Duration limit) {
        this.callbackLimit = limit;
        return this;
    }

    /** Is told of each script, prefab, heightmap, world and other file that a script looks for, before it is read. Art is not among them. */
    public LevelOptions onRead(Consumer<Path> listener) {
        this.onRead = listener;
        return this;
    }

    /** Has scripts write their saves and world files elsewhere, and read them back from there. */
    public LevelOptions redirect(FileRedirect redirect) {
        this.redirect = redirect;
        return this;
    }

    /** What shows the things that scripts ask of {@code @builtin::view}. */
    public LevelOptions view(View view) {
        this.view = view;
        return this;
    }
}
