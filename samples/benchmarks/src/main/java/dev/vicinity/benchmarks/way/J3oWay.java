package dev.vicinity.benchmarks.way;

import com.jme3.scene.Node;
import dev.vicinity.benchmarks.content.J3oCells;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The baseline: one j3o per cell, read on a thread of its own. It stores no changes. */
final class J3oWay extends CellPager {
    private final ExecutorService loader = Executors.newSingleThreadExecutor();
    private final Land land;
    private final Path folder;

    J3oWay(Land land, Path folder, double loadRadius) {
        super(land, loadRadius);
        this.land = land;
        this.folder = folder;
    }

    @Override
    CompletableFuture<Node> load(int cell) {
        return CompletableFuture.supplyAsync(() -> J3oCells.read(land, folder, cell), loader);
    }

    @Override
    boolean hasControls() {
        return land.mix() == Mix.HARDER;
    }

    @Override
    public void close() {
        loader.shutdown();
    }
}
