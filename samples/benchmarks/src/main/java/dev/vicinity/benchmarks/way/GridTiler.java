package dev.vicinity.benchmarks.way;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.shapes.HeightfieldCollisionShape;
import com.jme3.bullet.control.RigidBodyControl;
import com.jme3.bullet.util.NativeLibrary;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.scene.Node;
import com.jme3.system.NativeLibraryLoader;
import com.jme3.terrain.geomipmap.TerrainGrid;
import com.jme3.terrain.geomipmap.TerrainGridListener;
import com.jme3.terrain.geomipmap.TerrainGridLodControl;
import com.jme3.terrain.geomipmap.TerrainGridTileLoader;
import com.jme3.terrain.geomipmap.TerrainQuad;
import dev.vicinity.benchmarks.content.Hills;
import dev.vicinity.benchmarks.content.Models;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.locks.LockSupport;

/** jME's own {@code TerrainGrid}, with a listener that gives each tile a body, as jME's examples do. */
public final class GridTiler implements Tiler {
    private static final int SQUARES = Hills.SAMPLES - 1;
    private static final float SPACING = (float) Hills.TILE / SQUARES;

    /** The largest that a tile can be cut into, and so the fewest geometries. */
    private static final int PATCH = SQUARES / 2 + 1;

    private final Node root = new Node();
    private final Camera camera = new Camera(1280, 720);
    private final Grid grid = new Grid();
    private final Detail detail = new Detail(grid, camera);
    private final PrintStream out = System.out;
    private final PhysicsSpace space;
    private long landed;
    private boolean moved;

    public GridTiler() {
        NativeLibraryLoader.loadNativeLibrary("bulletjme", true);
        NativeLibrary.setStartupMessageEnabled(false);
        space = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);
        // TerrainGrid prints a line whenever it moves.
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        grid.setMaterial(new Material(Models.ASSETS, "Common/MatDefs/Light/Lighting.j3md"));
        grid.setLocalScale(SPACING, 1, SPACING);
        grid.addControl(detail);
        grid.addListener(new Bodies());
        root.attachChild(grid);
    }

    @Override
    public void frame(double x, Stopwatch stopwatch) {
        stopwatch.start();
        camera.setLocation(new Vector3f((float) x, 0, 0));
        root.updateLogicalState((float) Way.FRAME_SECONDS);
        root.updateGeometricState();
        stopwatch.stop();
        if (moved) {
            moved = false;
            CompletableFuture.runAsync(() -> {}, grid.worker()).join();
            detail.await();
        }
    }

    @Override
    public long landed() {
        return landed;
    }

    @Override
    public void close() {
        grid.worker().shutdown();
        detail.detachAndCleanUpControl();
        System.setOut(out);
    }

    private final class Bodies implements TerrainGridListener {
        @Override
        public void gridMoved(Vector3f centre) {
            moved = true;
        }

        @Override
        public void tileAttached(Vector3f cell, TerrainQuad quad) {
            quad.addControl(
                    new RigidBodyControl(new HeightfieldCollisionShape(quad.getHeightMap(), grid.getLocalScale()), 0));
            space.add(quad);
            landed++;
        }

        @Override
        public void tileDetached(Vector3f cell, TerrainQuad quad) {
            space.remove(quad);
            quad.removeControl(RigidBodyControl.class);
        }
    }

    private static final class Grid extends TerrainGrid {
        Grid() {
            super("grid", PATCH, 2 * SQUARES + 1, new Loader());
            cacheExecutor = createExecutorService();
        }

        ExecutorService worker() {
            return cacheExecutor;
        }
    }

    private static final class Detail extends TerrainGridLodControl {
        Detail(Grid grid, Camera camera) {
            super(grid, camera);
        }

        /** Its worker throws if a tile lands while it is choosing levels. */
        void await() {
            while (indexer != null && !indexer.isDone()) {
                LockSupport.parkNanos(100_000);
            }
        }
    }

    /** Runs on the grid's worker. */
    private static final class Loader implements TerrainGridTileLoader {
        @Override
        public TerrainQuad getTerrainQuadAt(Vector3f cell) {
            float[] heights = new float[Hills.SAMPLES * Hills.SAMPLES];
            for (int row = 0; row < Hills.SAMPLES; row++) {
                for (int column = 0; column < Hills.SAMPLES; column++) {
                    heights[row * Hills.SAMPLES + column] = (float) Hills.heightAt(
                            (cell.x - 1) * Hills.TILE + column * SPACING, (cell.z - 1) * Hills.TILE + row * SPACING);
                }
            }
            return new TerrainQuad("tile " + cell, PATCH, Hills.SAMPLES, heights);
        }

        @Override
        public void setPatchSize(int size) {}

        @Override
        public void setQuadSize(int size) {}

        @Override
        public void write(JmeExporter exporter) {}

        @Override
        public void read(JmeImporter importer) {}
    }
}
