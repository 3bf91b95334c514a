package dev.vicinity.editor.internal.session;

import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.editor.internal.document.Regrid;
import dev.vicinity.editor.internal.stage.Workers;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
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
    void start(double metres, Regrid.@Nullable Earlier back, Consumer<Regrid.Earlier> then) {
        ExportCodec skimmer = map.authoring().skimmer(map.document.folder);
        map.isBusy = true;
        map.index.start();
        map.index.setPaused(true);
        filesRead.set(0);
        job = worker.submit(() -> {
            Regrid.Earlier left = map.regrid.run(metres, back, skimmer, filesRead::set);
            // Until the index has the new files, no key or id could be found in them.
            map.index.saved(List.of(ExportFolder.WORLD));
            map.index.catchUp();
            return () -> {
                left.replacedIn(map.document, back);
                then.accept(left);
            };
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
