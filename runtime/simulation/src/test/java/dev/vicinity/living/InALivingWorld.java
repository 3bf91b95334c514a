package dev.vicinity.living;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.contract.PresenterContract;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A world with the module and a source at its origin, whose project is a temporary folder. */
abstract class InALivingWorld {
    final AssetManager assets = new DesktopAssetManager(true);

    @TempDir
    Path folder;

    Vicinity world;
    private StreamingPoint source;

    @BeforeEach
    void open() {
        assets.registerLocator(folder.toString(), FileLocator.class);
        start();
    }

    @AfterEach
    void close() {
        world.close();
    }

    void reopen(String file) {
        world.close();
        start();
        world.streaming().open(folder.resolve(file));
        visit(0);
    }

    PresenterContract contract(EntityRecord entity) {
        return PresenterContract.of(assets, Living::of, entity);
    }

    void visit(double x) {
        source.setPosition(new Vector3d(x, 0, 0));
        world.streaming().flush();
    }

    private void start() {
        world = new Vicinity(assets);
        Living.of(world);
        source = world.streaming().addSource(new Vector3d(), Radii.NONE);
    }
}
