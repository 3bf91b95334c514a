package dev.vicinity.lua.library;

import dev.vicinity.lua.vm.FrameStack;
import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Watchdog;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaString;

/** Reads files for scripts, with errors that name a file as the script does. */
final class ProjectFiles {
    private final FrameStack stack;
    private final Watchdog watchdog;
    private final Path root;
    private final Function<String, Path> resolver;

    ProjectFiles(Machine machine, Path root, Function<String, Path> resolver) {
        stack = machine.stack();
        watchdog = machine.watchdog();
        this.root = root;
        this.resolver = resolver;
    }

    Path resolve(String path) {
        try {
            return resolver.apply(path);
        } catch (LuaError refused) {
            throw stack.error(String.valueOf(refused.getMessage()));
        }
    }

    /** The path from the project folder, with forward slashes. */
    String nameOf(Path file) {
        return root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), "/");
    }

    LuaString read(String path) {
        return read(resolve(path), path);
    }

    LuaString read(Path file, String name) {
        String problem;
        try {
            if (!Files.isDirectory(file)) {
                byte[] bytes = Files.readAllBytes(file);
                watchdog.discountEngineTime();
                return LuaString.valueUsing(bytes);
            }
            problem = "it is a folder";
        } catch (AccessDeniedException e) {
            problem = "permission denied";
        } catch (IOException e) {
            problem = Files.exists(file) ? String.valueOf(e.getMessage()) : "no such file";
        }
        throw stack.error("cannot read '" + name + "': " + problem);
    }
}
