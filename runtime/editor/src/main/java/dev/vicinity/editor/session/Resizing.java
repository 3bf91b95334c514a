package dev.vicinity.editor.session;

import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.ExportCodec;
import dev.vicinity.editor.document.Regrid;
import dev.vicinity.editor.stage.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Regrid} on another thread, while the map is busy. */
final class Resizing implements AutoCloseable {
    private final OpenMap map;
    private final ExecutorService worker = Workers.named("vicinity-regrid");
    private final AtomicLong filesRead = new AtomicLong();
    private @Nullable Future<Runnable> job;

    Resizing(OpenMap map) {
        this.map = map;
    }

    /** {@code then} runs on the frame thread, if it succeeds. */
    void start(double metres, Runnable then) {
        Path folder = map.document.folder;
        ExportCodec skimmer = map.authoring().skimmer(folder);
        map.isBusy = true;
        map.index.setPaused(true);
        filesRead.set(0);
        job = worker.submit(() -> {
            new Regrid(folder, map.own).run(metres, skimmer, filesRead::set);
            return then;
        });
    }

    String describe() {
        return "Cutting the map into other cells: " + Messages.counted(filesRead.get(), "file", "files") + " read";
    }

    void finishIfDone(boolean waits) throws IOException {
        Future<Runnable> running = job;
        if (running != null && (waits || running.isDone())) {
            job = null;
            try {
                Workers.await(running).run();
            } finally {
                map.isBusy = false;
                map.index.saved(List.of(ExportFolder.WORLD));
                map.index.setPaused(false);
                map.index.lookAgain();
                map.document.reload();
            }
        }
    }

    @Override
    public void close() {
        Workers.end(worker);
    }
}
